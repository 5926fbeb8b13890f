import { backUp } from '@main/project/backups'
import { Project } from '@main/project/project'
import type { Watcher } from '@shared/progress'

export default async function backUpProject({ folder, parent }: { folder: string; parent: string }, watcher: Watcher) {
  watcher.onProgress?.({ stage: 'Copying the project' })
  const { db, manifest } = await Project.open(folder)
  return backUp(folder, db, manifest, parent, watcher.signal)
}
