<script setup lang="ts">
import { Check } from '@lucide/vue'
import { useEventListener } from '@vueuse/core'
import { computed, ref } from 'vue'
import type { Dispute } from '@shared/adjudication'
import { type GoldMention, overlaps } from '@shared/annotation'
import type { Case } from '@shared/api/team'
import type { Span } from '@shared/sentence'
import { counted } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import AppDialog from '../components/AppDialog.vue'
import { useRepeatGuard } from '../components/repeat-guard'
import SentenceView from '../components/SentenceView.vue'
import TypePicker from '../components/TypePicker.vue'
import { hierarchy } from '../shell/project'
import { RULING_TITLE, useRuling } from './use-ruling'

const props = defineProps<{ item: Case; saving: boolean; startAt?: Dispute['kind'] }>()
const emit = defineEmits<{ save: [mentions: GoldMention[]]; withdraw: [] }>()
const { tokens, agreed, disputes, current, undecided, mentions, answers, editing, isChosen, ...ruling } = useRuling(
  props.item,
  props.startAt,
)

/** Words of context on each side of an answer. */
const CONTEXT = 3

const picking = ref(false)
const dispute = computed(() => disputes[current.value])
const canSave = computed(() => undecided.value.length === 0 && tokens.length > 0)
const shown = computed(() => [
  ...mentions.value,
  ...undecided.value.map(({ start, end }) => ({ start, end, labels: [], suggested: true, caption: 'disputed' })),
  ...ruling.dismissed.value.map(({ start, end }) => ({ start, end, labels: [], struck: true, caption: 'no mention' })),
])
const excerpt = computed(() => {
  const spans = [dispute.value!, ...answers.value.flatMap((answer) => answer.mentions)]
  return {
    start: Math.max(0, Math.min(...spans.map(({ start }) => start)) - CONTEXT),
    end: Math.min(tokens.length, Math.max(...spans.map(({ end }) => end)) + CONTEXT),
  }
})

function jumpTo(span: Span) {
  const index = disputes.findLastIndex((candidate) => overlaps(candidate, span))
  if (index >= 0) current.value = index
}

function pick(labels: string[], more: boolean) {
  if (labels.length > 0) ruling.retype(hierarchy.value.withAncestors(labels))
  picking.value = more
}

// The card is mounted anew for each sentence.
const guardSentenceAction = useRepeatGuard(() => props.item.id)
const save = guardSentenceAction(() => canSave.value && !props.saving && emit('save', mentions.value))
const withdraw = guardSentenceAction(() => emit('withdraw'))
const choose = useRepeatGuard(() => current.value)((answer: GoldMention[]) => props.saving || ruling.choose(answer))

/** The same keys as in annotating. */
const RESIZING: Record<string, [keyof Span, 1 | -1]> = {
  '[': ['start', -1],
  ']': ['end', 1],
  '{': ['start', 1],
  '}': ['end', -1],
}

function commandFor({ key, altKey, ctrlKey, metaKey, target }: KeyboardEvent): (() => unknown) | undefined {
  // Many layouts type brackets with AltGr or Option.
  if (key in RESIZING && !metaKey) return () => ruling.resize(...RESIZING[key]!)
  if (altKey || ctrlKey || metaKey) return undefined
  if (key === 'ArrowUp' || key === 'ArrowDown') return () => ruling.go(key === 'ArrowUp' ? -1 : 1)
  if (key === 'Enter') return (target as Element).matches('button, a, summary') ? undefined : save
  if (!dispute.value) return undefined
  if (key.toLowerCase() === 't') return () => (picking.value = true)
  const answer = key === '0' ? [] : /^[1-9]$/.test(key) ? answers.value[Number(key) - 1]?.mentions : undefined
  return answer && (() => choose(answer))
}

useEventListener('keydown', (event) => {
  const command = !props.saving && commandFor(event)
  if (!command) return
  event.preventDefault()
  command()
})
</script>

<template>
  <p v-if="item.changesSinceRuling.length" class="notice warning">
    {{ item.changesSinceRuling.join(' ') }} The ruling is still the gold: save it again to confirm it, or withdraw it.
  </p>
  <section class="card stack" aria-label="The sentence as it will be saved">
    <div class="row small muted">
      <span class="grow">{{ item.article }}</span>
      <span v-if="ruling.hasUnsavedAnswers.value" class="badge warning">Not saved yet</span>
      <span v-if="item.ruling" class="badge success">Has a ruling</span>
      {{ counted(agreed.length, 'span') }} agreed · {{ counted(disputes.length, 'dispute') }}
    </div>
    <SentenceView
      :tokens="tokens"
      :mentions="shown"
      :selected="undecided.length ? dispute : undefined"
      @mention="jumpTo"
    />
  </section>

  <section class="card stack question" aria-labelledby="question">
    <h2 id="question" aria-live="polite">
      <template v-if="dispute">
        {{ dispute.kind === 'types' ? 'Which types?' : 'Which words?' }}
        <span class="muted small">Dispute {{ current + 1 }} of {{ disputes.length }}</span>
      </template>
      <template v-else-if="item.versions.length">The annotators agree on this sentence.</template>
      <template v-else>{{ item.ruling ? 'Only the ruling is left.' : 'Nobody has finished this sentence.' }}</template>
    </h2>
    <div v-if="dispute" role="group" aria-labelledby="question" @mousedown.prevent>
      <button
        v-for="(answer, index) in answers"
        :key="index"
        type="button"
        class="answer"
        :aria-pressed="isChosen(answer)"
        @click="choose(answer.mentions)"
      >
        <kbd>{{ index + 1 }}</kbd>
        <span :class="['who', { muted: answer.title }]">{{ answer.title ?? answer.annotators?.join(', ') }}</span>
        <SentenceView compact :tokens="tokens" :mentions="answer.mentions" :range="excerpt" />
        <Check v-if="isChosen(answer)" :size="16" />
      </button>
    </div>
    <div class="row" @mousedown.prevent>
      <p class="keys grow muted small">
        <span><kbd>↑</kbd> <kbd>↓</kbd> dispute</span>
        <span><kbd>0</kbd> no mention</span>
        <span><kbd>[</kbd> <kbd>]</kbd> widen</span>
        <span><kbd>{</kbd> <kbd>}</kbd> narrow</span>
      </p>
      <AppButton v-if="item.ruling" :disabled="saving" @click="withdraw">Withdraw the ruling</AppButton>
      <AppButton :disabled="!dispute" aria-keyshortcuts="T" @click="picking = true"
        >Other types… <kbd aria-hidden="true">T</kbd></AppButton
      >
      <AppButton variant="primary" :disabled="!canSave" :busy="saving" aria-keyshortcuts="Enter" @click="save">
        Save the ruling <kbd aria-hidden="true">Enter</kbd>
      </AppButton>
    </div>
  </section>

  <section class="card originals" aria-label="Each version">
    <template
      v-for="[name, version] in item.ruling ? [...item.versions, [RULING_TITLE, item.ruling] as const] : item.versions"
      :key="name"
    >
      <h3 class="who">{{ name }}</h3>
      <SentenceView compact :tokens="tokens" :mentions="version.mentions" />
    </template>
  </section>

  <AppDialog v-model:open="picking" title="Choose the types">
    <TypePicker autofocus :current="editing?.[0]?.labels" @pick="pick" />
    <p class="muted small"><kbd>Enter</kbd> picks one type. A comma picks one and lets you add another.</p>
  </AppDialog>
</template>

<style scoped>
.question {
  gap: var(--space-3);
}
h2 .small {
  margin-left: var(--space-2);
  font-weight: 400;
}
.answer {
  display: grid;
  grid-template-columns: 20px 170px minmax(0, 1fr) 16px;
  align-content: center;
  align-items: baseline;
  gap: var(--space-3);
  width: 100%;
  min-height: 44px;
  padding: var(--space-1) var(--space-3);
  border: 1px solid transparent;
  border-radius: var(--radius);
  background: none;
  text-align: left;
}
.answer:hover {
  background: var(--hover);
}
.answer[aria-pressed='true'] {
  border-color: var(--accent);
}
.who {
  font-weight: 500;
  overflow-wrap: anywhere;
}
.keys {
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-1) var(--space-4);
}
.originals {
  display: grid;
  grid-template-columns: 120px minmax(0, 1fr);
  align-items: baseline;
  gap: var(--space-3);
}
</style>
