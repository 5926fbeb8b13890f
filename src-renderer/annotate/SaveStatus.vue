<script setup lang="ts">
import { Check, CloudOff, LoaderCircle, TriangleAlert } from '@lucide/vue'
import { computed } from 'vue'
import { browserFailure, clashes, engineFailure, volatile, waiting } from '../store/outbox'

const state = computed(() => {
  if (clashes.value.length > 0) return { icon: TriangleAlert, text: 'Not applied', tone: 'error' }
  if (volatile.size > 0 && browserFailure.value && engineFailure.value) {
    return { icon: TriangleAlert, text: 'Not saved', tone: 'error' }
  }
  if (volatile.size > 0) return { icon: LoaderCircle, text: 'Saving' }
  if (engineFailure.value && waiting.value.length > 0) {
    return { icon: CloudOff, text: `Saved in this browser (${waiting.value.length})`, tone: 'warning' }
  }
  return { icon: Check, text: 'Saved' }
})
</script>

<template>
  <!-- Silent, or it would speak twice for every key. Failures are alerts of their own. -->
  <span :class="['save-status', 'badge', state.tone]" role="status" aria-label="Saving" aria-live="off">
    <component :is="state.icon" :size="13" />{{ state.text }}
  </span>
</template>

<style scoped>
.save-status {
  display: inline-flex;
  align-items: center;
  gap: var(--space-1);
  min-width: 74px;
}
</style>
