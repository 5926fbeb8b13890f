<script setup lang="ts">
import { ArrowRight, X } from '@lucide/vue'
import { computed, ref, shallowReactive, shallowRef, watch } from 'vue'
import { casesOf } from '@shared/analysis/cases'
import {
  ERROR_KINDS,
  ERROR_NAMES,
  type ErrorKind,
  type Report,
  type TypedSpan,
  type TypePair,
} from '@shared/analysis/report'
import type { OnGold } from '@shared/api/inspect'
import { typeName } from '@shared/hierarchy'
import { counted, formatCount } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import ToggleRow from '../components/ToggleRow.vue'
import TypeChip from '../components/TypeChip.vue'
import ErrorCard from './ErrorCard.vue'
import { percent } from './figures'
import type { Finding } from './finding'
import PagedList from './PagedList.vue'
import { choices, type Inspected } from './state'

const { analysis, model } = defineProps<{ analysis: OnGold<Report>; model: Inspected }>()
const report = computed(() => analysis.result)
const kind = ref<ErrorKind | 'all' | 'doubt'>('all')
const pair = shallowRef<TypePair>()
watch(kind, (chosen) => chosen !== 'type' && (pair.value = undefined))

const cases = computed(() => casesOf(report.value.errors, { label: choices.errorType }))
const doubts = computed(() =>
  report.value.doubts.filter(({ label }) => !choices.errorType || label === choices.errorType),
)
const countOf = (wanted: ErrorKind) =>
  choices.errorType ? casesOf({ cases: cases.value }, { kind: wanted }).length : report.value.errors.counts[wanted]
const kinds = computed(() => {
  const possible = ERROR_KINDS.filter((value) =>
    value === 'type' ? model.task !== 'detection' : !report.value.goldSpans,
  )
  const each = possible.map((value) => ({ value, title: ERROR_NAMES[value], count: countOf(value) }))
  return [
    { value: 'all' as const, title: 'All', count: each.reduce((sum, { count }) => sum + count, 0) },
    ...each,
    ...(model.task === 'detection'
      ? []
      : [
          {
            value: 'doubt' as const,
            title: 'Doubted labels',
            count: choices.errorType ? doubts.value.length : report.value.doubtCount,
          },
        ]),
  ]
})

const findings = computed((): Finding[] => {
  if (kind.value !== 'doubt') {
    const filter = { kind: kind.value === 'all' ? undefined : kind.value, pair: pair.value }
    return casesOf({ cases: cases.value }, filter).map((error) => ({ ...error, title: ERROR_NAMES[error.kind] }))
  }
  return doubts.value.map(({ label, probability, instead, ...cited }) => ({
    ...cited,
    title: `${typeName(label)}: ${percent(probability)}`,
    doubted: label,
    remark: instead && `It gives ${typeName(instead.label)} ${percent(instead.probability)}.`,
  }))
})
/** Each answer of the engine starts the cards afresh, since an undo may have taken a correction back. */
const round = ref(0)
/** The gold mentions of each corrected sentence, by its position in the report. */
const correctedGold = shallowReactive(new Map<number, TypedSpan[]>())
watch(report, () => {
  round.value++
  correctedGold.clear()
})
const keyOf = ({ sentence, gold, predicted, title }: Finding) =>
  JSON.stringify([round.value, sentence, gold, predicted, title])

const truncationNote = computed(() => {
  const { doubts, doubtCount, errors } = report.value
  const errorCount = ERROR_KINDS.reduce((sum, name) => sum + errors.counts[name], 0)
  const [kept, total, noun] =
    kind.value === 'doubt' ? [doubts.length, doubtCount, 'doubted labels'] : [errors.cases.length, errorCount, 'errors']
  if (kept === total) return ''
  const filtered = choices.errorType ? ' The counts for one type are of those alone.' : ''
  return `Only ${formatCount(kept)} of the ${formatCount(total)} ${noun} are listed.${filtered}`
})
const unlistedConfusionCount = computed(() => {
  const { confusions, confusionCount } = report.value.errors
  return confusions.reduce((rest, { count }) => rest - count, confusionCount)
})

function showPair(shown: TypePair) {
  choices.errorType = ''
  kind.value = 'type'
  pair.value = shown === pair.value ? undefined : shown
}
</script>

<template>
  <div :class="['errors', { paired: model.task !== 'detection' }]">
    <section class="card" aria-label="Errors">
      <ToggleRow v-model="kind" class="kinds" label="Kind of error" :choices="kinds" />
      <p class="row small muted summary">
        <span class="grow">
          {{ formatCount(report.errors.correct) }} of {{ counted(report.mentions.gold, 'gold mention') }} are exactly
          right.
          {{ choices.patch ? 'Turn the patch off to correct the gold.' : '' }}
        </span>
        <AppButton v-if="choices.errorType" small :icon="X" @click="choices.errorType = ''">
          Only {{ typeName(choices.errorType) }}
        </AppButton>
        <AppButton v-if="pair" small :icon="X" @click="pair = undefined">
          Only {{ typeName(pair.gold) }} taken for {{ typeName(pair.predicted) }}
        </AppButton>
      </p>
      <p v-if="truncationNote" class="notice">{{ truncationNote }}</p>
      <PagedList v-slot="{ shown }" :items="findings">
        <ErrorCard
          v-for="finding in shown"
          :id="analysis.ids[finding.sentence]!"
          :key="keyOf(finding)"
          :finding="finding"
          :correctable="!choices.patch && model.task !== 'detection'"
          :corrected-gold="correctedGold.get(finding.sentence)"
          @corrected="correctedGold.set(finding.sentence, $event)"
        />
      </PagedList>
      <p v-if="!findings.length" class="muted">There are none of these.</p>
    </section>

    <section v-if="model.task !== 'detection'" class="card" aria-label="Most confused">
      <h2>Most confused</h2>
      <p class="small muted summary">The gold type, and the model's instead.</p>
      <PagedList v-slot="{ shown }" :items="report.errors.confusions" :page="15">
        <button
          v-for="(one, at) in shown"
          :key="at"
          class="row pair"
          :aria-pressed="one === pair"
          @click="showPair(one)"
        >
          <TypeChip :label="one.gold" />
          <ArrowRight :size="13" /><span class="visually-hidden">taken for</span>
          <TypeChip :label="one.predicted" suggested />
          <span class="grow number">{{ formatCount(one.count) }}</span>
        </button>
      </PagedList>
      <p v-if="unlistedConfusionCount" class="small muted">
        Rarer pairs, with {{ counted(unlistedConfusionCount, 'confusion') }} in all, are not listed.
      </p>
      <p v-if="!report.errors.confusions.length" class="muted">No type was taken for another.</p>
    </section>
  </div>
</template>

<style scoped>
.errors {
  display: grid;
  align-items: start;
  gap: var(--space-4);
}
.paired {
  grid-template-columns: minmax(0, 1fr) 320px;
}
.kinds {
  gap: 0;
}
.kinds :deep(button) {
  gap: 5px;
  padding-inline: var(--space-2);
}
.summary {
  min-height: 26px;
  margin-block: var(--space-1);
}
.pair {
  flex-wrap: wrap;
  gap: var(--space-1);
  width: 100%;
  padding: 5px var(--space-1);
  border: 0;
  border-radius: var(--radius);
  background: none;
}
.pair:is(:hover, [aria-pressed='true']) {
  background: var(--hover);
}
.pair .number {
  min-width: 2em;
}
</style>
