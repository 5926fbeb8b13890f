<script setup lang="ts">
import type { Component } from 'vue'

defineProps<{ title: string; icon?: Component }>()
</script>

<template>
  <div class="empty-state">
    <span v-if="icon" class="icon"><component :is="icon" :size="22" /></span>
    <h2>{{ title }}</h2>
    <p class="muted"><slot /></p>
    <div v-if="$slots.actions" class="row"><slot name="actions" /></div>
  </div>
</template>

<style scoped>
.empty-state {
  display: grid;
  justify-items: center;
  gap: var(--space-2);
  max-width: 480px;
  margin: auto;
  padding: 56px var(--space-4);
  text-align: center;
}
.icon {
  display: grid;
  place-items: center;
  width: 48px;
  height: 48px;
  margin-bottom: var(--space-2);
  border-radius: var(--radius-large);
  background: var(--accent-soft);
  color: var(--accent-text);
}
.row {
  margin-top: var(--space-3);
}
</style>
