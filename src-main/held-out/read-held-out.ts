// Fills a `HeldOutSet` from files.
import type { Entry } from '@main/formats/format'
import { readEntries, type ReadOptions } from '@main/formats/read'
import { sentencesIn } from '@main/formats/split-document'
import { isNamedCsv } from '@main/sources/table'
import { UserError } from '@shared/errors'
import { HeldOutSet } from './held-out-set'

export interface HeldOutReadOptions extends Pick<ReadOptions, 'mapping'> {
  signal?: AbortSignal
}

/** Holds out the record and each sentence in it. */
export function addEntry(heldOut: HeldOutSet, entry: Entry): void {
  if (isTableRow(entry))
    throw new UserError('this is a table. Save the column of sentences alone, as a .txt file.', entry.place)
  for (const sentence of new Set([entry.sentence, ...sentencesIn(entry)])) heldOut.add(sentence, entry.place.file)
}

/** Every sentence of `paths`, in any split. */
export async function readExcluded(paths: readonly string[], { mapping, signal }: HeldOutReadOptions) {
  const heldOut = new HeldOutSet()
  for await (const entry of readEntries(paths, { purpose: 'all', mapping })) {
    signal?.throwIfAborted()
    addEntry(heldOut, entry)
  }
  if (paths.length > 0 && heldOut.wordings.size === 0)
    throw new UserError('there is no sentence here to exclude. Export the file again, or leave out --exclude.', {
      file: paths.join(', '),
    })
  return heldOut
}

/** Its ids and other columns would be taken for words, and nothing would match. */
function isTableRow({ format, sentence, place }: Entry): boolean {
  return format === 'text' && (isNamedCsv(place.file) || /\S\t+\S/.test(sentence.text!))
}
