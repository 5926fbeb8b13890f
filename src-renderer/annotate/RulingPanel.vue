<script setup lang="ts">
import { computed } from 'vue'
import { type Annotation, sameMentions } from '@shared/annotation'
import { alignTokens } from '@shared/tokenisation'
import SentenceView from '../components/SentenceView.vue'
import { preferences } from '../store/preferences'
import type { Editor } from './use-editor'

const { ruling, editor } = defineProps<{ id: number; ruling: Annotation; editor: Editor }>()
const { draft, page } = editor

const aligned = computed(() => alignTokens([draft.value!.annotation, ruling] as const))
const isEqual = computed(() => sameMentions(aligned.value[0].mentions, aligned.value[1].mentions))
/** The ruling's tokens for the displayed page. Token splits in the ruling may shift the page's end to the right. */
const range = computed(() => {
  const addedTokenCount = aligned.value[1].tokens.length - draft.value!.annotation.tokens.length
  return { start: page.value.start, end: page.value.end + addedTokenCount }
})
/** A blind annotation, or one made to measure agreement, must not be influenced by the gold. */
const isConcealed = computed(
  () => preferences.blind || (preferences.order === 'second' && draft.value!.annotation.status !== 'done'),
)
</script>

<template>
  <section class="notice warning" aria-label="Ruling">
    <p>
      <strong>A ruling decides this sentence’s gold.</strong> Edits here change only your layer.
      <RouterLink :to="{ name: 'team', query: { state: 'settled', sentence: id } }">Open the ruling in Team</RouterLink>
    </p>
    <p v-if="isConcealed" class="small">Its spans are hidden, so that your annotation stays independent.</p>
    <template v-else>
      <p class="small">{{ isEqual ? 'The gold equals your version:' : 'The gold differs from your version:' }}</p>
      <SentenceView compact :tokens="aligned[1].tokens" :mentions="aligned[1].mentions" :range="range" />
    </template>
  </section>
</template>

<style scoped>
section {
  display: grid;
  flex: none;
  gap: var(--space-1);
}
.sentence-view {
  padding: var(--space-2) var(--space-3);
  border-radius: var(--radius);
  background: var(--surface);
  color: var(--text);
}
</style>
