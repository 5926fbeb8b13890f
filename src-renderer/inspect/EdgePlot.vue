<script setup lang="ts">
import { gridY, type PlotOptions, pointerX, rect, tip } from '@observablehq/plot'
import { computed, ref } from 'vue'
import type { Box } from '@shared/analysis/report'
import { typeName } from '@shared/hierarchy'
import { legend } from '../components/legend'
import PlotFigure from '../components/PlotFigure.vue'

interface NamedBox {
  name: string
  box: Box
}

/** Two boxes, an interval for each dimension. It asks how much of `inner` lies in `outer`. */
const { outer, inner } = defineProps<{ outer: NamedBox; inner: NamedBox }>()

const COLOURS = { outer: 'var(--accent-text)', inner: 'var(--warning)' }
const sorted = ref(false)
const names = computed(() => ({ outer: typeName(outer.name), inner: typeName(inner.name) }))

const edges = computed(() =>
  inner.box.low.map((low, dimension) => {
    const [high, outerLow, outerHigh] = [
      inner.box.high[dimension]!,
      outer.box.low[dimension]!,
      outer.box.high[dimension]!,
    ]
    return {
      dimension,
      low,
      high,
      outerLow,
      outerHigh,
      outside: Math.max(outerLow - low, 0) + Math.max(high - outerHigh, 0),
    }
  }),
)
type Edge = (typeof edges.value)[number]

const options = computed<PlotOptions>(() => {
  const ordered = sorted.value ? edges.value.toSorted((a, b) => b.outside - a.outside) : edges.value
  const across = (half: number) => ({
    x1: (_: Edge, at: number) => at + 1 - half,
    x2: (_: Edge, at: number) => at + 1 + half,
  })
  const interval = (low: number, high: number) => `${low.toFixed(2)} to ${high.toFixed(2)}`
  const describe = ({ dimension, low, high, outerLow, outerHigh }: Edge) =>
    `Dimension ${dimension + 1}\n${names.value.outer}: ${interval(outerLow, outerHigh)}\n${names.value.inner}: ${interval(low, high)}`
  return {
    height: 250,
    marginTop: 34,
    marginLeft: 30,
    marginRight: 4,
    marginBottom: 34,
    x: {
      label: sorted.value ? 'Dimensions, the worst fit first' : 'Dimension',
      labelArrow: 'none',
      labelAnchor: 'center',
    },
    y: { domain: [0, 1], label: null, tickSize: 0, ticks: 5 },
    marks: [
      gridY({ ticks: 5 }),
      rect(ordered, { ...across(0.42), y1: 'outerLow', y2: 'outerHigh', fill: COLOURS.outer, fillOpacity: 0.3 }),
      // The inset keeps an edge of no length in sight.
      rect(ordered, { ...across(0.2), y1: 'low', y2: 'high', fill: COLOURS.inner, insetTop: -1, insetBottom: -1 }),
      legend((['outer', 'inner'] as const).map((side) => ({ name: names.value[side], colour: COLOURS[side] }))),
      tip(ordered, pointerX({ x: (_: Edge, at: number) => at + 1, y: 'high', title: describe })),
    ],
  }
})
</script>

<template>
  <PlotFigure :options="options" :label="`Edges of ${names.outer} and ${names.inner}`">
    <span class="small muted">
      Inside in {{ edges.filter(({ outside }) => !outside).length }} of {{ edges.length }} dimensions
    </span>
    <label class="row small"><input v-model="sorted" type="checkbox" /> Worst first</label>
  </PlotFigure>
</template>
