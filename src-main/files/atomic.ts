import { randomUUID } from 'node:crypto'
import { rename, rm, writeFile } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import { createDirectory } from './directories'

export type FileContent = string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>

export const isPartial = (path: string): boolean => /\.[\da-f]{8}\.partial$/.test(path)

/** What cannot be deleted does no harm. Windows refuses while another process has the file open. */
export function removeScratch(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true }).catch(() => {})
}

/** Gives `write` a name beside `path` to write under and then rename. Whatever is left under it is removed. */
export async function withPartial<Result>(path: string, write: (partial: string) => Promise<Result>): Promise<Result> {
  createDirectory(dirname(path))
  const partial = `${resolve(path)}.${randomUUID().slice(0, 8)}.partial`
  try {
    return await write(partial)
  } catch (error) {
    // The user knows only the final name, and a write to a full disk names no file at all.
    const failure = error as NodeJS.ErrnoException
    if (failure.syscall === 'write' || failure.path?.startsWith(partial)) failure.path = path
    else if (failure.code === 'SQLITE') failure.message = failure.message.replace(partial, () => path)
    throw error
  } finally {
    await rm(partial, { recursive: true, force: true })
  }
}

/** A reader finds the whole file or none. `last` runs once all is on the disk, and may still refuse. */
export function writeFileAtomic(path: string, content: FileContent, last?: () => Promise<void>): Promise<void> {
  return withPartial(path, async (partial) => {
    await writeFile(partial, content, { flush: true })
    await last?.()
    await rename(partial, path)
  })
}
