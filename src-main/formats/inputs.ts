import { existsSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { SPLITS } from '@shared/annotation'
import { BUILD_FILES } from '@shared/build'
import { UserError } from '@shared/errors'
import { checkCompanion } from '@main/files/confine'
import { listFiles } from '@main/files/list-files'
import { FileSplits, type SplitFile } from '@main/held-out/file-splits'
import { BRAT_EXTRAS } from './brat'
import { findBratFile } from './brat-pair'

/** Marks a folder as a gold export. */
export const GOLD_CARD = 'handbox-card.json'
export const GOLD_TYPES = 'types.tsv'

/** `all` accepts every split of a directory at once. */
export type Purpose = 'all'

/** Files that lie beside annotations and hold none. */
const COMPANION = /^(readme|licen[cs]e)(\.\w+)?$|\.(conf|xml|partial)$|^(dataset_(infos?|dict)|state)\.json$/i

/** The files to read for these paths, each with the split that its path names. */
export async function listInputs(paths: readonly string[]): Promise<SplitFile[]> {
  const has = memoised((path) => existsSync(path))
  const files = await listAnnotationFiles(paths, has)
  const splits = createFileSplits(files, has)
  // A build is never a split, whatever its directory is named.
  return files.map((file) => (isBuild(dirname(file.path), has) ? file : splits.classify(file)))
}

/** The dev and test files and directories that lie beside the splits among `files` and were not listed with them. */
export function findHeldOutSiblings(files: readonly SplitFile[]): string[] {
  const splits = createFileSplits(files, existsSync)
  const sources = new Set(files.flatMap(({ splitSource }) => splitSource ?? []))
  // Each directory is searched once for each kind of name, however many documents it holds.
  const origins = files.flatMap(({ split, splitSource }) => (split ? splitSource! : []))
  const kinds = new Map(origins.map((source) => [source.replace(/\d+(?=[^/\\]*$)/g, ''), source]))
  const siblings = new Set([...kinds.values()].flatMap((source) => splits.findHeldOutSiblings(source)))
  return [...siblings.difference(sources)]
}

/** The first of `files` that is a split of a gold export, or of a data set that has a train split. */
export function findDataSetMember(files: readonly SplitFile[]): SplitFile | undefined {
  const splits = createFileSplits(files, existsSync)
  return files.find(({ splitSource }) => splitSource && splits.isPartOfDataSet(splitSource))
}

/** Without `purpose`, a directory with several splits is refused, since reading it as one would mix them. */
export async function inputFiles(paths: readonly string[], purpose?: Purpose): Promise<string[]> {
  const files = await listInputs(paths)
  for (const [folder, inside] of purpose ? [] : Map.groupBy(files, ({ folder }) => folder)) {
    const splits = SPLITS.filter((split) => inside.some((file) => file.split === split))
    if (folder && splits.length > 1)
      throw new UserError(
        `this directory has ${new Intl.ListFormat('en-GB').format(splits)} splits. Name the one that you mean. To convert, --split also chooses one.`,
        { file: folder },
      )
  }
  return files.map(({ path }) => path)
}

/** The builds' sentence files among `files`. */
export function findBuildFiles(files: readonly SplitFile[]): string[] {
  return files
    .map(({ path }) => path)
    .filter((path) => basename(path) === BUILD_FILES.sentences && isBuild(dirname(path), existsSync))
}

/** Another file of the build that `sentencesFile` belongs to, unless it is missing or empty. */
export async function findBuildCompanion(sentencesFile: string, kind: keyof typeof BUILD_FILES) {
  const file = join(dirname(sentencesFile), BUILD_FILES[kind])
  if (!statSync(file, { throwIfNoEntry: false })?.size) return undefined
  await checkCompanion(file, sentencesFile)
  return file
}

/** The knowledge base's names that lie beside each build's sentences among `paths`. */
export async function nameFiles(paths: readonly string[]): Promise<string[]> {
  const builds = findBuildFiles(await listInputs(paths))
  return (await Promise.all(builds.map((file) => findBuildCompanion(file, 'names')))).flatMap((file) => file ?? [])
}

async function listAnnotationFiles(paths: readonly string[], has: Has): Promise<SplitFile[]> {
  const listed = await listFiles(paths)
  const files = new Map<string, SplitFile>()
  for (const { path, folder } of listed) {
    // A shell glob names the same companions that walking a directory finds.
    const isAmongOthers = folder !== undefined || (listed.length > 1 && !/(?<!\.config)\.xml$/i.test(path))
    if (isAmongOthers && isCompanion(path, has)) continue
    if (folder && isBuildByproduct(path, folder, has)) continue
    const annotations = findBratFile(path, 'ann')
    if (annotations && !folder)
      for (const beside of [annotations, findBratFile(path, 'txt')]) if (beside) await checkCompanion(beside, path)
    files.getOrInsert(annotations ?? path, { path: annotations ?? path, folder })
  }
  return [...files.values()]
}

function isCompanion(path: string, has: Has): boolean {
  const name = basename(path)
  if (COMPANION.test(name) || name === BRAT_EXTRAS) return true
  return [GOLD_CARD, GOLD_TYPES].includes(name) && has(join(dirname(path), GOLD_CARD))
}

function createFileSplits(files: readonly SplitFile[], has: Has): FileSplits {
  return new FileSplits(files, (directory) => has(join(directory, GOLD_CARD)))
}

type Has = (path: string) => boolean

function memoised(test: Has): Has {
  const answers = new Map<string, boolean>()
  return (path) => answers.get(path) ?? answers.set(path, test(path)).get(path)!
}

function isBuild(folder: string, has: Has): boolean {
  const holds = (name: string) => has(join(folder, name))
  return holds(BUILD_FILES.sentences) && (holds(BUILD_FILES.report) || holds(BUILD_FILES.rejected))
}

/** A build's folder also holds the sentences that it rejected, and its working files. */
function isBuildByproduct(file: string, named: string, has: Has): boolean {
  const [path, top] = [resolve(file), resolve(named)]
  for (let folder = dirname(path); ; folder = dirname(folder)) {
    if (isBuild(folder, has)) return path !== join(folder, BUILD_FILES.sentences)
    if (folder.length <= top.length) return false
  }
}

/** A split is a file in the export's folder or, for brat, a folder of files. */
export function goldFolder(file: string, has: Has = existsSync): string | undefined {
  const parent = dirname(resolve(file))
  const folders = /^(train|dev|test)$/.test(basename(parent)) ? [parent, dirname(parent)] : [parent]
  return folders.find((folder) => has(join(folder, GOLD_CARD)))
}
