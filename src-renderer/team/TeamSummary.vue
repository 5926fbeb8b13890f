<script setup lang="ts">
import { Import, Scale, Users } from '@lucide/vue'
import { computed } from 'vue'
import { useRouter } from 'vue-router'
import { type CaseFilter, teamApi } from '@shared/api/team'
import { formatInterval } from '@shared/metrics/interval'
import { counted, formatCount } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import EmptyState from '../components/EmptyState.vue'
import { formatShare } from '../components/format'
import HistoryButtons from '../components/HistoryButtons.vue'
import ScreenPage from '../components/ScreenPage.vue'
import StatTiles from '../components/StatTiles.vue'
import { formatHeadline } from '../inspect/figures'
import { call } from '../shell/engine'
import { onGoldSettled } from '../shell/gold-changes'
import { useLoaded } from '../shell/use-loaded'
import AgreementTable from './AgreementTable.vue'
import AnnotatorTable from './AnnotatorTable.vue'
import RulingsCard from './RulingsCard.vue'

const emit = defineEmits<{ show: [filter: CaseFilter] }>()
const router = useRouter()
const { loaded: team, reload } = useLoaded(() => call(teamApi.overview))
onGoldSettled(reload)

const overall = computed(() => team.value?.agreement.overall)
const importLayer = () => router.push({ name: 'exchange', query: { panel: 'import' } })

function createTile(label: string, figure: 'boundaryF1' | 'typeAgreement', basis: string) {
  const [value, interval] = [formatShare(overall.value![figure]), overall.value!.intervals[figure]]
  if (!interval) return { label, value, note: basis }
  return { label, value: formatHeadline(value, interval), note: `${formatInterval(interval)}, ${basis}` }
}
</script>

<template>
  <ScreenPage
    title="Team"
    subtitle="Each annotator has a layer. What they agree on is gold; the rest waits for a ruling."
  >
    <template #actions>
      <HistoryButtons />
      <AppButton :icon="Import" @click="importLayer">Import a layer…</AppButton>
      <AppButton v-if="team?.open" variant="primary" :icon="Scale" @click="emit('show', { state: 'open' })">
        Adjudicate {{ counted(team.open, 'sentence') }}
      </AppButton>
    </template>
    <RulingsCard v-if="team?.settled" :team="team" @show="emit('show', $event)" />
    <EmptyState
      v-if="team?.annotators.length === 0"
      :icon="Users"
      :title="team.settled ? 'No layer is left' : 'Nobody has annotated yet'"
    >
      Annotate under your name, or import a colleague's export as a layer. Once two people have finished the same
      sentences, their agreement is shown here.
      <template #actions>
        <AppButton variant="primary" @click="router.push({ name: 'annotate' })">Go to Annotate</AppButton>
      </template>
    </EmptyState>
    <template v-else-if="team">
      <template v-if="overall">
        <StatTiles
          :tiles="[
            createTile('Boundary F1', 'boundaryF1', `in ${counted(overall.sentences, 'shared sentence')}`),
            createTile('Same type set', 'typeAgreement', `of ${counted(overall.sharedSpans, 'span')} that both marked`),
            { label: 'Agreed', value: formatCount(team.agreed), note: 'sentences marked alike, so gold' },
            { label: 'Waiting for a ruling', value: formatCount(team.open), note: 'sentences that are not gold yet' },
          ]"
        />
        <section class="card stack" aria-labelledby="agreement">
          <h2 id="agreement">Agreement</h2>
          <AgreementTable :pairs="team.agreement.pairs" :overall="overall" @show="emit('show', $event)" />
          <p v-if="overall.bothAccepted" class="muted small">
            Both annotators accepted {{ formatCount(overall.bothAccepted) }} of the
            {{ counted(overall.sharedSpans, 'shared span') }} unchanged from suggestions, which raises these figures.
            Annotate in blind mode for an independent measure.
          </p>
        </section>
      </template>
      <p v-else class="notice">
        No sentence has been finished by two annotators yet, so there is no agreement to show. Let a colleague choose
        “Finished by a colleague” in Annotate, under another name, or import their export as a layer.
      </p>
      <section class="card stack" aria-labelledby="annotators">
        <h2 id="annotators">Annotators</h2>
        <AnnotatorTable :annotators="team.annotators" />
      </section>
    </template>
  </ScreenPage>
</template>

<style scoped>
section {
  gap: var(--space-2);
  overflow-x: auto;
}
</style>
