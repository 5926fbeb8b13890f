<script setup lang="ts">
import { X } from '@lucide/vue'
import { useId, useTemplateRef, watchPostEffect } from 'vue'
import AppButton from './AppButton.vue'
import { useRepeatGuard } from './repeat-guard'

defineProps<{ title: string; wide?: boolean }>()
/** Enter in a field, or a button of type `submit`. */
const emit = defineEmits<{ submit: [] }>()
const open = defineModel<boolean>('open', { required: true })
const dialog = useTemplateRef('dialog')
const titleId = useId()

const guardAction = useRepeatGuard(() => open.value)
const submitForm = guardAction(() => emit('submit'))

watchPostEffect(() => (open.value ? dialog.value?.showModal() : dialog.value?.close()))
</script>

<template>
  <dialog ref="dialog" :class="{ wide }" :aria-labelledby="titleId" @close="open = $el.open" @keydown.stop>
    <form v-if="open" @submit.prevent.stop="submitForm">
      <h2 :id="titleId">{{ title }}</h2>
      <div class="body stack"><slot /></div>
      <footer v-if="$slots.actions" class="row"><slot name="actions" /></footer>
      <AppButton class="close" variant="ghost" small :icon="X" label="Close" @click="open = false" />
    </form>
  </dialog>
</template>

<style scoped>
dialog {
  width: 480px;
  margin: auto;
  padding: 0;
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
  background: var(--surface);
  color: var(--text);
  box-shadow: var(--shadow-large);
}
dialog.wide {
  width: 760px;
}
dialog::backdrop {
  background: rgb(12 14 24 / 45%);
}
form {
  display: flex;
  flex-direction: column;
  max-height: 85vh;
}
h2 {
  padding: 20px 52px var(--space-3) 20px;
}
.body {
  padding: var(--space-1) 20px 20px;
  overflow: auto;
  /* It takes the focus when it scrolls and holds no control. */
  outline: none;
}
footer {
  justify-content: end;
  padding: var(--space-3) 20px;
  border-top: 1px solid var(--border);
  background: var(--bg);
}
.close {
  position: absolute;
  top: 18px;
  right: 16px;
}
</style>
