// A session is the time for which one engine has a project open. The database records the latest, so a copy shows in
// which session it was made and where the project then was.
import { randomUUID } from 'node:crypto'
import { isProjectWithId } from './manifest'
import { getProjectKey, type Project } from './project'
import { setting } from './settings'

interface Session {
  id: string
  directory: string
  /** The directories that the project was moved from. */
  formerDirectories: string[]
}

export const latestSession = setting<Session | null>('project.session', null)

/** Call it under the project's lock, before any other write. */
export async function startSession(project: Project): Promise<void> {
  const formerDirectories = await findFormerDirectories(project)
  project.settings.set(latestSession, { id: randomUUID(), directory: project.info.folder, formerDirectories })
  // A copy that lacks the write-ahead log must have the session too.
  project.db.checkpoint()
}

/** The keys under which a browser may hold edits, drafts and preferences for this project from before a move. */
export async function findFormerKeys(project: Project): Promise<string[]> {
  return (await findFormerDirectories(project)).map((directory) => getProjectKey(project.manifest.id, directory))
}

/** A directory that still holds the project is left out: this project is then a copy, and was not moved. */
async function findFormerDirectories({ settings, manifest }: Project): Promise<string[]> {
  const session = settings.get(latestSession)
  const directories = session ? [...new Set([...session.formerDirectories, session.directory])] : []
  const isOccupied = await Promise.all(directories.map((directory) => isProjectWithId(directory, manifest.id)))
  return directories.filter((_, index) => !isOccupied[index])
}
