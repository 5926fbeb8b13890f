import { type Place, UserError } from '@shared/errors'
import { labelProblem, MAX_LABEL_LENGTH } from '@shared/hierarchy'
import type { Sentence } from '@shared/sentence'
import type { Entry, Listener, ReadSettings } from './format'
import { inputFiles, type Purpose } from './inputs'
import { MappingError } from './mapping'
import { openFile } from './read-file'
import { brief } from './shape'

export interface ReadOptions extends ReadSettings {
  /** Without it, a directory with several splits is refused, since they must not be mixed by accident. */
  purpose?: Purpose
  /** By default the first bad record is an error, and nothing else is told. */
  listener?: Listener
}

const STRICT: Listener = {
  skip(reason, place) {
    throw new UserError(reason, place)
  },
  repair() {},
  notice() {},
}

const isTooLong = (label: string) => label.length > MAX_LABEL_LENGTH

/** The records of files and folders in any format, each with its place. */
export async function* readEntries(paths: readonly string[], options: ReadOptions = {}): AsyncGenerator<Entry> {
  const { purpose, listener = STRICT, ...settings } = options
  const reading = { ...settings, listener }
  for (const file of await inputFiles(paths, purpose))
    try {
      for await (const entry of await openFile(file, reading)) {
        for (const mention of entry.sentence.mentions)
          if (mention.labels.some(isTooLong)) mention.labels = usableLabels(mention.labels, entry.place, listener)
        yield entry
      }
    } catch (error) {
      if (!(error instanceof MappingError)) throw error
      // As a problem in the report, it is shown beside the mapping that the user has to set.
      listener.skip(error.reason, error.place ?? { file })
    }
}

/** Those that a project or a hierarchy file could hold. */
export function usableLabels(labels: string[], place: Place, listener: Listener): string[] {
  return labels.filter((label) => {
    const problem = labelProblem(label)
    if (problem) listener.skip(`the type ${brief(label)} is left out: ${problem}. Rename it in the file.`, place)
    return !problem
  })
}

/** One sentence for each record, in order. Text without annotations has all its tokens marked unknown. */
export async function* readSentences(paths: readonly string[], options?: ReadOptions): AsyncGenerator<Sentence> {
  for await (const { sentence } of readEntries(paths, options)) yield sentence
}
