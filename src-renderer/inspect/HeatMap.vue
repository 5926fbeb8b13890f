<script setup lang="ts">
import { cell, type PlotOptions, pointer, tip } from '@observablehq/plot'
import { computed } from 'vue'
import type { Conditionals } from '@shared/analysis/report'
import { typeName } from '@shared/hierarchy'
import PlotFigure from '../components/PlotFigure.vue'
import { percent } from './figures'

const { conditionals } = defineProps<{ conditionals: Conditionals }>()
const LONGEST_NAME = 18

/** Logarithmic from 0.1% up, since most of these probabilities are small. */
const strength = (probability: number) => Math.max(1 + Math.log10(probability) / 3, 0.03)

function tickFormat(label: string): string {
  const name = typeName(label)
  return name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name
}

const options = computed<PlotOptions>(() => {
  const { labels, probabilities } = conditionals
  const cells = labels.flatMap((y, row) =>
    labels.map((x, column) => ({ x, y, probability: probabilities[row]![column]! })),
  )
  const axis = { domain: labels, label: null, tickSize: 0, tickFormat, padding: 0.06 }
  const title = ({ x, y, probability }: (typeof cells)[number]) => `P(${x} | ${y}) = ${percent(probability)}`
  return {
    height: 126 + labels.length * Math.min(Math.max(400 / labels.length, 16), 44),
    marginTop: 116,
    marginLeft: 116,
    marginRight: 24,
    x: { ...axis, axis: 'top', tickRotate: -70 },
    y: axis,
    marks: [
      cell(cells, {
        x: 'x',
        y: 'y',
        fill: 'var(--accent-text)',
        fillOpacity: ({ probability }) => strength(probability),
        rx: 2,
      }),
      tip(cells, pointer({ x: 'x', y: 'y', title, lineWidth: 40 })),
    ],
  }
})
</script>

<template>
  <PlotFigure :options="options" label="Probability of one type given another">
    <span class="small muted">How much of the row's box lies in the column's, on a log scale from 0.1%.</span>
  </PlotFigure>
</template>
