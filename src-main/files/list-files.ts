import { readdir, realpath, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { UserError } from '@shared/errors'
import { confined } from './confine'

export interface ListedFile {
  path: string
  /** Bytes on disk. */
  size: number
  /** The folder that the user named, when the file was found by walking one. */
  folder?: string
}

/** What file managers and archivers leave behind. */
export const isClutter = (name: string) => /^(\..*|__MACOSX|Thumbs\.db|desktop\.ini)$/.test(name)

/**
 * Expands files and folders into files, each once. Paths keep the order given, and a folder's files are sorted
 * by name, the same on every system. Hidden files inside folders are left out, and a link must stay within `paths`.
 */
export async function listFiles(paths: readonly string[]): Promise<ListedFile[]> {
  const files: ListedFile[] = []
  // Real paths, so that a link cannot lead round in a circle or to the same file twice.
  const seen = new Set<string>()
  const chosen = await Promise.all(paths.map((path) => realpath(path)))

  async function visit(path: string, folder?: string): Promise<void> {
    const info = await stat(path)
    const real = folder ? await confined(path, chosen) : await realpath(path)
    if (seen.has(real)) return
    seen.add(real)
    if (info.isFile()) files.push({ path, size: info.size, folder })
    if (!info.isDirectory()) return
    const names = (await readdir(path)).filter((name) => !isClutter(name)).sort()
    if (!folder && names.length === 0) throw new UserError('this folder is empty. Choose another.', { file: path })
    for (const name of names) await visit(join(path, name), folder ?? path)
  }

  for (const path of paths) {
    const info = await stat(path)
    if (!info.isFile() && !info.isDirectory())
      throw new UserError('this is a pipe or a device. Save its content to a file and name that.', { file: path })
    await visit(path)
  }
  return files
}
