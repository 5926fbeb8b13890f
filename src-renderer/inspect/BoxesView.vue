<script setup lang="ts">
import { ArrowLeftRight } from '@lucide/vue'
import { computed, ref, useTemplateRef } from 'vue'
import type { Split } from '@shared/annotation'
import { inspectApi, liveApi, MAX_HEAT_MAP_TYPES } from '@shared/api/inspect'
import { typeName } from '@shared/hierarchy'
import { counted } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import TypeChip from '../components/TypeChip.vue'
import EdgePlot from './EdgePlot.vue'
import { percent } from './figures'
import GoldNotices from './GoldNotices.vue'
import HeatMap from './HeatMap.vue'
import ImpliedHierarchy from './ImpliedHierarchy.vue'
import type { Inspected } from './state'
import TypeChooser from './TypeChooser.vue'
import { useAsked } from './use-asked'
import { useOnGold } from './use-on-gold'

const HEAT_MAP_TYPES = 24

const { model, split } = defineProps<{ model: Inspected; split: Split }>()
const { run } = model
const survey = useOnGold('survey-boxes', inspectApi.boxes, () => ({ run, split }))
const found = computed(() => survey.found.value?.result)
/** The most predicted first. */
const labels = computed(() => [
  ...new Set([...(found.value?.effective ?? []), ...model.types].map(({ label }) => label)),
])

const chosenPair = ref<{ inner: string; outer: string }>()
const pair = computed(() => {
  const inner =
    labels.value.find((label) => model.hierarchy.parentsOf(label).length) ?? labels.value.at(1) ?? labels.value[0]!
  return chosenPair.value ?? { inner, outer: model.hierarchy.parentsOf(inner)[0] ?? labels.value[0]! }
})
const boxOf = (side: 'inner' | 'outer') => useAsked(liveApi.typeBox, () => ({ run, label: pair.value[side] }))
const boxes = { inner: boxOf('inner'), outer: boxOf('outer') }
const between = useAsked(liveApi.conditionals, () => ({ run, labels: [pair.value.inner, pair.value.outer] }))

const wantsEffective = ref(false)
const effective = computed(() => found.value?.effective.find(({ label }) => label === pair.value.inner))
const drawn = computed(() => {
  const [inner, outer] = [boxes.inner, boxes.outer].map(
    ({ answer: { value } }) => value && { name: value.input.label, box: value.output },
  )
  const used = wantsEffective.value && effective.value
  return inner && outer && { outer, inner: used ? { name: `effective ${typeName(used.label)}`, box: used.box } : inner }
})

const edges = useTemplateRef('edges')
function showPair(inner: string, outer: string) {
  chosenPair.value = { inner, outer }
  edges.value?.scrollIntoView({ block: 'nearest' })
}

const added = ref<string[]>([])
const branch = ref('')
const branches = computed(() => labels.value.filter((label) => model.hierarchy.childrenOf(label).length))
const branchLabels = computed(() => {
  const below = branch.value && model.hierarchy.withDescendants([branch.value])
  return labels.value.filter((label) => !below || below.has(label))
})
const omittedCount = computed(() => new Set([...added.value, ...branchLabels.value]).size - mapped.value.length)
// Paths then stand under their parents.
const mapped = computed(() =>
  [...new Set([...added.value, ...branchLabels.value.slice(0, HEAT_MAP_TYPES)])].slice(0, MAX_HEAT_MAP_TYPES).sort(),
)
const conditionals = useAsked(liveApi.conditionals, () => ({ run, labels: mapped.value }))
const add = (label: string) => model.hierarchy.get(label) && added.value.unshift(label)
const error = computed(() => boxes.inner.error.value || boxes.outer.error.value || conditionals.error.value)
</script>

<template>
  <GoldNotices v-if="!found" :work="survey" :split="split" />
  <template v-else>
    <section ref="edges" class="card stack" aria-label="Edges">
      <div class="row pair">
        <h2>How much of</h2>
        <TypeChooser title="The inner type" @pick="showPair($event, pair.outer)"
          ><TypeChip :label="pair.inner"
        /></TypeChooser>
        <h2>lies in</h2>
        <TypeChooser title="The outer type" @pick="showPair(pair.inner, $event)"
          ><TypeChip :label="pair.outer"
        /></TypeChooser>
        <AppButton
          variant="ghost"
          :icon="ArrowLeftRight"
          label="Swap the types"
          @click="showPair(pair.outer, pair.inner)"
        />
        <span class="grow">
          <template v-if="between.answer.value">
            P({{ typeName(pair.outer) }} | {{ typeName(pair.inner) }}) =
            <strong>{{ percent(between.answer.value.output.probabilities[0]![1]!) }}</strong>
          </template>
        </span>
        <label class="row" title="Only the part of the inner box that its predicted mentions use">
          <input v-model="wantsEffective" type="checkbox" :disabled="!effective" /> Effective box
          <span class="small muted">{{
            effective ? counted(effective.mentions, 'mention') : `never predicted on gold ${split}`
          }}</span>
        </label>
      </div>
      <p v-if="error" class="notice error" role="alert">{{ error }}</p>
      <EdgePlot v-if="drawn" v-bind="drawn" />
    </section>
    <div class="halves">
      <section class="card" aria-label="Heat map">
        <div class="row">
          <h2 class="grow">P(column | row)</h2>
          <select v-if="branches.length" v-model="branch" aria-label="Types of the heat map">
            <option value="">The most used types</option>
            <option v-for="label in branches" :key="label" :value="label">Under {{ typeName(label) }}</option>
          </select>
          <TypeChooser title="Add a type to the heat map" @pick="add">Add…</TypeChooser>
        </div>
        <HeatMap v-if="conditionals.answer.value" :conditionals="conditionals.answer.value.output" />
        <p v-if="omittedCount" class="small muted">Not shown: {{ counted(omittedCount, 'less used type') }}.</p>
      </section>
      <ImpliedHierarchy :implied="found.hierarchy" @pair="showPair" />
    </div>
  </template>
</template>

<style scoped>
.pair {
  flex-wrap: wrap;
}
.halves {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(460px, 1fr));
  align-items: start;
  gap: var(--space-4);
}
</style>
