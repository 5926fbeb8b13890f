<script setup lang="ts">
import { ChevronLeft, ChevronRight } from '@lucide/vue'
import { computed, ref, watch } from 'vue'
import { sameSpan } from '@shared/annotation'
import type { SpanInSentence } from '@shared/api/review'
import { findResizedSpan, type Verdict } from '@shared/decisions'
import { moveEdge } from '@shared/selection'
import type { Span } from '@shared/sentence'
import AppButton from '../components/AppButton.vue'
import AppDialog from '../components/AppDialog.vue'
import SentenceView from '../components/SentenceView.vue'

/** `span` is undefined while it is loading. Keys that are pressed meanwhile apply once it is there. */
const { span } = defineProps<{ span?: SpanInSentence }>()
const emit = defineEmits<{ resize: [resize: Verdict['resize']] }>()
const open = defineModel<boolean>('open', { required: true })
const moves = ref<[edge: keyof Span, by: 1 | -1][]>([])
watch(open, () => (moves.value = []))

const move = (edge: keyof Span, by: 1 | -1) => moves.value.push([edge, by])

/** The span's size under a resize that awaits a build, which is what the next resize starts from. */
function getPendingSize({ tokens, mention }: SpanInSentence): Span {
  const resize = mention.verdict?.resize
  return (
    (resize && findResizedSpan(tokens, mention.subject.span.start, resize)) ?? {
      start: mention.start,
      end: mention.end,
    }
  )
}

const size = computed(
  () =>
    span &&
    moves.value.reduce((from, [edge, by]) => moveEdge(from, edge, by, span.tokens.length), getPendingSize(span)),
)

function save() {
  if (!span || !size.value) return
  const { start, end } = size.value
  open.value = false
  if (!sameSpan(size.value, span.mention) || !sameSpan(size.value, getPendingSize(span)))
    emit('resize', { shift: start - span.mention.subject.span.start, tokens: span.tokens.slice(start, end) })
}
</script>

<template>
  <AppDialog
    v-model:open="open"
    title="Resize the span"
    wide
    @submit="save"
    @keydown.left.prevent="move($event.shiftKey ? 'start' : 'end', -1)"
    @keydown.right.prevent="move($event.shiftKey ? 'start' : 'end', 1)"
  >
    <SentenceView
      v-if="span && size"
      :tokens="span.tokens"
      :mentions="[{ ...size, labels: span.mention.labels }]"
      :selected="size"
    />
    <div class="row">
      <template v-for="edge in ['start', 'end'] as const" :key="edge">
        <AppButton small :icon="ChevronLeft" :label="`Move the ${edge} left`" @click="move(edge, -1)" />
        <AppButton small :icon="ChevronRight" :label="`Move the ${edge} right`" @click="move(edge, 1)" />
        <span class="grow muted">
          Its {{ edge }} <kbd v-if="edge === 'start'">Shift</kbd> <kbd>←</kbd> <kbd>→</kbd>
        </span>
      </template>
    </div>
    <p class="small muted">Other spans are resized only where the same words stand around them.</p>
    <template #actions><AppButton variant="primary" type="submit" autofocus>Resize</AppButton></template>
  </AppDialog>
</template>
