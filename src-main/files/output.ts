import { existsSync } from 'node:fs'
import { readdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { UserError } from '@shared/errors'
import { type FileContent, withPartial, writeFileAtomic } from './atomic'
import { createDirectory } from './directories'

export type Content = string | AsyncIterable<string>
type NamedContent = [name: string, content: Content | Uint8Array[]]

/** Something is where the output would go, and the user may choose to replace it. */
export class OutputExists extends UserError {
  constructor(file: string) {
    super('this already exists. Choose another name, or add --force to replace it.', { file })
  }
}

/** How to tell an earlier export or model, which may be replaced, from a folder of the user's. */
export interface FolderKind {
  marker: string
  /** Matches every name that such a folder has at its top. */
  names: RegExp
  /** Of each folder inside it. With none, any folder there is the user's. */
  inner?: FolderKind
  /** Waits for each file to reach the disk. Too slow for a folder of thousands. */
  flush?: boolean
}

export async function checkFileFree(file: string, overwrite = false): Promise<void> {
  if (!existsSync(file)) return
  const found = await stat(file)
  if (!found.isFile())
    throw new UserError(`this is ${found.isDirectory() ? 'a folder' : 'a pipe or a device'}. Name a file to write.`, {
      file,
    })
  if (!overwrite) throw new OutputExists(file)
}

/** A file of the user's may also appear while the content is made, which can take hours. */
export async function writeOutput(file: string, content: FileContent, overwrite?: boolean): Promise<void> {
  await checkFileFree(file, overwrite)
  await writeFileAtomic(file, content, () => checkFileFree(file, overwrite))
}

/** `name` in `parent`, or `name 2` and so on if that is taken. */
export function freePath(parent: string, name: string, isTaken: (path: string) => boolean = existsSync): string {
  let path = join(parent, name)
  for (let copy = 2; isTaken(path); copy++) path = join(parent, `${name} ${copy}`)
  return path
}

/** Gives the path to write, which for a link is its target. */
export async function checkFolderFree(folder: string, kind: FolderKind, overwrite = false): Promise<string> {
  if (!existsSync(folder)) return folder
  const refusal = (reason: string) => new UserError(reason, { file: folder })
  const real = await realpath(folder)
  const [found, parent] = await Promise.all([stat(real), stat(dirname(real))])
  if (!found.isDirectory()) throw refusal('this is a file. Name a folder to write.')
  const foreign = await foreignName(real, kind)
  if (foreign) throw refusal(`this folder holds ${foreign}, which Handbox did not write. Name a new folder.`)
  // The output is renamed into the folder's place.
  if (real === process.cwd() || found.dev !== parent.dev) {
    const what = found.dev === parent.dev ? 'the current folder' : 'the top of a disk'
    throw refusal(`this is ${what}, which cannot be replaced. Name a new folder inside it.`)
  }
  if (!overwrite && existsSync(join(real, kind.marker))) throw new OutputExists(folder)
  return real
}

/** The first thing in the folder that an output of this kind would not have put there. */
async function foreignName(folder: string, { marker, names, inner }: FolderKind): Promise<string | undefined> {
  const present = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => name !== '.DS_Store')
  if (!present.some(({ name }) => name === marker)) return present[0]?.name
  for (const entry of present) {
    const { name } = entry
    if ((name !== marker && !names.test(name)) || (entry.isDirectory() && !inner)) return name
    const within = entry.isDirectory() && (await foreignName(join(folder, name), inner!))
    if (within) return join(name, within)
  }
}

/** The folder appears whole or not at all, and one that it replaces stays until then. */
export async function writeFolder(
  named: string,
  kind: FolderKind,
  files: Iterable<NamedContent> | AsyncIterable<NamedContent>,
  overwrite?: boolean,
): Promise<void> {
  const folder = await checkFolderFree(named, kind, overwrite)
  await withPartial(folder, async (partial) => {
    const replaced = partial.replace(/partial$/, 'replaced')
    const made = new Set<string>()
    for await (const [name, content] of files) {
      const path = join(partial, name)
      if (made.size < made.add(dirname(path)).size) createDirectory(dirname(path))
      await writeFile(path, content, { flush: kind.flush })
    }
    await checkFolderFree(folder, kind, overwrite)
    if (existsSync(folder)) await rename(folder, replaced)
    await rename(partial, folder)
    await rm(replaced, { recursive: true, force: true })
  })
}
