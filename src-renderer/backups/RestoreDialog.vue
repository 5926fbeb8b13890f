<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { backupsApi, RECOVERY_ADVICE } from '@shared/api/backups'
import AppButton from '../components/AppButton.vue'
import AppDialog from '../components/AppDialog.vue'
import PathChooser from '../components/PathChooser.vue'
import { useAction } from '../components/use-action'
import { call } from '../shell/engine'
import { backupToRestore, restoring } from './dialogs'

const { defaultParent } = defineProps<{ defaultParent: string }>()
const parent = ref(defaultParent)
const { run, busy, error } = useAction((skipFaulty: boolean) =>
  call(backupsApi.restore, { backup: backupToRestore.value, parent: parent.value, skipFaulty }),
)
const isDamaged = computed(() => error.value.endsWith(RECOVERY_ADVICE))
// The offer to skip faulty files applies only to the backup whose faults are listed.
watch(backupToRestore, () => (error.value = ''))
</script>

<template>
  <AppDialog v-model:open="restoring" title="Restore a backup" @submit="run(false)">
    <p class="muted">
      The backup is verified and becomes a new project, which then opens. No other project is changed.
    </p>
    <PathChooser v-model="backupToRestore" label="Backup folder" kind="folder" :disabled="busy" />
    <PathChooser v-model="parent" label="Put the project in" kind="folder" />
    <p v-if="error" class="notice error" role="alert">{{ error }}</p>
    <p v-if="isDamaged" class="muted small">
      “Restore what is intact” leaves out these files, and sets aside any build or model that needs one. Of a damaged
      project.db, it keeps the annotations, types and decisions that can still be read.
    </p>
    <template #actions>
      <AppButton v-if="isDamaged" @click="run(true)">Restore what is intact</AppButton>
      <AppButton @click="restoring = false">Cancel</AppButton>
      <AppButton variant="primary" type="submit" :busy="busy" :disabled="!backupToRestore || !parent"
        >Restore</AppButton
      >
    </template>
  </AppDialog>
</template>

<style scoped>
.error {
  white-space: pre-line;
  overflow-wrap: anywhere;
}
</style>
