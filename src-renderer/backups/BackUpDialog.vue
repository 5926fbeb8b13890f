<script setup lang="ts">
import { useLocalStorage, whenever } from '@vueuse/core'
import { ref } from 'vue'
import { backupsApi } from '@shared/api/backups'
import { pathsApi } from '@shared/api/paths'
import AppButton from '../components/AppButton.vue'
import AppDialog from '../components/AppDialog.vue'
import JobProgress from '../components/JobProgress.vue'
import PathChooser from '../components/PathChooser.vue'
import { useAction } from '../components/use-action'
import { call } from '../shell/engine'
import { delivered } from '../store/outbox'
import { backingUp, restoring } from './dialogs'

const { defaultParent } = defineProps<{ defaultParent: string }>()
const lastParent = useLocalStorage('handbox.backups', '', { writeDefaults: false })
const parent = ref('')
const hint = ref('')
const made = ref<string | null>(null)
const { run, busy, error } = useAction(async () => {
  made.value = null
  await delivered()
  made.value = await call(backupsApi.make, { parent: parent.value })
  lastParent.value = parent.value
})

whenever(backingUp, async () => {
  made.value = null
  parent.value = ''
  // A backup into a directory that is gone would recreate a moved project, or fill the mount point of an unplugged disk.
  const directory = lastParent.value && (await call(pathsApi.findDirectory, { path: lastParent.value }))
  parent.value ||= directory || defaultParent
  hint.value =
    directory === null
      ? `The last backup went to ${lastParent.value}, which is not there now.`
      : 'Another disk is safest.'
})

function restoreInstead() {
  backingUp.value = false
  restoring.value = true
}
</script>

<template>
  <AppDialog v-model:open="backingUp" title="Back up this project" @submit="run">
    <p class="muted">Copies the annotations, history, types, silver data and models into a new, dated folder.</p>
    <PathChooser v-model="parent" label="Keep the backup in" kind="folder" :hint="hint" />
    <JobProgress name="backup" />
    <p v-if="error" class="notice error" role="alert">{{ error }}</p>
    <p v-if="made" class="notice" role="status">Backed up to {{ made }}</p>
    <template #actions>
      <AppButton variant="ghost" :disabled="busy" @click="restoreInstead">Restore a backup…</AppButton>
      <AppButton variant="primary" type="submit" :busy="busy" :disabled="!parent">Back up</AppButton>
    </template>
  </AppDialog>
</template>
