<script setup lang="ts">
import { ref } from 'vue'
import { projectApi } from '@shared/api/project'
import AppButton from '../components/AppButton.vue'
import AppDialog from '../components/AppDialog.vue'
import PathChooser from '../components/PathChooser.vue'
import { useAction } from '../components/use-action'
import { call } from '../shell/engine'

const open = defineModel<boolean>('open', { required: true })
const { initialDirectory = '' } = defineProps<{ initialDirectory?: string }>()
const folder = ref(initialDirectory)
const { run, busy, error } = useAction(() => call(projectApi.open, { folder: folder.value }))
</script>

<template>
  <AppDialog v-model:open="open" title="Open a project" @submit="run">
    <PathChooser v-model="folder" label="Project folder" kind="folder" hint="The folder that holds handbox.json." />
    <p v-if="error" class="notice error" role="alert">{{ error }}</p>
    <template #actions>
      <AppButton @click="open = false">Cancel</AppButton>
      <AppButton variant="primary" type="submit" :busy="busy" :disabled="!folder">Open</AppButton>
    </template>
  </AppDialog>
</template>
