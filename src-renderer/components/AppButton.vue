<script setup lang="ts">
import { LoaderCircle } from '@lucide/vue'
import type { Component } from 'vue'

const { variant = 'plain', type = 'button' } = defineProps<{
  variant?: 'plain' | 'primary' | 'ghost' | 'danger'
  type?: 'button' | 'submit'
  icon?: Component
  /** The name of a button that shows only an icon. */
  label?: string
  small?: boolean
  busy?: boolean
  disabled?: boolean
}>()
</script>

<template>
  <button
    :type="type"
    :class="['button', variant, { small, square: !$slots.default }]"
    :disabled="disabled || busy"
    :aria-label="label"
    :title="label"
  >
    <LoaderCircle v-if="busy" :size="16" class="spin" />
    <component :is="icon" v-else-if="icon" :size="small ? 14 : 16" />
    <slot />
  </button>
</template>

<style scoped>
.button {
  --height: var(--control-height);
  display: inline-flex;
  flex: none;
  align-items: center;
  justify-content: center;
  gap: 7px;
  height: var(--height);
  padding: 0 12px;
  border: 1px solid transparent;
  border-radius: var(--radius);
  background: none;
  font-weight: 500;
  white-space: nowrap;
}
.small {
  --height: 26px;
  gap: 5px;
  padding: 0 8px;
  font-size: var(--text-small);
}
.square {
  width: var(--height);
  padding: 0;
}
.plain,
.danger {
  border-color: var(--border-strong);
  background: var(--surface);
  box-shadow: var(--shadow);
}
.plain:enabled:hover {
  background: var(--sunken);
}
.primary {
  background: var(--accent);
  color: var(--on-accent);
  box-shadow: var(--shadow);
}
.primary :deep(kbd) {
  border-color: transparent;
  background: rgb(255 255 255 / 18%);
  color: inherit;
}
.primary:enabled:hover {
  background: color-mix(in oklab, var(--accent), black 12%);
}
.ghost {
  color: var(--text-muted);
}
.ghost:enabled:hover:not([aria-pressed='true']) {
  background: var(--hover);
  color: var(--text);
}
.danger {
  color: var(--danger);
}
.danger:enabled:hover {
  background: var(--danger-soft);
}
.button[aria-pressed='true'] {
  background: var(--accent-soft);
  color: var(--accent-text);
}
.button:disabled {
  opacity: 0.5;
}
.spin {
  animation: spin 1s linear infinite;
}
@keyframes spin {
  to {
    rotate: 1turn;
  }
}
</style>
