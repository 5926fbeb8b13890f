<script setup lang="ts">
import { typeName } from '@shared/hierarchy'
import { typeHue } from './type-hue'

/** `full` shows the whole path; `suggested` marks a type that no person has accepted. */
defineProps<{ label: string; full?: boolean; suggested?: boolean }>()
</script>

<template>
  <span :class="['type-chip', 'typed', { suggested }]" :style="{ '--hue': typeHue(label) }" :title="label">
    {{ full ? label : typeName(label) }}<slot />
  </span>
</template>

<style scoped>
.type-chip {
  display: inline-flex;
  align-items: center;
  gap: var(--space-1);
  padding: 0 7px;
  border: 1px solid transparent;
  border-radius: 5px;
  background: var(--type-soft);
  color: var(--type-text);
  font-size: var(--text-small);
  font-weight: 500;
  line-height: 19px;
  white-space: nowrap;
}
.suggested {
  border: 1px dashed var(--type-line);
  background: none;
}
</style>
