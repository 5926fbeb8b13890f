<script setup lang="ts">
import { dot, gridX, gridY, line, type PlotOptions, pointer, tip } from '@observablehq/plot'
import { computed } from 'vue'
import type { CalibrationReport } from '@shared/analysis/report'
import { counted } from '@shared/words'
import { legend } from '../components/legend'
import PlotFigure from '../components/PlotFigure.vue'
import { percent } from './figures'

const { calibration } = defineProps<{ calibration: CalibrationReport }>()

const FITS = [
  { key: 'raw', name: 'Raw', colour: 'var(--warning)' },
  { key: 'saved', name: 'As shown to you', colour: 'var(--accent-text)' },
  { key: 'refitted', name: 'Refitted to this gold', colour: 'var(--success)' },
] as const

const options = computed<PlotOptions>(() => {
  const bins = FITS.flatMap(({ key, ...fit }) =>
    calibration[key].bins.filter((bin) => bin.decisions).map((bin) => ({ ...bin, ...fit })),
  )
  const place = { x: 'confidence', y: 'positiveRate' }
  const axis = {
    domain: [0, 1],
    ticks: 5,
    tickSize: 0,
    tickFormat: '.0%',
    labelArrow: false,
    labelAnchor: 'center' as const,
  }
  const title = ({ name, confidence, positiveRate, decisions }: (typeof bins)[number]) =>
    `${name}\nSaid ${percent(confidence)}, true in ${percent(positiveRate)} of ${counted(decisions, 'decision')}`
  return {
    height: 330,
    marginTop: 34,
    marginLeft: 54,
    marginBottom: 36,
    x: { ...axis, label: 'Probability given' },
    y: { ...axis, label: 'Share that gold bears out' },
    color: { type: 'identity' },
    marks: [
      gridX({ ticks: 5 }),
      gridY({ ticks: 5 }),
      line([0, 1], { x: (end) => end, y: (end) => end, strokeDasharray: '3 3', strokeOpacity: 0.6 }),
      line(bins, { ...place, stroke: 'colour', strokeWidth: 2 }),
      dot(bins, { ...place, fill: 'colour' }),
      legend([...FITS]),
      tip(bins, pointer({ ...place, title })),
    ],
  }
})
</script>

<template>
  <PlotFigure :options="options" label="Reliability of the probabilities" />
  <table>
    <thead>
      <tr>
        <th>Probabilities</th>
        <th v-for="name in ['Ceiling', 'Scale', 'Shift', 'Total error']" :key="name" class="number">{{ name }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="{ key, name } in FITS" :key="key">
        <th scope="row">{{ name }}</th>
        <td v-for="figure in ['ceiling', 'scale', 'shift', 'totalError'] as const" :key="figure" class="number">
          {{ calibration[key][figure].toFixed(3) }}
        </td>
      </tr>
    </tbody>
  </table>
</template>
