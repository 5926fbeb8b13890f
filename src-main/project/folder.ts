// What Handbox keeps in a project's folder, and the checks before it writes there.
import { existsSync } from 'node:fs'
import { access, constants, readdir, realpath } from 'node:fs/promises'
import { join, relative } from 'node:path'
import { isPartial, removeScratch } from '@main/files/atomic'
import { lock } from '@main/files/lock'
import { UserError } from '@shared/errors'

export const DATABASE_FILE = 'project.db'
export const BACKUPS_FOLDER = 'backups'
const LOCK_FILE = '.lock'

/** The names at the top under which Handbox writes and deletes without asking. */
const OWN = /^(project\.db.*|handbox\.json.*|\.lock|silver|models|topic|backups)$/

/** Two engines would build and train over each other, and neither's windows would hear of the other's edits. */
export function lockProject(folder: string): () => void {
  const reason = 'another Handbox has this project open. Use its window or link, or close it there first.'
  return lock(join(folder, LOCK_FILE), new UserError(reason, { file: folder }))
}

/** Refuses a project that cannot be written, or in which a link would lead the writing somewhere else. */
export async function checkFolder(folder: string): Promise<void> {
  const file = join(folder, DATABASE_FILE)
  if (!existsSync(file)) throw new UserError('this file is missing. Restore the project from a backup.', { file })
  // SQLite would open a read-only lock all the same, and lock nothing.
  for (const path of [folder, file, join(folder, LOCK_FILE)].filter(existsSync))
    await access(path, constants.W_OK).catch(() => {
      const reason = 'this is read-only. Change its permissions, or copy the project to another place.'
      throw new UserError(reason, { file: path })
    })
  for await (const { path, isLink } of ownEntries(folder))
    if (isLink) throw new UserError('this is a link, and Handbox writes here. Put a copy in its place.', { file: path })
}

/** For a file that the engine itself is to read: closing a file frees every lock that the process has on it. */
export async function checkNotLocked(folder: string, file: string): Promise<void> {
  const name = relative(folder, await realpath(file))
  if (name === LOCK_FILE || name.startsWith(DATABASE_FILE))
    throw new UserError("this is one of the project's own files. Choose another.", { file })
}

/** Deletes what killed work had half written. Call it only under the project's lock. */
export async function sweepFolder(folder: string): Promise<void> {
  for await (const { path } of ownEntries(folder)) if (isPartial(path)) await removeScratch(path)
}

async function* ownEntries(folder: string, isTop = true): AsyncGenerator<{ path: string; isLink: boolean }> {
  // A job may remove a folder meanwhile.
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    if (isTop && !OWN.test(entry.name)) continue
    const path = join(folder, entry.name)
    yield { path, isLink: entry.isSymbolicLink() }
    if (entry.isDirectory() && entry.name !== BACKUPS_FOLDER) yield* ownEntries(path, false)
  }
}
