<script setup lang="ts">
import { computed, ref } from 'vue'
import type { ImpliedHierarchy } from '@shared/analysis/report'
import { counted, formatCount } from '@shared/words'
import ToggleRow from '../components/ToggleRow.vue'
import TypeChip from '../components/TypeChip.vue'
import { percent } from './figures'
import PagedList from './PagedList.vue'

const { implied } = defineProps<{ implied: ImpliedHierarchy }>()
defineEmits<{ pair: [inner: string, outer: string] }>()

const VERDICTS = { all: 'All', same: 'Same parent', ancestor: 'Higher up', different: 'Different' }
type Verdict = keyof typeof VERDICTS
const verdict = ref<Verdict>('all')
const having = (wanted: Verdict) => implied.types.filter((type) => wanted === 'all' || type.verdict === wanted)
const verdicts = computed(() =>
  (Object.keys(VERDICTS) as Verdict[]).map((value) => ({ value, title: VERDICTS[value], count: having(value).length })),
)
const types = computed(() => having(verdict.value))
</script>

<template>
  <section class="card" aria-label="Implied hierarchy">
    <h2>The hierarchy that the boxes imply</h2>
    <p class="small muted">
      A type's implied parent is the smallest of the larger boxes that hold it best.
      <template v-if="implied.edges.declared">
        The boxes bear out {{ formatCount(implied.edges.contained) }} of
        {{ counted(implied.edges.declared, 'declared parent') }}.
      </template>
      <template v-if="implied.types.length < implied.outOf">
        Only the {{ formatCount(implied.types.length) }} most used of {{ counted(implied.outOf, 'type') }} are examined.
      </template>
    </p>
    <ToggleRow v-model="verdict" class="verdicts" label="Implied against declared" :choices="verdicts" />
    <PagedList v-slot="{ shown }" :items="types" :page="12">
      <table>
        <thead>
          <tr>
            <th>Type</th>
            <th>Declared parent</th>
            <th>Implied parent</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="type in shown" :key="type.label">
            <th scope="row"><TypeChip :label="type.label" /></th>
            <td v-for="(parents, column) in [type.declared, type.implied ? [type.implied] : []]" :key="column">
              <button
                v-for="{ label, probability } in parents"
                :key="label"
                class="row"
                title="Draw the two boxes"
                @click="$emit('pair', type.label, label)"
              >
                <TypeChip :label="label" :suggested="column === 1" />
                <span class="small muted">{{ percent(probability) }}</span>
              </button>
              <span v-if="!parents.length" class="muted">none</span>
            </td>
          </tr>
        </tbody>
      </table>
    </PagedList>
  </section>
</template>

<style scoped>
.verdicts {
  gap: 0;
  margin-top: var(--space-2);
}
td,
th {
  padding-inline: var(--space-1);
}
td button {
  padding: 0;
  border: 0;
  background: none;
}
</style>
