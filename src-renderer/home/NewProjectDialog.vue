<script setup lang="ts">
import { ref } from 'vue'
import { projectApi } from '@shared/api/project'
import AppButton from '../components/AppButton.vue'
import AppDialog from '../components/AppDialog.vue'
import PathChooser from '../components/PathChooser.vue'
import { useAction } from '../components/use-action'
import { call } from '../shell/engine'

const { defaultParent } = defineProps<{ defaultParent: string }>()
const open = defineModel<boolean>('open', { required: true })
const name = ref('')
const parent = ref(defaultParent)
const { run, busy, error } = useAction(() => call(projectApi.create, { parent: parent.value, name: name.value }))
</script>

<template>
  <AppDialog v-model:open="open" title="New project" @submit="run">
    <label class="field">Name <input v-model.trim="name" required maxlength="100" autofocus /></label>
    <PathChooser v-model="parent" label="Location" kind="folder" hint="The project is a folder of that name in here." />
    <p v-if="error" class="notice error" role="alert">{{ error }}</p>
    <template #actions>
      <AppButton @click="open = false">Cancel</AppButton>
      <AppButton variant="primary" type="submit" :busy="busy" :disabled="!name || !parent">Create</AppButton>
    </template>
  </AppDialog>
</template>
