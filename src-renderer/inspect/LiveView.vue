<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue'
import { contains, sameSpan } from '@shared/annotation'
import { liveApi, LOWEST_THRESHOLD, MAX_TEXT_CHARS } from '@shared/api/inspect'
import { type Span, surfaceOf } from '@shared/sentence'
import { formatCount } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import { mentionAt, tokenAt } from '../components/sentence-targets'
import SentenceView from '../components/SentenceView.vue'
import EdgePlot from './EdgePlot.vue'
import { percent } from './figures'
import { likeliestFirst, typesAt } from './probability-tree'
import ProbabilityTree from './ProbabilityTree.vue'
import { choices, type Inspected } from './state'
import { useAsked } from './use-asked'

const { model } = defineProps<{ model: Inspected }>()
const { run } = model
const threshold = ref(model.threshold)
const rule = computed(() => ({ threshold: threshold.value, relative: model.relative }))
const read = useAsked(liveApi.read, () => ({ run, text: choices.text.slice(0, MAX_TEXT_CHARS) }))
const sentences = computed(() => read.answer.value?.output ?? [])

const shown = computed(() =>
  sentences.value.map(({ tokens, mentions }) => ({
    tokens,
    mentions: mentions.map(({ start, end, scores = {}, confidence }) => ({
      start,
      end,
      labels: typesAt(rule.value, model.hierarchy, likeliestFirst(Object.entries(scores))),
      caption: model.task === 'detection' ? percent(confidence!) : undefined,
    })),
  })),
)

/** The characters that the user has picked, and what they were, so that a pick does not outlive its words. */
const picked = shallowRef<Span & { text: string }>()
const pickCharacters = (start: number, end: number) =>
  (picked.value = { start, end, text: choices.text.slice(start, end) })

/** The picked words, or else the first mention. */
const selected = computed(() => {
  const pick = picked.value
  const holds = pick && read.answer.value?.input.text.slice(pick.start, pick.end) === pick.text
  for (const [at, { tokens, offsets, from, mentions }] of sentences.value.entries()) {
    const touches = ([start, end]: [number, number]) => from + start < pick!.end && pick!.start < from + end
    const span = holds ? { start: offsets.findIndex(touches), end: offsets.findLastIndex(touches) + 1 } : mentions[0]
    if (!span?.end) continue
    const confidence = mentions.find((mention) => sameSpan(mention, span))?.confidence
    return { at, tokens, span: { start: span.start, end: span.end }, confidence }
  }
  return undefined
})

function pickInField(event: Event) {
  const { selectionStart, selectionEnd, value } = event.target as HTMLTextAreaElement
  if (value.slice(selectionStart, selectionEnd).trim()) pickCharacters(selectionStart, selectionEnd)
}

let pressed: { at: number; span: Span } | undefined
/** The word under the pointer, or the mention whose label is. */
function spanUnder({ target }: PointerEvent): Span | undefined {
  const token = tokenAt(target)
  return token === undefined ? mentionAt(target) : { start: token, end: token + 1 }
}

function press(at: number, event: PointerEvent) {
  const span = spanUnder(event)
  pressed = span && { at, span }
}

/** A click picks a word or its mention, and a drag any run of words. */
function release(at: number, event: PointerEvent) {
  const [first, last] = [pressed?.at === at && pressed.span, spanUnder(event)]
  if (!first || !last) return
  const { mentions, offsets, from } = sentences.value[at]!
  const dragged = { start: Math.min(first.start, last.start), end: Math.max(first.end, last.end) }
  const { start, end } = (sameSpan(first, last) && mentions.find((mention) => contains(mention, first))) || dragged
  pickCharacters(from + offsets[start]![0], from + offsets[end - 1]![1])
}

const examined = useAsked(liveApi.examine, () =>
  selected.value && model.task !== 'detection'
    ? { run, tokens: selected.value.tokens, span: selected.value.span }
    : undefined,
)
const mention = computed(() => {
  if (!examined.answer.value) return undefined
  const { input, output } = examined.answer.value
  const ranked = likeliestFirst(model.types.map(({ label }, type) => [label, output.probabilities[type]!]))
  return { name: surfaceOf(input.tokens, input.span), ranked, box: output.box }
})

const pickedType = shallowRef<{ of: string; label: string }>()
const plotted = computed(() =>
  pickedType.value?.of === mention.value?.name ? pickedType.value?.label : mention.value?.ranked[0]![0],
)
const typeBox = useAsked(liveApi.typeBox, () =>
  model.hasBoxes && plotted.value ? { run, label: plotted.value } : undefined,
)
const error = computed(() => read.error.value || examined.error.value || typeBox.error.value)
</script>

<template>
  <div :class="['live', { typing: model.task !== 'detection' }]">
    <div class="stack">
      <section class="card stack">
        <textarea
          v-model="choices.text"
          aria-label="Text"
          placeholder="Type or paste any text…"
          dir="auto"
          @select="pickInField"
        />
        <p v-if="choices.text.length > MAX_TEXT_CHARS" class="notice warning">
          Only the first {{ formatCount(MAX_TEXT_CHARS) }} characters are read. For more, use
          <code>handbox predict</code>.
        </p>
        <p v-if="error" class="notice error" role="alert">{{ error }}</p>
        <div class="sentences" role="region" aria-label="What the model finds">
          <SentenceView
            v-for="(sentence, at) in shown"
            :key="at"
            v-bind="sentence"
            :selected="selected?.at === at && model.task !== 'detection' ? selected.span : undefined"
            @pointerdown="press(at, $event)"
            @pointerup="release(at, $event)"
          />
        </div>
        <p class="small muted">
          <template v-if="model.task === 'detection'"
            >This model only finds mentions. Each shows how sure it is.</template
          >
          <template v-else>
            {{ model.task === 'typing' ? 'This model only assigns types, and finds no mentions.' : '' }}
            Click or drag over any words, or select them in the field, to see their types.
          </template>
        </p>
      </section>
      <section v-if="mention?.box && typeBox.answer.value" class="card">
        <h2>The mention's box and the type's</h2>
        <p class="small muted">
          A type is likely when it covers the mention in every dimension. Click a type to draw it.
        </p>
        <EdgePlot
          :outer="{ name: typeBox.answer.value.input.label, box: typeBox.answer.value.output }"
          :inner="{ name: mention.name, box: mention.box }"
        />
      </section>
    </div>

    <section v-if="model.task !== 'detection'" class="card stack panel" aria-label="Types of the span">
      <header>
        <h2>{{ mention?.name ?? 'No span is selected' }}</h2>
        <p v-if="mention && model.task === 'both'" class="small muted">
          {{
            selected?.confidence
              ? `${percent(selected.confidence)} sure of the span`
              : 'Not a span that the model finds'
          }}
        </p>
      </header>
      <div class="row">
        <label class="row grow">
          Threshold
          <input v-model.number="threshold" class="grow" type="range" :min="LOWEST_THRESHOLD" max="0.99" step="0.01" />
        </label>
        <strong class="number threshold">{{ Math.round(100 * threshold) }}%</strong>
        <AppButton small variant="ghost" :disabled="threshold === model.threshold" @click="threshold = model.threshold">
          Reset
        </AppButton>
      </div>
      <p v-if="model.relative" class="muted small">As a share of the likeliest type’s probability.</p>
      <ProbabilityTree
        v-if="mention"
        :hierarchy="model.hierarchy"
        :ranked="mention.ranked"
        :rule="rule"
        :current="model.hasBoxes ? plotted : undefined"
        @pick="pickedType = { of: mention.name, label: $event }"
      />
    </section>
  </div>
</template>

<style scoped>
.live {
  display: grid;
  align-items: start;
  gap: var(--space-4);
}
.typing {
  grid-template-columns: minmax(0, 1fr) clamp(300px, 36%, 420px);
}
textarea {
  min-height: 64px;
  max-height: 200px;
  padding: var(--space-2) 10px;
  resize: none;
  field-sizing: content;
}
.sentences {
  max-height: 50vh;
  /* Room for the ring of a selected span at the edge. */
  margin-inline: -2px;
  padding-inline: 2px;
  overflow-y: auto;
  cursor: pointer;
  user-select: none;
}
.panel {
  gap: var(--space-3);
  overflow-wrap: anywhere;
}
.threshold {
  width: 34px;
}
</style>
