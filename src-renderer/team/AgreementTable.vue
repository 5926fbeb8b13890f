<script setup lang="ts">
import { computed } from 'vue'
import type { AgreementFigures, PairAgreement } from '@shared/agreement'
import type { CaseFilter } from '@shared/api/team'
import { counted, formatCount } from '@shared/words'
import ScoreValue from '../inspect/ScoreValue.vue'

const { pairs, overall } = defineProps<{ pairs: PairAgreement[]; overall: AgreementFigures }>()
const emit = defineEmits<{ show: [filter: CaseFilter] }>()

const rows = computed((): (AgreementFigures & Partial<PairAgreement>)[] =>
  pairs.length > 1 ? [...pairs, overall] : pairs,
)

function measures({ boundaryF1, unsharedSpans, typeAgreement, typeDisputes, intervals }: AgreementFigures) {
  return [
    { kind: 'boundary', figure: boundaryF1, interval: intervals.boundaryF1, disputed: unsharedSpans },
    { kind: 'types', figure: typeAgreement, interval: intervals.typeAgreement, disputed: typeDisputes },
  ] as const
}
</script>

<template>
  <table>
    <thead>
      <tr>
        <th scope="col">Pair</th>
        <th scope="col" class="number">Sentences</th>
        <th scope="col" class="number">Boundary F1</th>
        <th scope="col">Boundary disputes</th>
        <th scope="col" class="number">Same type set</th>
        <th scope="col">Type disputes</th>
        <th scope="col" class="number" title="Types that both gave, as a share of those that either gave">
          Type overlap
        </th>
        <th scope="col" class="number" title="Cohen's kappa on whole type sets: 0 is chance, 1 is full agreement">
          Kappa
        </th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="(row, index) in rows" :key="index">
        <th scope="row">{{ row.annotators?.join(' and ') ?? 'All pairs' }}</th>
        <td class="number">{{ formatCount(row.sentences) }}</td>
        <template v-for="{ kind, figure, interval, disputed } in measures(row)" :key="kind">
          <td class="number"><ScoreValue :value="figure" :interval="interval" /></td>
          <td>
            <button
              v-if="disputed"
              type="button"
              @click="emit('show', { state: 'differing', kind, pair: row.annotators })"
            >
              {{ counted(disputed, 'span') }}
              <span class="visually-hidden">with other {{ kind === 'types' ? 'types' : 'boundaries' }}</span>
            </button>
            <span v-else class="muted">None</span>
          </td>
        </template>
        <td class="number"><ScoreValue :value="row.typeOverlap" :interval="row.intervals.typeOverlap" /></td>
        <td class="number">{{ row.typeKappa?.toFixed(2) ?? '–' }}</td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
button {
  padding: 0;
  border: 0;
  background: none;
  color: var(--accent-text);
  text-decoration: underline;
  text-underline-offset: 3px;
}
tr > :first-child {
  padding-left: 0;
}
</style>
