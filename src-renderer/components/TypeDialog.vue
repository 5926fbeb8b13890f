<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import type { Choice } from '@shared/likely-types'
import { hierarchy } from '../shell/project'
import AppButton from './AppButton.vue'
import AppDialog from './AppDialog.vue'
import TypeChip from './TypeChip.vue'
import TypePicker from './TypePicker.vue'

const { current = [] } = defineProps<{ name: string; current?: string[]; likely?: Choice[] }>()
const emit = defineEmits<{ pick: [labels: string[]] }>()
const open = defineModel<boolean>('open', { required: true })
const edited = ref<string[]>()
const chosen = computed(() => edited.value ?? hierarchy.value.mostSpecific(current))
watch(open, () => (edited.value = undefined))

function pick(labels: string[], more = false) {
  edited.value = labels
  if (more || labels.length === 0) return
  open.value = false
  emit('pick', labels)
}
</script>

<template>
  <AppDialog v-model:open="open" :title="`What is “${name}”?`" @submit="pick(chosen)">
    <TypePicker autofocus :likely="likely" :current="chosen" @pick="pick" />
    <template #actions>
      <span class="row grow"><TypeChip v-for="label in chosen" :key="label" :label="label" /></span>
      <AppButton variant="primary" type="submit" :disabled="chosen.length === 0">Save</AppButton>
    </template>
  </AppDialog>
</template>
