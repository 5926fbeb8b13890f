import { readdir, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import type { FolderListing } from '@shared/api/paths'

const MAX_ENTRIES = 2000
const byName = new Intl.Collator(undefined, { numeric: true }).compare

/** What the path chooser shows for the nearest folder at or above `path`: folders first, nothing hidden. */
export async function browseFolder(path: string): Promise<FolderListing> {
  let folder = path
  while (folder !== dirname(folder) && !(await isFolder(folder))) folder = dirname(folder)
  const found = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !name.startsWith('.'))
  const entries = await Promise.all(
    found.map(async (entry) => {
      const path = join(folder, entry.name)
      return { name: entry.name, path, isFolder: entry.isSymbolicLink() ? await isFolder(path) : entry.isDirectory() }
    }),
  )
  entries.sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || byName(a.name, b.name))
  const omitted = entries.splice(MAX_ENTRIES).length
  return { folder, trail: trailTo(folder), entries, omitted }
}

async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isDirectory() ?? false
}

function trailTo(path: string): FolderListing['trail'] {
  const parent = dirname(path)
  return parent === path ? [{ name: path, path }] : [...trailTo(parent), { name: basename(path), path }]
}
