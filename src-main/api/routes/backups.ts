import { userPath } from '@main/files/user-path'
import { Project } from '@main/project/project'
import { restore } from '@main/project/restore'
import { backupsApi } from '@shared/api/backups'
import { route } from '../route'

export const backupRoutes = [
  route(backupsApi.make, async ({ parent }, { project, jobs }) => {
    // Their files change under a copy.
    jobs.assertIdle()
    let made: string | null = null
    const input = { folder: project.info.folder, parent: userPath(parent) }
    await jobs.start('backup', input, { title: 'Backing up', onDone: (folder) => void (made = folder) })
    return made
  }),
  route(backupsApi.restore, ({ backup, parent, skipFaulty }, engine) =>
    engine.switchTo(async (events) =>
      Project.open(await restore(userPath(backup), userPath(parent), skipFaulty), events),
    ),
  ),
]
