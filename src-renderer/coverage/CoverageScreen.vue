<script setup lang="ts">
import { PenLine, Target } from '@lucide/vue'
import { computed, ref } from 'vue'
import { useRouter } from 'vue-router'
import { queueApi, type TypeCoverage } from '@shared/api/queue'
import { counted, formatCount } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import EmptyState from '../components/EmptyState.vue'
import { labelMatches } from '../components/label-matches'
import ScreenPage from '../components/ScreenPage.vue'
import StatTiles from '../components/StatTiles.vue'
import ToggleRow from '../components/ToggleRow.vue'
import { call } from '../shell/engine'
import { onGoldSettled } from '../shell/gold-changes'
import { useLoaded } from '../shell/use-loaded'
import CoverageList from './CoverageList.vue'

const router = useRouter()
const { loaded: coverage, reload } = useLoaded(() => call(queueApi.coverage))
onGoldSettled(reload)

async function setTarget({ target: input }: Event) {
  if (!(input instanceof HTMLInputElement) || !input.reportValidity()) return
  await call(queueApi.setTarget, { target: input.valueAsNumber })
  await reload()
}

const types = computed(() => coverage.value?.types ?? [])
const target = computed(() => coverage.value?.target ?? 0)
const FILTERS: Record<string, (type: TypeCoverage) => boolean> = {
  All: () => true,
  Short: ({ gold }) => gold < target.value,
  'Out of reach': ({ gold, available }) => gold + available < target.value,
  Covered: ({ gold }) => gold >= target.value,
}
const countOf = (filter: string) => types.value.filter(FILTERS[filter]!).length
const filters = computed(() => Object.keys(FILTERS).map((value) => ({ value, count: countOf(value) })))
const filter = ref('All')
const search = ref('')
const shown = computed(() =>
  types.value.filter((type) => FILTERS[filter.value]!(type) && labelMatches(type.label, search.value)),
)
const isEmpty = computed(() => !coverage.value?.sentences && types.value.every(({ available }) => !available))
</script>

<template>
  <ScreenPage title="Coverage" subtitle="Gold mentions of each type, against the target." fill>
    <template v-if="coverage && !isEmpty" #actions>
      <label class="row">
        Target
        <input class="target" type="number" min="1" max="100000" required :value="target" @change="setTarget" />
      </label>
      <AppButton
        variant="primary"
        :icon="PenLine"
        @click="router.push({ name: 'annotate', query: { order: 'coverage' } })"
      >
        Fill the gaps
      </AppButton>
    </template>
    <EmptyState v-if="coverage && isEmpty" :icon="Target" title="Nothing to count yet">
      Build silver data or annotate some sentences. This screen then shows which types are short of mentions, and the
      queue offers the sentences most likely to have them.
      <template #actions
        ><AppButton variant="primary" @click="router.push({ name: 'data' })">Go to Data</AppButton></template
      >
    </EmptyState>
    <template v-else-if="coverage">
      <StatTiles
        :tiles="[
          {
            label: 'Types covered',
            value: `${formatCount(countOf('Covered'))} of ${formatCount(types.length)}`,
            note: `with ${counted(target, 'mention')} or more`,
          },
          {
            label: 'Gold sentences',
            value: formatCount(coverage.sentences),
            note: counted(coverage.mentions, 'mention'),
          },
          {
            label: 'Out of reach',
            value: counted(countOf('Out of reach'), 'type'),
            note: 'too rare in the suggestions; add text',
          },
        ]"
      />
      <div class="row">
        <ToggleRow v-model="filter" class="grow" label="Show" :choices="filters" />
        <input v-model="search" type="search" placeholder="Find a type" aria-label="Find a type" />
      </div>
      <CoverageList :key="filter + search" :types="shown" :target="target" />
    </template>
  </ScreenPage>
</template>

<style scoped>
.target {
  width: 76px;
}
</style>
