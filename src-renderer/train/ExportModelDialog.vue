<script setup lang="ts">
import { ref } from 'vue'
import { trainApi } from '@shared/api/train'
import AppButton from '../components/AppButton.vue'
import AppDialog from '../components/AppDialog.vue'
import JobProgress from '../components/JobProgress.vue'
import PathChooser from '../components/PathChooser.vue'
import { useAction } from '../components/use-action'
import { call } from '../shell/engine'

const { id } = defineProps<{ id: number }>()
defineEmits<{ close: [] }>()
const parent = ref('')
const made = ref<string | null>(null)
const { run, busy, error } = useAction(async () => {
  made.value = null
  made.value = await call(trainApi.exportOnnx, { run: id, parent: parent.value })
})
</script>

<template>
  <AppDialog open :title="`Export model ${id} as ONNX`" @update:open="$emit('close')" @submit="run">
    <p class="muted">Writes a folder that runs in plain ONNX Runtime, with the tokenizer and the labels.</p>
    <PathChooser v-model="parent" label="Save in" kind="folder" />
    <JobProgress name="export-model" />
    <p v-if="error" class="notice error" role="alert">{{ error }}</p>
    <p v-if="made" class="notice" role="status">Exported to {{ made }}</p>
    <template #actions>
      <AppButton variant="primary" type="submit" :busy="busy" :disabled="!parent">Export</AppButton>
    </template>
  </AppDialog>
</template>
