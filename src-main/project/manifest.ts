import { existsSync } from 'node:fs'
import { rename } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { writeFileAtomic } from '@main/files/atomic'
import { readText } from '@main/files/lines'
import { UserError } from '@shared/errors'
import { parseSchema } from '@shared/schema-errors'
import { DAMAGED } from './database'
import { PROJECT_FORMAT } from './migrations'

export const MANIFEST_FILE = 'handbox.json'
/** The manifest while its project is being made. One rename ends that, so no project ever counts as half made. */
const DRAFT = '.handbox-draft.json'

const versioned = z.object({ format: z.int().positive() })
const fileChecksum = z.object({ size: z.int(), sha256: z.string() })
export type FileChecksum = z.infer<typeof fileChecksum>
const manifest = versioned.extend({
  id: z.string(),
  name: z.string(),
  backedUp: z.string().optional(),
  /** Every other file of a backup. Older backups lack the list. */
  files: z.array(fileChecksum.extend({ path: z.string() })).optional(),
})
export type Manifest = z.infer<typeof manifest>

export function isProject(folder: string): boolean {
  return existsSync(join(folder, MANIFEST_FILE))
}

export async function isProjectWithId(directory: string, id: string): Promise<boolean> {
  return (await readManifest(directory).catch(() => undefined))?.id === id
}

/** Whether the making of a project was begun here and never finished. */
export function isHalfMade(folder: string): boolean {
  return existsSync(join(folder, DRAFT)) && !isProject(folder)
}

export async function writeManifest(folder: string, content: Manifest, name = MANIFEST_FILE): Promise<void> {
  await writeFileAtomic(join(folder, name), JSON.stringify(content, null, 2) + '\n')
}

/** The folder counts as half made while `fill` runs, and as a project once it has succeeded. */
export async function withNewManifest(folder: string, content: Manifest, fill: () => Promise<void>): Promise<void> {
  await writeManifest(folder, content, DRAFT)
  await fill()
  await rename(join(folder, DRAFT), join(folder, MANIFEST_FILE))
}

/** The version stands outside the database, so that a newer project is refused without SQLite touching it. */
export async function readManifest(folder: string): Promise<Manifest> {
  if (!isProject(folder)) {
    throw new UserError(`this is not a Handbox project. Choose a folder that holds ${MANIFEST_FILE}.`, { file: folder })
  }
  const file = join(folder, MANIFEST_FILE)
  const text = await readText(file)
  const createError = (problem: string) => new UserError(`${DAMAGED} The fault: ${problem}`, { file })
  let content: unknown
  try {
    content = JSON.parse(text)
  } catch {
    throw createError('it is not valid JSON.')
  }
  const { format } = parseSchema(versioned, content, 'the file', createError)
  if (format <= PROJECT_FORMAT) return parseSchema(manifest, content, 'the file', createError)
  throw newerProject(folder)
}

export function newerProject(folder: string): UserError {
  return new UserError('a newer Handbox made this project. Update Handbox to open it.', { file: folder })
}
