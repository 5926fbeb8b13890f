// The files of a backup, and the size and checksum that its manifest records for each.
import { createHash } from 'node:crypto'
import { createReadStream, createWriteStream } from 'node:fs'
import { lstat, readdir, readlink, symlink } from 'node:fs/promises'
import { join, posix } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { isPartial } from '@main/files/atomic'
import { createDirectory } from '@main/files/directories'
import { formatCount } from '@shared/words'
import { BACKUPS_FOLDER, DATABASE_FILE } from './folder'
import { type FileChecksum, MANIFEST_FILE } from './manifest'

/** Locks, a build's indexes and a training's checkpoint. */
const WORKING = /^\.|\.handbox-checkpoint$/

/** What is wrong with each faulty file, by its path in the backup. */
export type FileFaults = Map<string, string>

/**
 * Copies all but the database, the manifest, earlier backups and working files, and returns the relative paths of the
 * copies, with forward slashes. A link is copied as a link, never followed.
 */
export async function copyContent(
  source: string,
  destination: string,
  options: { signal?: AbortSignal; isIncluded?: (path: string) => boolean },
  directory = '',
): Promise<string[]> {
  const paths: string[] = []
  for (const entry of await readdir(join(source, directory), { withFileTypes: true })) {
    const path = posix.join(directory, entry.name)
    if (WORKING.test(entry.name) || isPartial(path)) continue
    if (path === BACKUPS_FOLDER || path === MANIFEST_FILE || path.startsWith(DATABASE_FILE)) continue
    if (entry.isDirectory()) {
      createDirectory(join(destination, path))
      paths.push(...(await copyContent(source, destination, options, path)))
    } else if ((entry.isFile() || entry.isSymbolicLink()) && (options.isIncluded?.(path) ?? true)) {
      await copyEntry(join(source, path), join(destination, path), options.signal)
      paths.push(path)
    }
  }
  return paths
}

export async function copyEntry(source: string, destination: string, signal?: AbortSignal): Promise<void> {
  if ((await lstat(source)).isSymbolicLink()) await symlink(await readlink(source), destination)
  else await pipeline(createReadStream(source), createWriteStream(destination, { flush: true }), { signal })
}

/** Of a file's bytes, or of a link's target path. */
export async function computeChecksum(path: string, signal?: AbortSignal): Promise<FileChecksum> {
  const stats = await lstat(path)
  const hash = createHash('sha256')
  if (!stats.isFile()) return { size: 0, sha256: hash.update(await readlink(path)).digest('hex') }
  await pipeline(createReadStream(path), hash, { signal })
  return { size: stats.size, sha256: hash.digest('hex') }
}

/** How the file at `path` differs from `expected`, if it does. */
export async function findChecksumFault(path: string, expected: FileChecksum): Promise<string | undefined> {
  const { size, sha256 } = await computeChecksum(path)
  if (size < expected.size) return describeTruncation(size, expected.size)
  return sha256 === expected.sha256 ? undefined : 'was altered'
}

export function describeTruncation(size: number, expectedSize: number): string {
  return `is truncated to ${formatCount(size)} of ${formatCount(expectedSize)} bytes`
}
