<script setup lang="ts">
import { computedAsync } from '@vueuse/core'
import { annotateApi } from '@shared/api/annotate'
import { call } from '../shell/engine'

const { id } = defineProps<{ id: number }>()
const paragraph = computedAsync(() => call(annotateApi.paragraph, { id }).catch(() => []), [])
</script>

<template>
  <section class="card" aria-label="Paragraph">
    <h3>Paragraph</h3>
    <p v-if="paragraph.length === 1" class="muted">The project holds no other sentence of this paragraph.</p>
    <p v-else dir="auto">
      <span v-for="sentence in paragraph" :key="sentence.id" :class="{ muted: sentence.id !== id }">
        {{ (sentence.text ?? sentence.tokens.join(' ')) + ' ' }}
      </span>
    </p>
  </section>
</template>

<style scoped>
p {
  margin-top: var(--space-2);
  line-height: 1.65;
  overflow-wrap: anywhere;
}
</style>
