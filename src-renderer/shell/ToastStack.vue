<script setup lang="ts">
import { CircleAlert, CircleCheck, X } from '@lucide/vue'
import { useTemplateRef, watch } from 'vue'
import AppButton from '../components/AppButton.vue'
import { dismiss, type Toast, toasts } from '../components/toast'

const stack = useTemplateRef('stack')

// Showing the popover again lifts it above any dialog that has opened since.
watch(toasts, () => {
  stack.value?.togglePopover(false)
  stack.value?.togglePopover(toasts.value.length > 0)
})

function act(toast: Toast) {
  dismiss(toast)
  return toast.action?.run()
}
</script>

<template>
  <div ref="stack" class="stack-of-toasts" popover="manual">
    <div
      v-for="toast in toasts"
      :key="toast.id"
      :class="['toast', toast.tone]"
      :role="toast.tone === 'error' ? 'alert' : 'status'"
    >
      <component :is="toast.tone ? CircleAlert : CircleCheck" :size="18" class="icon" />
      <p>{{ toast.message }}</p>
      <AppButton v-if="toast.action" small @click="act(toast)">{{ toast.action.label }}</AppButton>
      <AppButton small variant="ghost" :icon="X" label="Dismiss" @click="dismiss(toast)" />
    </div>
  </div>
</template>

<style scoped>
.stack-of-toasts {
  /* Over the side bar, above its buttons, because Review and Annotate have their actions at the bottom right. */
  inset: auto auto 56px var(--space-4);
  width: min(400px, 90vw);
  padding: 0;
  overflow: visible;
  border: 0;
  background: none;
  color: inherit;
}
.toast {
  display: flex;
  align-items: center;
  gap: 10px;
  margin-top: var(--space-2);
  padding: 10px 10px 10px 14px;
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
  background: var(--surface);
  box-shadow: var(--shadow-large);
}
p {
  flex: 1;
  overflow-wrap: anywhere;
}
.icon {
  color: var(--success);
}
.warning .icon {
  color: var(--warning);
}
.error .icon {
  color: var(--danger);
}
</style>
