// Reads records together with the split that their file, directory or own field gives them.
import type { Entry } from '@main/formats/format'
import { listInputs } from '@main/formats/inputs'
import { readEntries, type ReadOptions } from '@main/formats/read'
import type { Split } from '@shared/annotation'
import { UserError } from '@shared/errors'
import type { Sentence } from '@shared/sentence'
import { getStrictestSplit } from '@shared/splits'
import type { SplitFile } from './file-splits'
import { removeHeaderIds } from './header-ids'

/** Sets each entry's `split` to the stricter of its file's and its own. */
export async function* readSplitEntries(files: readonly SplitFile[], options: ReadOptions): AsyncGenerator<Entry> {
  const splitByFile = new Map(files.map(({ path, split }) => [path, split]))
  for await (const entry of removeHeaderIds(readEntries([...splitByFile.keys()], options), files)) {
    entry.split = getStrictestSplit(entry.split, splitByFile.get(entry.place.file))
    yield entry
  }
}

/** What to score on: the dev split if `path` holds several splits, otherwise all of it. */
export async function* readDevEntries(path: string, options: ReadOptions = {}): AsyncGenerator<Entry> {
  const all = await listInputs([path])
  const dev = all.filter(({ split }) => split === 'dev')
  const files = dev.length > 0 ? dev : all
  const fileSplits = new Set(files.map(({ split }) => split))
  if (fileSplits.size > 1) throw createMissingDevError(path, fileSplits)

  // A file's records may name their own splits, and whether they name several is known only at its end.
  const [fileSplit] = fileSplits
  const skippedSplits = new Set<Split>()
  let count = 0
  for await (const entry of readSplitEntries(files, options)) {
    if (entry.split && entry.split !== 'dev' && entry.split !== fileSplit) skippedSplits.add(entry.split)
    else {
      count++
      yield entry
    }
  }
  if (count > 0 || skippedSplits.size === 0) return
  if (skippedSplits.size > 1) throw createMissingDevError(path, skippedSplits)
  yield* readSplitEntries(files, options)
}

export async function* readDevSentences(path: string, options?: ReadOptions): AsyncGenerator<Sentence> {
  for await (const { sentence } of readDevEntries(path, options)) yield sentence
}

function createMissingDevError(file: string, splits: Set<Split | undefined>): UserError {
  const found = [...splits].map((split) => split ?? 'unassigned').join(' and ')
  return new UserError(`this holds ${found} data but no dev split. Name a file with only the sentences to score on.`, {
    file,
  })
}
