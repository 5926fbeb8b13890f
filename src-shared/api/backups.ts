import { z } from 'zod'
import { endpoint, engineEvent, path } from './contract'

/** Ends the refusal of a damaged backup. */
export const RECOVERY_ADVICE = 'Choose another backup, or restore what is intact.'

export const backupsApi = {
  /** Runs as the job `backup`, and answers with the new folder: with nothing if it failed or was cancelled. */
  make: endpoint('backups.make', z.object({ parent: path })).returns<string | null>(),
  /** Makes a new project in `parent` from the backup, and opens it. Without `skipFaulty`, a damaged one is refused. */
  restore: endpoint(
    'backups.restore',
    z.object({ backup: path, parent: path, skipFaulty: z.boolean().optional() }),
  ).returns(),
}

/** From the desktop's menu; the window answers with a dialog. */
export const backupAsked = engineEvent<'back-up' | 'restore'>('backups.asked')
