// A backup is a copy of the project's folder that cannot be opened, so it stays as it was made.
import { mkdir, realpath, rename } from 'node:fs/promises'
import { join } from 'node:path'
import { withPartial } from '@main/files/atomic'
import { isInside } from '@main/files/confine'
import { createDirectory } from '@main/files/directories'
import { freePath } from '@main/files/output'
import { UserError } from '@shared/errors'
import { computeChecksum, copyContent } from './backup-files'
import type { Database } from './database'
import { BACKUPS_FOLDER, DATABASE_FILE } from './folder'
import { type FileChecksum, type Manifest, writeManifest } from './manifest'

/** Makes a new folder in `parent`, whole or not at all, and returns its path. Edits may go on meanwhile. */
export async function backUp(folder: string, db: Database, manifest: Manifest, parent: string, signal?: AbortSignal) {
  await checkCopyDestination(folder, parent)
  return writeBackup(db, manifest, parent, (backup) => copyContent(folder, backup, { signal }), signal)
}

/** The same without the build, the models and other files. It needs only the open connection. */
export function backUpDatabase(db: Database, manifest: Manifest, parent: string): Promise<string> {
  return writeBackup(db, manifest, parent, async () => [])
}

function writeBackup(
  db: Database,
  manifest: Manifest,
  parent: string,
  copyFiles: (backup: string) => Promise<string[]>,
  signal?: AbortSignal,
): Promise<string> {
  const now = new Date()
  // Swedish dates sort as they should.
  return writeNewDirectory(parent, `${manifest.name} backup ${now.toLocaleString('sv')}`, async (backup) => {
    db.copyTo(join(backup, DATABASE_FILE))
    const files: (FileChecksum & { path: string })[] = []
    for (const path of [DATABASE_FILE, ...(await copyFiles(backup))])
      files.push({ path, ...(await computeChecksum(join(backup, path), signal)) })
    await writeManifest(backup, { ...manifest, backedUp: now.toISOString(), files })
  })
}

export async function checkCopyDestination(source: string, parent: string): Promise<void> {
  createDirectory(parent)
  const [from, into] = await Promise.all([realpath(source), realpath(parent)])
  if (isInside(from, into) && !isInside(join(from, BACKUPS_FOLDER), into))
    throw new UserError('this lies inside the folder that is to be copied. Choose another place.', { file: parent })
}

/** The directory appears in `parent`, under `name` or the next free name, only once `fill` has succeeded. */
export async function writeNewDirectory(parent: string, name: string, fill: (directory: string) => Promise<void>) {
  // The name comes from a file, so it may be anything.
  const path = freePath(parent, name.replace(/[<>:"/\\|?*\p{Cc}]/gu, '.').replace(/^\.+/, ''))
  await withPartial(path, async (partial) => {
    await mkdir(partial)
    await fill(partial)
    await rename(partial, path)
  })
  return path
}
