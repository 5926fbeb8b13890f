<script setup lang="ts">
import { dot, gridX, ruleY, type PlotOptions } from '@observablehq/plot'
import { computed, ref } from 'vue'
import type { Comparison, Difference } from '@shared/analysis/report'
import { overlaps, sameMentions } from '@shared/annotation'
import { typeName } from '@shared/hierarchy'
import { formatInterval, type Interval } from '@shared/metrics/interval'
import { counted, formatCount } from '@shared/words'
import { legend } from '../components/legend'
import PlotFigure from '../components/PlotFigure.vue'
import SentenceView from '../components/SentenceView.vue'
import ToggleRow from '../components/ToggleRow.vue'
import { MEASURES, signed } from './figures'
import PagedList from './PagedList.vue'
import ScoreValue from './ScoreValue.vue'

const { comparison, names } = defineProps<{ comparison: Comparison; names: Record<'first' | 'second', string> }>()

const SIDES = ['first', 'second'] as const
const COLOURS = { first: 'var(--warning)', second: 'var(--accent-text)' }
const CHARTED_TYPES = 10

const byType = computed<PlotOptions>(() => {
  const types = comparison.byType.slice(0, CHARTED_TYPES)
  return {
    height: 64 + 22 * types.length,
    marginTop: 30,
    marginLeft: 130,
    x: { domain: [0, 100], label: null, ticks: 5, tickSize: 0 },
    y: {
      domain: types.map(({ label }) => label),
      label: null,
      tickSize: 0,
      tickPadding: 10,
      tickFormat: (label: string) => `${typeName(label)} (${types.find((type) => type.label === label)!.gold})`,
    },
    marks: [
      gridX({ ticks: 5 }),
      SIDES.map((side, index) => {
        const [x1, x2] = (['low', 'high'] as const).map((end) => types.map(({ intervals }) => intervals[side][end]))
        const position = { y: 'label', dy: index ? 3 : -3 }
        return [
          ruleY(types, { ...position, x1, x2, stroke: COLOURS[side], strokeOpacity: 0.6 }),
          dot(types, { ...position, x: side, fill: COLOURS[side], r: 3 }),
        ]
      }),
      legend(SIDES.map((side) => ({ name: names[side], colour: COLOURS[side], symbol: '●' }))),
    ],
  }
})

const better = ref<Difference['better'] | 'all'>('all')
const outcomes = computed(() => {
  const { first, second, neither } = comparison.counts
  return [
    { value: 'all' as const, title: 'All that differ', count: first + second + neither },
    ...SIDES.map((value) => ({ value, title: `${names[value]} is better`, count: comparison.counts[value] })),
    { value: 'neither' as const, title: 'Neither is', count: neither },
  ]
})
const differenceCount = computed(() => outcomes.value.find(({ value }) => value === better.value)!.count)
const excludesZero = ({ low, high }: Interval) => low > 0 || high < 0
const differences = computed(() => comparison.differences.filter((one) => ['all', one.better].includes(better.value)))

/** The three versions of a sentence, marked only where the two models differ. */
function versions({ gold, first, second }: Difference) {
  const disputed = [...first, ...second].filter(
    (span) => ![first, second].every((side) => side.some((other) => sameMentions([span], [other]))),
  )
  return Object.entries({ Gold: gold, [names.first]: first, [names.second]: second }).map(([name, spans]) => ({
    name,
    mentions: spans
      .filter((span) => disputed.some((other) => overlaps(span, other)))
      .map((span) => ({ ...span, suggested: name !== 'Gold' })),
  }))
}
</script>

<template>
  <div class="halves">
    <section class="card" aria-label="Scores of the two">
      <table>
        <thead>
          <tr>
            <th>F1</th>
            <th v-for="name in [names.first, names.second, 'Change']" :key="name" class="number">{{ name }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ key, name } in MEASURES.slice(Number(comparison.goldSpans))" :key="key">
            <th scope="row">{{ name }}</th>
            <td v-for="side in SIDES" :key="side" class="number">
              <ScoreValue :value="comparison[side][key].f1" :interval="comparison[side][key].intervals.f1" />
            </td>
            <td class="number">
              <component :is="excludesZero(comparison.changeIntervals[key]) ? 'strong' : 'span'">
                {{ signed(comparison.second[key].f1 - comparison.first[key].f1) }}
              </component>
              <div class="small muted">{{ formatInterval(comparison.changeIntervals[key]) }}</div>
            </td>
          </tr>
        </tbody>
      </table>
      <p class="small muted">
        On {{ counted(comparison.sentences, 'sentence') }} with
        {{ counted(comparison.first.detection.counts.gold, 'gold mention') }}, with 95% intervals. A change is bold if
        its interval excludes 0.
      </p>
    </section>
    <section v-if="comparison.byType.length" class="card">
      <PlotFigure :options="byType" label="F1 of the types that differ most">
        <span class="small muted"
          >F1 of {{ Math.min(CHARTED_TYPES, comparison.byType.length) }} of the
          {{ counted(comparison.byType.length, 'type') }} that differ, with gold counts</span
        >
      </PlotFigure>
    </section>
  </div>
  <section class="card stack" aria-label="Sentences that differ">
    <ToggleRow v-model="better" label="Which is better" :choices="outcomes" />
    <p v-if="differences.length < differenceCount" class="notice">
      Only the first {{ formatCount(differences.length) }} of these {{ counted(differenceCount, 'sentence') }} are
      listed.
    </p>
    <PagedList v-slot="{ shown }" :items="differences" :page="10">
      <article v-for="difference in shown" :key="difference.sentence">
        <template v-for="{ name, mentions } in versions(difference)" :key="name">
          <span :class="['badge', { success: difference.better !== 'neither' && name === names[difference.better] }]">{{
            name
          }}</span>
          <SentenceView :tokens="difference.tokens" :mentions="mentions" compact />
        </template>
      </article>
    </PagedList>
    <p v-if="!differences.length" class="muted">There are no such sentences.</p>
  </section>
</template>

<style scoped>
.halves {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(400px, 1fr));
  gap: var(--space-4);
}
article {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  align-items: baseline;
  gap: 0 var(--space-3);
  padding-block: var(--space-3);
  border-top: 1px solid var(--border);
}
.badge {
  text-align: center;
}
</style>
