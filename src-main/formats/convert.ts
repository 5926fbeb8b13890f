import type { Split } from '@shared/annotation'
import { describePlace, UserError } from '@shared/errors'
import type { FieldMapping } from '@shared/field-mapping'
import type { ExportFormat, Loss, OffsetUnit, ReadReport } from '@shared/formats'
import type { Watcher } from '@shared/progress'
import type { Sentence } from '@shared/sentence'
import { readSplitEntries } from '@main/held-out/read-splits'
import { listInputs } from './inputs'
import { readEntries } from './read'
import { Reporter } from './report'
import { joinMentionLines } from './ufet'
import { findLosses, writeSentences, type OutputOptions } from './write'

export interface ConvertOptions extends OutputOptions {
  inputs: string[]
  format: ExportFormat
  /** Without it nothing is written, and the result is a preview. */
  out?: string
  unit?: OffsetUnit
  mapping?: FieldMapping
  /** Which split to write, of records that name their own or of a directory. Without it, several splits are refused. */
  split?: Split | 'all'
  /** Writes nothing if any span or record would be skipped. */
  strict?: boolean
}

export interface Conversion extends ReadReport {
  losses: Loss[]
  written: string[]
}

/** Streams the good records of the inputs into another format, and accounts for the rest. */
export async function convert(options: ConvertOptions, { onProgress, signal }: Watcher = {}): Promise<Conversion> {
  const { inputs, format, out, unit, mapping, split, strict } = options
  const reporter = new Reporter()
  let firstSplit: Split | undefined

  async function* sentences(): AsyncGenerator<Sentence> {
    const readOptions = { unit, mapping, listener: reporter }
    const entries =
      split && split !== 'all'
        ? readSplitEntries(await listInputs(inputs), readOptions)
        : readEntries(inputs, { ...readOptions, purpose: split })
    for await (const entry of joinMentionLines(entries)) {
      signal?.throwIfAborted()
      if (split && split !== 'all' && entry.split !== split) continue
      // No output format records the split, so held-out sentences would later be trained on.
      if (!split && entry.split && entry.split !== (firstSplit ??= entry.split))
        throw new UserError(
          `this record is in the ${entry.split} split, and earlier ones are in ${firstSplit}. Choose one with --split, or mix them with --split all.`,
          entry.place,
        )
      if (reporter.count(entry) % 50_000 === 0) onProgress?.({ stage: 'Converting' })
      yield entry.sentence
    }
    const { records, skipped, problems } = reporter.report
    if (skipped > 0 && (strict || records === 0)) {
      const shown = problems.filter(({ outcome }) => outcome === 'skipped').slice(0, 10)
      const list = shown.map((problem) => `${describePlace(problem)}: ${problem.reason}`)
      const more = skipped > shown.length ? ` There are ${skipped - shown.length} more such problems.` : ''
      throw new UserError(`${list.join('\n')}\nNothing was written.${more}`)
    }
    if (records === 0)
      throw new UserError('there are no sentences here. Choose another file.', { file: inputs.join(', ') })
  }

  const { paths, losses } =
    out === undefined
      ? { paths: [], losses: await findLosses(sentences(), format, options) }
      : await writeSentences(out, sentences(), format, options)
  return { ...reporter.report, losses, written: paths }
}
