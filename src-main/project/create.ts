import { randomUUID } from 'node:crypto'
import { mkdir, readdir, rm } from 'node:fs/promises'
import { basename, join, resolve } from 'node:path'
import { loadHierarchy } from '@main/formats/hierarchy'
import { UserError } from '@shared/errors'
import { Database } from './database'
import { DATABASE_FILE, lockProject } from './folder'
import { isHalfMade, withNewManifest } from './manifest'
import { PROJECT_FORMAT } from './migrations'
import { schema } from './schema'
import { storeHierarchy } from './type-store'

const DATABASE_FILES = ['', '-wal', '-shm', '-journal'].map((ending) => DATABASE_FILE + ending)

/** Writes a new project, with the 118 types. After a failure or a kill, the same folder can be tried again. */
export async function createProjectFiles(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true })
  // Before the lock, which would leave a file among the user's; and under it, as another Handbox may have come first.
  await checkVacant(folder)
  const unlock = lockProject(folder)
  try {
    await checkVacant(folder)
    for (const name of DATABASE_FILES) await rm(join(folder, name), { force: true })
    const manifest = { format: PROJECT_FORMAT, id: randomUUID(), name: basename(resolve(folder)) }
    await withNewManifest(folder, manifest, () => createDatabase(join(folder, DATABASE_FILE)))
  } finally {
    unlock()
  }
}

async function checkVacant(folder: string): Promise<void> {
  const leftOver = isHalfMade(folder) ? DATABASE_FILES : []
  if ((await readdir(folder)).some((name) => !name.startsWith('.') && !leftOver.includes(name)))
    throw new UserError('this folder already holds files. Choose a new name or an empty folder.', { file: folder })
}

export async function createDatabase(file: string): Promise<void> {
  const types = await loadHierarchy('figer')
  const db = new Database(file)
  try {
    db.transaction(() => {
      db.exec(schema.join(';\n'))
      db.format = PROJECT_FORMAT
      storeHierarchy(db, types)
    })
  } finally {
    db.close()
  }
}
