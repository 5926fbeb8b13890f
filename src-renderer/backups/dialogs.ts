import { ref } from 'vue'
import { backupAsked } from '@shared/api/backups'
import { toast } from '../components/toast'
import { onEvent } from '../shell/engine'
import { project } from '../shell/project'

export const backingUp = ref(false)
export const restoring = ref(false)
export const backupToRestore = ref('')

export function offerRestore(backup: string): void {
  backupToRestore.value = backup
  restoring.value = true
}

onEvent(backupAsked, (action) => {
  if (action === 'back-up' && !project.value) return toast('Open a project first, to back it up.', { tone: 'error' })
  backingUp.value = action === 'back-up'
  restoring.value = action === 'restore'
})
