<script setup lang="ts">
import { areaY, dot, gridY, lineY, type PlotOptions, ruleX, ruleY, tip, pointerX } from '@observablehq/plot'
import { computed } from 'vue'
import type { TrainPoint } from '@shared/training'
import { getDevScore } from '@shared/training-text'
import { counted } from '@shared/words'
import { formatScore } from '../components/format'
import { legend } from '../components/legend'
import PlotFigure from '../components/PlotFigure.vue'
import DevScore from './DevScore.vue'

/** `best` is the point whose weights were kept, once training has ended, and `sentenceCount` what it was scored on. */
const { points, best, sentenceCount } = defineProps<{
  points: TrainPoint[]
  best?: TrainPoint
  sentenceCount?: number
}>()

const SCORES = [
  { key: 'detectionF1', name: 'Spans', colour: 'var(--accent-text)' },
  { key: 'microF1', name: 'Spans and types', colour: 'var(--success)' },
] as const

const clock = (seconds: number) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`
const scored = computed(() => points.filter((point) => SCORES.some(({ key }) => point[key] !== undefined)))
const shown = computed(() => best ?? scored.value.at(-1))

const scoredCount = computed(() => shown.value?.scoredOn?.sentences ?? sentenceCount)

function describePoint(point: TrainPoint): string {
  return SCORES.map(({ key, name }) => {
    const interval = getDevScore(point, key)?.interval
    return `${name}: ${formatScore(point[key])}${interval ? ` (${interval})` : ''}`
  }).join('\n')
}

const frame = computed<PlotOptions>(() => ({
  height: 230,
  marginTop: 30,
  marginLeft: 34,
  x: { domain: [0, Math.max(5, points.at(-1)?.seconds ?? 0)], ticks: 5, tickFormat: clock, label: null },
}))

const loss = computed<PlotOptions>(() => ({
  ...frame.value,
  y: { label: null, tickSize: 0, ticks: 5, nice: true },
  marks: [
    gridY({ ticks: 5 }),
    ruleY([0], { strokeOpacity: 0.4 }),
    lineY(points, { x: 'seconds', y: 'loss', stroke: 'var(--warning)', strokeWidth: 2 }),
    dot(points.slice(-1), { x: 'seconds', y: 'loss', fill: 'var(--warning)' }),
    tip(points, pointerX({ x: 'seconds', y: 'loss', title: (point: TrainPoint) => point.loss.toFixed(3) })),
  ],
}))

const scores = computed<PlotOptions>(() => ({
  ...frame.value,
  y: { domain: [0, 100], label: null, tickSize: 0, ticks: 5 },
  marks: [
    gridY({ ticks: 5 }),
    ruleY([0], { strokeOpacity: 0.4 }),
    ruleX(best ? [best.seconds] : [], { strokeDasharray: '3 3', strokeOpacity: 0.6 }),
    SCORES.map(({ key, colour }) => [
      areaY(scored.value, {
        x: 'seconds',
        y1: (point: TrainPoint) => point.intervals?.[key]?.low,
        y2: (point: TrainPoint) => point.intervals?.[key]?.high,
        fill: colour,
        fillOpacity: 0.12,
      }),
      lineY(scored.value, { x: 'seconds', y: key, stroke: colour, strokeWidth: 2 }),
      dot(scored.value, { x: 'seconds', y: key, fill: colour }),
    ]),
    legend(SCORES.map((score) => ({ ...score, symbol: '●' }))),
    tip(
      scored.value,
      pointerX({
        x: 'seconds',
        y: (point: TrainPoint) => point.detectionF1 ?? point.microF1,
        title: describePoint,
      }),
    ),
  ],
}))
</script>

<template>
  <div class="charts">
    <figure>
      <figcaption class="row">
        <h3 class="grow">Loss</h3>
        <span class="small muted">lower is better</span>
        <strong class="number">{{ points.at(-1)?.loss.toFixed(2) ?? '–' }}</strong>
      </figcaption>
      <PlotFigure :options="loss" label="Loss over the time of training" />
    </figure>
    <figure>
      <figcaption class="row">
        <div class="grow">
          <h3>Dev F1</h3>
          <p v-if="scoredCount" class="small muted">on {{ counted(scoredCount, 'sentence') }}</p>
        </div>
        <template v-for="{ key, name, colour } in SCORES" :key="key">
          <span class="small muted name">{{ name }}</span>
          <DevScore :point="shown" :name="key" :sentence-count="scoredCount" :style="{ color: colour }" />
        </template>
      </figcaption>
      <PlotFigure :options="scores" label="Dev scores over the time of training" />
    </figure>
  </div>
</template>

<style scoped>
.charts {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(320px, 1fr));
  gap: var(--space-6);
}
.name {
  margin-left: var(--space-2);
}
figcaption {
  flex-wrap: wrap;
  align-items: baseline;
  min-height: 42px;
  margin-bottom: var(--space-2);
}
</style>
