<script setup lang="ts">
import { ref } from 'vue'
import AppButton from '../components/AppButton.vue'
import AppDialog from '../components/AppDialog.vue'
import TypePicker from '../components/TypePicker.vue'

/** A button that asks for one type. */
defineProps<{ title: string }>()
const emit = defineEmits<{ pick: [label: string] }>()
const open = ref(false)

function pick([label]: string[]) {
  open.value = false
  emit('pick', label!)
}
</script>

<template>
  <AppButton :title="title" @click="open = true"><slot /></AppButton>
  <AppDialog v-model:open="open" :title="title"><TypePicker autofocus single @pick="pick" /></AppDialog>
</template>
