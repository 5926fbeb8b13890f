<script setup lang="ts">
import { ArchiveRestore } from '@lucide/vue'
import { useLocalStorage } from '@vueuse/core'
import { computed } from 'vue'
import type { RecoveryNotice } from '@shared/api/project'
import { offerRestore } from '../backups/dialogs'
import AppButton from '../components/AppButton.vue'

const { notices } = defineProps<{ notices: RecoveryNotice[] }>()
const dismissedBackups = useLocalStorage<string[]>('handbox.dismissedRecoveries', [], { writeDefaults: false })
const visibleNotices = computed(() => notices.filter(({ backup }) => !dismissedBackups.value.includes(backup)))
</script>

<template>
  <p v-for="{ kind, backup } in visibleNotices" :key="backup" class="banner row" role="status">
    <ArchiveRestore :size="16" />
    <span v-if="kind === 'merged'" class="grow">
      This copy of the project lacked your latest work, which has now been added. Its state before that is in the backup
      {{ backup }}.
    </span>
    <template v-else>
      <span class="grow">
        Another copy of this project was moved, deleted or replaced while it was open. Its work differs from this one's,
        and is in the backup {{ backup }}.
      </span>
      <AppButton small @click="offerRestore(backup)">Restore that backup…</AppButton>
    </template>
    <AppButton small @click="dismissedBackups.push(backup)">Dismiss</AppButton>
  </p>
</template>
