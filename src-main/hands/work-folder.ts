import { createHash } from 'node:crypto'
import { readdir, readFile, rm, stat } from 'node:fs/promises'
import { basename, join, resolve } from 'node:path'
import { removeScratch, writeFileAtomic } from '@main/files/atomic'
import { type ListedFile, listFiles } from '@main/files/list-files'
import { VERSION } from '@main/files/package-path'
import { loadHierarchy } from '@main/formats/hierarchy'
import { HTML_NAME } from '@main/sources/corpus/site'
import { type BuildOptions, DEFAULT_SETTINGS } from '@shared/build'
import type { Hierarchy } from '@shared/hierarchy'

/** Hidden, so that nothing that reads the build's folder takes its files for sentences. */
export const WORK = '.handbox-work'
/** Raise it when the same inputs give other intermediate results, so that kept indexes are rebuilt. */
const WORK_FORMAT = 2
/** Small files are read together, up to about this many bytes. */
const PART_BYTES = 2 << 20

/** Files of the corpus that are read in one go, and the folder that their documents and counts go to. */
export interface Part {
  folder: string
  files: ListedFile[]
  bytes: number
}

/**
 * Where a build keeps its unfinished work. Each folder is named after a hash of all that its content depends on,
 * so a build that is started again, or a shard on another machine, finds what is still good and nothing that is stale.
 */
export interface Plan {
  options: BuildOptions
  hierarchy: Hierarchy
  parts: Part[]
  kb: string
  merged: string
  labelled: string
}

export async function planBuild(options: BuildOptions): Promise<Plan> {
  const { corpus, kb, typeMap, exclude = [], mapping = {}, mode = 'hands', settings, decisions = [] } = options
  const folder = (name: string, ...inputs: unknown[]) =>
    join(options.out, WORK, `${name}-${hash([VERSION, WORK_FORMAT, inputs])}`)
  const hierarchy = await loadHierarchy(options.types ?? 'figer')
  const files = await listFiles(corpus)
  // A link in a folder of pages is resolved against the other files' names, and against the headings of HTML pages.
  const site = hash([
    files.map(({ path }) => resolve(path)),
    await stamps(files.filter(({ path }) => HTML_NAME.test(path))),
  ])
  const parts: Part[] = []
  for (const group of groupFiles(files))
    parts.push({
      folder: folder('read', site, await stamps(group)),
      files: group,
      bytes: group.reduce((sum, { size }) => sum + size, 0),
    })
  const knowledge = [
    await stamps(await listFiles(kb)),
    await stamps(await listFiles(typeMap ? [typeMap] : [])),
    hierarchy.entries.map(({ label, parents }) => [label, parents]),
  ]
  const sources = [parts.map((part) => basename(part.folder)), knowledge]
  const labelling = [
    mode,
    { ...DEFAULT_SETTINGS, ...settings },
    decisions,
    await stamps(await listFiles(exclude)),
    mapping,
  ]
  return {
    options,
    hierarchy,
    parts,
    kb: folder('kb', knowledge),
    merged: folder('merged', sources),
    labelled: folder('labelled', sources, labelling),
  }
}

/** After a finished build. */
export async function clearWork({ options, parts, kb, merged }: Plan): Promise<void> {
  const work = join(options.out, WORK)
  const kept = options.keepWork ? [kb, merged, ...parts.map(({ folder }) => folder)].map((path) => basename(path)) : []
  const unwanted = (await readdir(work)).filter((name) => !kept.includes(basename(name, '.json')))
  // The results go first, so that no folder which is left counts as finished.
  for (const name of unwanted.filter((name) => name.endsWith('.json'))) await rm(join(work, name))
  for (const path of options.keepWork ? unwanted.map((name) => join(work, name)) : [work]) await removeScratch(path)
}

function groupFiles(files: ListedFile[]): ListedFile[][] {
  const groups: ListedFile[][] = []
  let bytes = Infinity
  for (const file of files) {
    if (bytes >= PART_BYTES) {
      groups.push([])
      bytes = 0
    }
    groups.at(-1)!.push(file)
    bytes += file.size
  }
  return groups
}

const hash = (value: unknown) => createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16)

const stamps = (files: ListedFile[]) =>
  Promise.all(files.map(async ({ path, size }) => [resolve(path), size, (await stat(path)).mtimeMs]))

/** Each piece of work ends by saving its result, so one without a result is unfinished. */
export const saveResult = (name: string, result: object) => writeFileAtomic(`${name}.json`, JSON.stringify(result))

export async function savedResult<Result>(name: string): Promise<Result | undefined> {
  try {
    return JSON.parse(await readFile(`${name}.json`, 'utf8'))
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error
  }
}
