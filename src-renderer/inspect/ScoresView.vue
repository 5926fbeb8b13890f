<script setup lang="ts">
import { computed, ref } from 'vue'
import type { Report, TypeScore } from '@shared/analysis/report'
import { formatInterval, supportsHeadline } from '@shared/metrics/interval'
import { counted, formatCount } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import { formatScore } from '../components/format'
import { labelMatches } from '../components/label-matches'
import StatTiles from '../components/StatTiles.vue'
import TypeChip from '../components/TypeChip.vue'
import { formatHeadline, MEASURES } from './figures'
import MeasureCells from './MeasureCells.vue'
import PagedList from './PagedList.vue'
import { choices, type Inspected } from './state'

const { report, model } = defineProps<{ report: Report; model: Inspected }>()

const tiles = computed(() =>
  MEASURES.filter(({ key }) => (key === 'detection' ? !report.goldSpans : model.task !== 'detection')).map(
    ({ key, name }) => {
      const { precision, recall, f1, intervals } = report.scores[key]
      const parts = `; precision ${formatScore(precision)}, recall ${formatScore(recall)}`
      return {
        label: `${name} F1`,
        value: formatHeadline(formatScore(f1), intervals.f1),
        note: formatInterval(intervals.f1) + (supportsHeadline(intervals.f1) ? parts : ''),
      }
    },
  ),
)

const ORDERS = {
  'Most gold first': ({ gold }) => -gold,
  'Most errors first': ({ gold, predicted, both }) => 2 * both - gold - predicted,
  'Lowest F1 first': ({ f1 }) => f1,
} satisfies Record<string, (type: TypeScore) => number>
const order = ref<keyof typeof ORDERS>('Most gold first')
const query = ref('')
const types = computed(() =>
  report.byType
    .filter(({ label }) => labelMatches(label, query.value))
    .sort((a, b) => ORDERS[order.value](a) - ORDERS[order.value](b)),
)
const showErrors = (label: string) => Object.assign(choices, { view: 'Errors', errorType: label })
</script>

<template>
  <StatTiles :tiles="tiles" />
  <p class="small muted">
    On {{ counted(report.sentences, 'sentence') }} with {{ counted(report.mentions.gold, 'gold mention') }}. The range
    under each score is its 95% interval.
  </p>
  <p v-if="model.task === 'detection'" class="notice">This model only finds mentions, so it has no scores by type.</p>
  <template v-else>
    <section class="card" aria-label="By granularity">
      <h2>By granularity</h2>
      <p class="small muted">Loose macro scores on the labels of one level alone.</p>
      <table>
        <thead>
          <tr>
            <th>Level</th>
            <th v-for="name in ['Types', 'Mentions', 'Precision', 'Recall', 'F1']" :key="name" class="number">
              {{ name }}
            </th>
            <td />
          </tr>
        </thead>
        <tbody>
          <tr v-for="level in report.byLevel" :key="level.name">
            <th scope="row">{{ level.name }}</th>
            <td class="number">{{ formatCount(level.types) }}</td>
            <td class="number">{{ formatCount(level.mentions) }}</td>
            <MeasureCells :measure="level" />
          </tr>
        </tbody>
      </table>
    </section>
    <section class="card" aria-label="By type">
      <div class="row">
        <h2 class="grow">By type</h2>
        <input v-model="query" type="search" aria-label="Filter the types" placeholder="Filter…" />
        <select v-model="order" aria-label="Order">
          <option v-for="(_, name) in ORDERS" :key="name">{{ name }}</option>
        </select>
      </div>
      <PagedList v-slot="{ shown }" :items="types">
        <table>
          <thead>
            <tr>
              <th>Type</th>
              <th v-for="name in ['Gold', 'Predicted', 'Precision', 'Recall', 'F1']" :key="name" class="number">
                {{ name }}
              </th>
              <td colspan="2" />
            </tr>
          </thead>
          <tbody>
            <tr v-for="type in shown" :key="type.label">
              <th scope="row"><TypeChip :label="type.label" full /></th>
              <td class="number">{{ formatCount(type.gold) }}</td>
              <td class="number">{{ formatCount(type.predicted) }}</td>
              <MeasureCells :measure="type" />
              <td class="number">
                <AppButton small variant="ghost" :disabled="type.f1 === 100" @click="showErrors(type.label)"
                  >See errors</AppButton
                >
              </td>
            </tr>
          </tbody>
        </table>
      </PagedList>
    </section>
  </template>
</template>
