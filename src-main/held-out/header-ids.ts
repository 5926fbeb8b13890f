// Label Studio and others write one -DOCSTART- above a whole CoNLL file. That is a header, and marks no article.
import { basename } from 'node:path'
import type { Entry } from '@main/formats/format'
import type { SplitFile } from './file-splits'

/** Among several files of one split, a file of up to this many sentences is taken for one document. */
const MAX_DOCUMENT_SENTENCES = 100
/** The most sentences that are buffered while waiting for a second -DOCSTART-. */
const MAX_PENDING_SENTENCES = 5000

/** Removes the article id that the reader made for such a header. `entries` are those of `files`. */
export async function* removeHeaderIds(entries: AsyncIterable<Entry>, files: readonly SplitFile[]) {
  const groups = Map.groupBy(files, ({ split }) => split).values()
  const loneFiles = new Set(groups.flatMap((group) => (group.length === 1 ? [group[0]!.path] : [])))
  const pending: Entry[] = []
  let headerFile: string | undefined
  const flushPending = (hasSecondDocument = false) => {
    const file = pending[0]?.place.file ?? ''
    if (!hasSecondDocument && (loneFiles.has(file) || pending.length > MAX_DOCUMENT_SENTENCES)) headerFile = file
    if (file === headerFile) for (const { sentence } of pending) delete sentence.fileid
    return pending.splice(0)
  }

  for await (const entry of entries) {
    const { file } = entry.place
    const isInFirstDocument = entry.format === 'conll' && entry.sentence.fileid === `${basename(file)}#1`
    const isSameFile = pending[0]?.place.file === file
    if (pending.length > 0 && !(isSameFile && isInFirstDocument)) yield* flushPending(isSameFile)
    if (!isInFirstDocument) yield entry
    else if (pending.push(entry) > MAX_PENDING_SENTENCES) yield* flushPending()
  }
  yield* flushPending()
}
