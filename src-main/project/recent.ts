import { readFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import envPaths from 'env-paths'
import { z } from 'zod'
import { writeFileAtomic } from '@main/files/atomic'
import { isProject } from './manifest'

const KEPT = 8
const recentList = z.array(z.object({ name: z.string(), folder: z.string() }))
type RecentProject = z.infer<typeof recentList>[number]

/** A file of this user's that belongs to no project. */
export function userFile(name: string): string {
  return join(process.env.HANDBOX_HOME ?? envPaths('handbox', { suffix: '' }).config, name)
}

export function defaultProjectParent(): string {
  return process.env.HANDBOX_HOME ?? join(homedir(), 'Handbox')
}

/** The latest first, without those that have been moved or deleted. */
export async function recentProjects(): Promise<RecentProject[]> {
  try {
    const listed = recentList.parse(JSON.parse(await readFile(userFile('recent.json'), 'utf8')))
    return listed.filter(({ folder }) => isProject(folder))
  } catch {
    return []
  }
}

export async function rememberProject({ name, folder }: RecentProject): Promise<void> {
  const others = (await recentProjects()).filter((recent) => recent.folder !== folder)
  const listed = JSON.stringify([{ name, folder }, ...others].slice(0, KEPT))
  // A read-only home folder, usual on clusters, must not keep a project from opening.
  await writeFileAtomic(userFile('recent.json'), listed).catch(() => {})
}
