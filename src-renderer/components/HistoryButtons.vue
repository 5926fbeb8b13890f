<script setup lang="ts">
import { Redo2, Undo2 } from '@lucide/vue'
import { useEventListener } from '@vueuse/core'
import { ref } from 'vue'
import { historyApi, type HistoryState, type MovedStep } from '@shared/api/history'
import { call } from '../shell/engine'
import { delivered } from '../store/outbox'
import { annotator } from '../store/preferences'
import AppButton from './AppButton.vue'
import { showError, toast } from './toast'

type Direction = keyof HistoryState

/** `beforeMove` resolves once the screen's own pending changes are in the history. */
const { beforeMove } = defineProps<{ beforeMove?: () => Promise<unknown> }>()
const emit = defineEmits<{ moved: [step: MovedStep] }>()
const next = ref<HistoryState>({})
let queue = Promise.resolve()

/** Any screen or window may add a step, so the labels are asked for when they are about to be read. */
async function look() {
  next.value = await call(historyApi.state, { annotator: annotator.value }).catch(() => ({}))
}

function move(direction: Direction) {
  queue = queue
    .then(async () => {
      await delivered()
      await beforeMove?.()
      const step = await call(historyApi[direction], { annotator: annotator.value })
      if (!step) return toast(`Nothing to ${direction}.`)
      toast(`${direction === 'undo' ? 'Undone' : 'Redone'}: ${step.label}`)
      emit('moved', step)
      void look()
    })
    .catch(showError)
}

/** A field keeps its own undo, except a search box that is empty. */
function isTyping(target: EventTarget | null): boolean {
  if (target instanceof HTMLTextAreaElement) return true
  if (!(target instanceof HTMLInputElement) || target.type === 'checkbox' || target.type === 'radio') return false
  return target.value !== '' || (target.type !== 'search' && target.role !== 'combobox')
}

useEventListener('keydown', (event) => {
  const key = event.key.toLowerCase()
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !['z', 'y'].includes(key) || isTyping(event.target)) return
  event.preventDefault()
  move(key === 'y' || event.shiftKey ? 'redo' : 'undo')
})
</script>

<template>
  <div class="history" role="group" aria-label="History" @pointerenter="look" @focusin="look" @mousedown.prevent>
    <AppButton
      variant="ghost"
      :icon="Undo2"
      label="Undo"
      :title="`Undo${next.undo ? `: ${next.undo}` : ''} (Ctrl+Z)`"
      @click="move('undo')"
    />
    <AppButton
      variant="ghost"
      :icon="Redo2"
      label="Redo"
      :title="`Redo${next.redo ? `: ${next.redo}` : ''} (Ctrl+Shift+Z)`"
      @click="move('redo')"
    />
  </div>
</template>

<style scoped>
.history {
  display: flex;
}
</style>
