<script setup lang="ts">
import { ref, watch } from 'vue'
import AppButton from '../components/AppButton.vue'
import AppDialog from '../components/AppDialog.vue'
import type { SplitRequest } from './split-requests'

const request = defineModel<SplitRequest>()
const at = ref(1)
watch(request, () => (at.value = request.value?.at ?? 1))

function split() {
  request.value?.split(at.value)
  request.value = undefined
}
</script>

<template>
  <AppDialog
    :open="!!request"
    :title="request?.title ?? ''"
    @update:open="$event || (request = undefined)"
    @submit="split"
  >
    <div v-if="request" class="pieces" role="radiogroup" aria-label="Where to split" dir="auto">
      <template v-for="(piece, index) in request.pieces" :key="index">
        <input
          v-if="index > 0"
          v-model="at"
          type="radio"
          name="split"
          :value="index"
          :autofocus="index === at"
          :aria-label="`Between ${request.pieces[index - 1]} and ${piece}`"
        />
        <span>{{ piece }}</span>
      </template>
    </div>
    <p class="muted small">Move the line with <kbd>←</kbd> and <kbd>→</kbd>, then press <kbd>Enter</kbd>.</p>
    <template #actions><AppButton type="submit" variant="primary">Split</AppButton></template>
  </AppDialog>
</template>

<style scoped>
.pieces {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: center;
  font-size: 24px;
}
input {
  width: 13px;
  height: 40px;
  outline: none;
  background: linear-gradient(var(--border) 0 0) center / 1px 50% no-repeat;
  cursor: pointer;
  appearance: none;
}
input:checked {
  background: linear-gradient(var(--accent) 0 0) center / 3px 100% no-repeat;
}
</style>
