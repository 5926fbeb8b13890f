<script setup lang="ts">
import { ChevronLeft, ChevronRight } from '@lucide/vue'
import { computed, ref, useTemplateRef, watch } from 'vue'
import type { PoolSentence } from '@shared/annotation'
import { isSuggested } from '@shared/draft'
import { surfaceOf, type Span } from '@shared/sentence'
import { formatCount } from '@shared/words'
import { afterPaint } from '../components/after-paint'
import AppButton from '../components/AppButton.vue'
import SentenceView from '../components/SentenceView.vue'
import TypeChip from '../components/TypeChip.vue'
import { preferences } from '../store/preferences'
import type { Editor } from './use-editor'
import { usePointer } from './use-pointer'

const { editor } = defineProps<{
  editor: Editor
  sentence: PoolSentence
  hasRuling: boolean
  /** The types short of their target, for which the queue chose it. */
  wanted: string[]
  jump?: { keyed: Span; first?: number }
}>()
const { draft, tokens, spans, span, page, refusal, select } = editor
const { dragged, listeners } = usePointer(editor)
const text = useTemplateRef('text')

const STATUS = {
  done: { word: 'Finished', tone: 'success' },
  flagged: { word: 'Flagged', tone: 'warning' },
  skipped: { word: 'Skipped', tone: '' },
  'in-progress': undefined,
}
const status = computed(() => draft.value && STATUS[draft.value.annotation.status])
const mentions = computed(() => spans.value.map((one) => ({ ...one, suggested: isSuggested(one) })))
const turnTo = (index: number) => select({ start: index, end: index + 1 })

// In the frame, where the layout is needed anyway.
watch([span, tokens], () =>
  requestAnimationFrame(() =>
    text.value?.querySelector('.selected, .highlighted')?.scrollIntoView({ block: 'nearest' }),
  ),
)

/** For screen readers. Laying the words out a second time can wait for the frame. */
const spoken = ref('')
watch([tokens, page], () => afterPaint().then(() => (spoken.value = surfaceOf(tokens.value, page.value))), {
  immediate: true,
})

/** Some corpora know an article only by its number. */
const titleOf = ({ id, fileid }: PoolSentence) => (fileid ? fileid.replace(/^\d+$/, 'Article $&') : `Sentence ${id}`)
</script>

<template>
  <section class="card" aria-label="Sentence" :data-sentence="sentence.id">
    <header class="row small">
      <span class="muted source">{{ titleOf(sentence) }}</span>
      <span v-if="status" :class="['badge', status.tone]">{{ status.word }}</span>
      <span v-if="hasRuling" class="badge warning">Overridden by a ruling</span>
      <span v-if="sentence.split" class="badge">{{ sentence.split }}</span>
      <span class="grow" />
      <span v-if="preferences.blind" class="badge">Blind: no suggestions</span>
      <template v-else-if="wanted.length">
        <span class="muted">Chosen for</span>
        <TypeChip v-for="label in wanted.slice(0, 3)" :key="label" :label="label" suggested />
      </template>
    </header>
    <p class="visually-hidden" aria-live="polite">{{ spoken }}</p>
    <div ref="text" class="text" v-on="listeners">
      <SentenceView
        :tokens="tokens"
        :mentions="mentions"
        :selected="dragged ?? span"
        :range="page"
        :keyed="jump?.keyed"
        grips
      />
    </div>
    <div v-if="page.end - page.start < tokens.length" class="row muted small" @mousedown.prevent>
      <AppButton
        small
        :icon="ChevronLeft"
        label="Earlier words"
        :disabled="page.start === 0"
        @click="turnTo(page.start - 1)"
      />
      <AppButton
        small
        :icon="ChevronRight"
        label="Later words"
        :disabled="page.end === tokens.length"
        @click="turnTo(page.end)"
      />
      Words {{ formatCount(page.start + 1) }} to {{ formatCount(page.end) }} of {{ formatCount(tokens.length) }}
    </div>
    <p class="hint small" role="status">
      <span v-if="refusal" class="refusal">{{ refusal }}</span>
      <template v-else-if="jump && jump.first === undefined">
        Press the key over the first word.
        <template v-if="jump.keyed.end < page.end"><kbd>.</kbd> moves the keys along.</template>
      </template>
      <template v-else-if="jump">Now the key over the last word; the same key again for one word.</template>
    </p>
    <footer class="row"><slot /></footer>
  </section>
</template>

<style scoped>
section {
  display: flex;
  flex-direction: column;
  padding: var(--space-4) var(--space-5) 0;
}
header {
  height: 22px;
  white-space: nowrap;
}
.source {
  overflow: hidden;
  text-overflow: ellipsis;
}
.text {
  /* Tall enough for most sentences, so that the buttons below stay still. */
  min-height: 230px;
  padding-top: var(--space-3);
  cursor: default;
  user-select: none;
}
.hint {
  height: 26px;
  color: var(--text-muted);
}
.refusal {
  color: var(--danger);
}
footer {
  position: sticky;
  bottom: 0;
  z-index: 2;
  border-radius: 0 0 var(--radius-large) var(--radius-large);
  background: var(--surface);
  flex-wrap: wrap;
  margin: 0 calc(-1 * var(--space-5));
  padding: var(--space-3) var(--space-4);
  border-top: 1px solid var(--border);
}
</style>
