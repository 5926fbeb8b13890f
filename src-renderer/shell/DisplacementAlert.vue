<script setup lang="ts">
import { FolderX } from '@lucide/vue'
import { ref } from 'vue'
import type { Displacement } from '@shared/api/project'
import { counted } from '@shared/words'
import { offerRestore } from '../backups/dialogs'
import AppButton from '../components/AppButton.vue'
import OpenProjectDialog from '../home/OpenProjectDialog.vue'
import { waiting } from '../store/outbox'

defineProps<{ displacement: Displacement }>()
const isOpening = ref(false)
</script>

<template>
  <div class="banner error row" role="alert">
    <FolderX :size="16" />
    <div class="grow">
      <p>
        <strong>{{ displacement.message }}</strong> Open the project where it is now to go on.
        <template v-if="waiting.length">This browser keeps {{ counted(waiting.length, 'edit') }} until then.</template>
      </p>
      <p v-if="displacement.recoveryBackup" class="small">
        All annotations, types and decisions up to that moment are also in the backup {{ displacement.recoveryBackup }}.
      </p>
      <p v-else class="small">No recovery backup could be saved. {{ displacement.recoveryFailure }}</p>
    </div>
    <AppButton v-if="displacement.recoveryBackup" small @click="offerRestore(displacement.recoveryBackup)">
      Restore that backup…
    </AppButton>
    <AppButton small variant="primary" @click="isOpening = true">Open the project…</AppButton>
  </div>
  <OpenProjectDialog v-model:open="isOpening" :initial-directory="displacement.folder" />
</template>
