// Derives each input file's split from its path.
import { readdirSync, statSync } from 'node:fs'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { isClutter, type ListedFile } from '@main/files/list-files'
import type { Split } from '@shared/annotation'
import { getStrictestSplit } from '@shared/splits'
import { getExtension, parseSplitName, type SplitName } from './split-names'

export interface SplitFile extends Pick<ListedFile, 'path' | 'folder'> {
  split?: Split
  /** The absolute path of the file or directory whose name gave `split`. */
  splitSource?: string
}

/** A directory with more entries than this is a collection of documents, whose names may be titles. */
const MAX_DATA_SET_ENTRIES = 10
const DATA_EXTENSION = /^(conll\w*|jsonl?|ndjson|txt|tsv|csv|bio\w*|iob\d?|bilou|io)$/

/** How certainly a name gives a split. A `paired` name has a counterpart in another split. */
const RANK = { none: 0, qualified: 1, exact: 2, paired: 3 }

interface NamedEntry extends SplitName {
  path: string
  isFile: boolean
}

interface Directory {
  entryCount: number
  named: Map<string, NamedEntry>
  /** Entries that are splits of one data set, by `getGroupKey` and split. */
  groups: Map<string, Partial<Record<Split, NamedEntry[]>>>
}

const getGroupKey = ({ isFile, stem }: NamedEntry) => `${isFile} ${stem}`
const collectNumbers = (entries: NamedEntry[]) => new Set(entries.map(({ numbers }) => numbers))
const mayNameSplit = (name: string) => Boolean(parseSplitName(name) ?? parseSplitName(name, true))
const isDirectory = (path: string) => tryOr(() => statSync(path).isDirectory(), false)

/** A parent directory may be unreadable, and a link broken. Neither is an input. */
function tryOr<Result>(read: () => Result, fallback: Result): Result {
  try {
    return read()
  } catch {
    return fallback
  }
}

/** Caches directory listings, so use one instance for one listing of files. */
export class FileSplits {
  private readonly directories = new Map<string, Directory>()
  private readonly inputDirectories = new Set<string>()

  /** `isDataSet` tells whether a directory is known to hold splits, whichever of them exist. */
  constructor(
    files: readonly SplitFile[],
    private readonly isDataSet: (directory: string) => boolean,
  ) {
    for (const { path } of files)
      for (let parent = dirname(resolve(path)); !this.inputDirectories.has(parent); parent = dirname(parent))
        this.inputDirectories.add(parent)
  }

  /** Of the names on the file's path, one with a counterpart decides, then an exact one, then the innermost. */
  classify({ path, folder }: SplitFile): SplitFile {
    const [file, root] = [resolve(path), resolve(folder ?? path)]
    let best: { rank: number; split: Split; splitSource: string } | undefined
    for (let current = file; current !== dirname(current); current = dirname(current)) {
      const name = basename(current)
      const entry = mayNameSplit(name) && this.readDirectory(dirname(current)).named.get(name)
      if (!entry) continue
      const isAboveRoot = current.length < root.length
      const rank = isAboveRoot ? this.rankAncestor(entry, folder ? root : dirname(root)) : this.rankEntry(entry)
      const split = this.getSplit(entry)
      const isStricter =
        rank === RANK.paired && best?.rank === rank && getStrictestSplit(split, best.split) !== best.split
      if (rank > (best?.rank ?? RANK.none) || (isStricter && !isAboveRoot)) best = { rank, split, splitSource: current }
    }
    return { path, folder, split: best?.split, splitSource: best?.splitSource }
  }

  /** The dev and test files or directories of the data set that `splitSource` is a split of. */
  findHeldOutSiblings(splitSource: string): string[] {
    const own = this.getEntry(splitSource)
    const isData = ({ isFile, path }: NamedEntry) => {
      const extension = getExtension(basename(path))
      return !isFile || extension === getExtension(basename(own.path)) || DATA_EXTENSION.test(extension)
    }
    const { train = [], dev = [], test = [] } = this.getGroup(own)
    const heldOut = [...dev, ...test]
    // In a cross-validation, `test_2` is part of `train_1`.
    const folds = collectNumbers(train).intersection(collectNumbers(heldOut))
    const isOtherFold = ({ numbers }: NamedEntry) =>
      folds.has(own.numbers) && folds.has(numbers) && numbers !== own.numbers
    return heldOut.filter((other) => other !== own && isData(other) && !isOtherFold(other)).map(({ path }) => path)
  }

  /** Whether `splitSource` lies in a gold export or beside a train split, so that more than its name holds it out. */
  isPartOfDataSet(splitSource: string): boolean {
    return this.isDataSet(dirname(splitSource)) || 'train' in this.getGroup(this.getEntry(splitSource))
  }

  private getEntry(splitSource: string): NamedEntry {
    return this.readDirectory(dirname(splitSource)).named.get(basename(splitSource))!
  }

  private rankEntry(entry: NamedEntry): number {
    if (this.getCounterparts(entry).length > 0) return RANK.paired
    if (entry.match !== 'qualified') return entry.match === 'exact' ? RANK.exact : RANK.none
    if (!entry.isFile && !entry.isLastWord) return RANK.none
    // "Val Kilmer.ann" and "Blood test.tsv" are titles of documents.
    const name = basename(entry.path)
    const isInCollection = this.readDirectory(dirname(entry.path)).entryCount > MAX_DATA_SET_ENTRIES
    return getExtension(name) === 'ann' || (isInCollection && /^\p{Lu}\p{Ll}/u.test(name)) ? RANK.none : RANK.qualified
  }

  /** A directory above the named path, such as `~/dev`, counts only beside a train split of the same layout. */
  private rankAncestor(entry: NamedEntry, namedDirectory: string): number {
    if (entry.match === 'exact' && this.isDataSet(dirname(entry.path))) return RANK.paired
    const inner = relative(entry.path, namedDirectory)
    const isParallel = ({ path }: NamedEntry) => this.inputDirectories.has(path) || isDirectory(join(path, inner))
    const counterparts = this.getCounterparts(entry).filter(({ split }) => [split, entry.split].includes('train'))
    return counterparts.some(isParallel) ? RANK.paired : RANK.none
  }

  private getSplit(entry: NamedEntry): Split {
    const hasOtherDev = entry.isEvaluation && this.getGroup(entry).dev!.some(({ isEvaluation }) => !isEvaluation)
    return hasOtherDev ? 'test' : entry.split
  }

  /** One entry for each other split of the same data set. */
  private getCounterparts(entry: NamedEntry): NamedEntry[] {
    return Object.values(this.getGroup(entry)).flatMap(([first]) => (first!.split === entry.split ? [] : first!))
  }

  private getGroup(entry: NamedEntry) {
    return this.readDirectory(dirname(entry.path)).groups.get(getGroupKey(entry))!
  }

  private readDirectory(path: string): Directory {
    return this.directories.getOrInsertComputed(path, () => {
      const names = tryOr(() => readdirSync(path), []).filter((name) => !isClutter(name))
      const directory: Directory = { entryCount: names.length, named: new Map(), groups: new Map() }
      for (const name of names.filter(mayNameSplit).sort()) {
        const isFile = !isDirectory(join(path, name))
        const parsed = parseSplitName(name, isFile)
        if (!parsed) continue
        const entry = { ...parsed, path: join(path, name), isFile }
        directory.named.set(name, entry)
        ;(directory.groups.getOrInsert(getGroupKey(entry), {})[entry.split] ??= []).push(entry)
      }
      return directory
    })
  }
}
