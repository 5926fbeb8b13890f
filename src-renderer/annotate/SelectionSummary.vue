<script setup lang="ts">
import { computed } from 'vue'
import { isSuggested } from '@shared/draft'
import { surfaceOf } from '@shared/sentence'
import TypeChip from '../components/TypeChip.vue'
import { hierarchy } from '../shell/project'
import type { Editor } from './use-editor'

const { editor } = defineProps<{ editor: Editor }>()
const { tokens, span, mention } = editor

const SOURCES = { model: 'the model', hands: 'HAnDS', import: 'an import' }

const suggested = computed(() => mention.value !== undefined && isSuggested(mention.value))
const standing = computed(() => {
  const selected = mention.value
  if (!selected) return span.value ? 'Choose a type to make this a span.' : 'Press the full stop, or drag over words.'
  const sure = selected.confidence === undefined ? '' : `, ${Math.round(selected.confidence * 100)}% sure of the span`
  const origin = isSuggested(selected)
    ? `Suggested by ${SOURCES[selected.source]}${sure}`
    : selected.accepted
      ? `Accepted from ${SOURCES[selected.accepted]}`
      : 'Your span'
  return [origin, selected.link, selected.note].filter(Boolean).join(' · ')
})
</script>

<template>
  <div class="summary" role="status" aria-label="Selection">
    <strong dir="auto">{{ span ? surfaceOf(tokens, span) : 'Nothing selected' }}</strong>
    <div class="row types">
      <TypeChip
        v-for="label in hierarchy.mostSpecific(mention?.labels ?? [])"
        :key="label"
        :label="label"
        :suggested="suggested"
      />
      <span v-if="span && !mention?.labels.length" class="badge">no type</span>
    </div>
    <p class="muted small" :title="standing">{{ standing }}</p>
  </div>
</template>

<style scoped>
.summary {
  flex: none;
  height: 68px;
  padding: 0 2px;
  contain: strict;
}
.types {
  gap: var(--space-1);
  height: 25px;
}
strong {
  display: block;
  font-size: 15.5px;
}
strong,
p {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
</style>
