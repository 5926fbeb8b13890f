import { resolve } from 'node:path'
import { checkFileFree, writeOutput } from '@main/files/output'
import { checkOutputSize } from '@main/formats/limits'
import { readSentences } from '@main/formats/read'
import { extendedLine } from '@main/formats/wfb'
import type { Placement } from '@main/model/fixed-weights'
import { asyncChunks } from '@shared/chunks'
import { UserError } from '@shared/errors'
import type { FieldMapping } from '@shared/field-mapping'
import type { Watcher } from '@shared/progress'
import { Recogniser } from './recogniser'

/** Enough to find passages of equal length, and few enough to keep memory flat and Ctrl+C prompt. */
const RECORDS_AT_ONCE = 512

export interface PredictOptions extends Placement {
  model: string
  in: string
  out: string
  goldSpans?: boolean
  mapping?: FieldMapping
  overwrite?: boolean
}

/** Writes one line for each record of the input, in order. */
export async function predictFile(
  options: PredictOptions,
  { onProgress, signal }: Watcher = {},
): Promise<Record<'records' | 'mentions', number>> {
  const { out, goldSpans, device, int8, mapping } = options
  if (resolve(out) === resolve(options.in)) {
    throw new UserError('the predictions would replace their own input. Name another file.', { file: out })
  }
  await checkFileFree(out, options.overwrite)
  const recogniser = await Recogniser.load(options.model, { device, int8 })
  const counts = { records: 0, mentions: 0 }
  async function* lines() {
    const input = readSentences([options.in], { purpose: 'all', mapping })
    for await (const sentences of asyncChunks(input, RECORDS_AT_ONCE)) {
      signal?.throwIfAborted()
      const predicted = await recogniser.predict(sentences, { goldSpans })
      counts.records += predicted.length
      for (const { mentions } of predicted) counts.mentions += mentions.length
      onProgress?.({ stage: 'Predicting', done: counts.records })
      const output = predicted.map(extendedLine)
      for (const [index, line] of output.entries()) checkOutputSize(line, predicted[index]!)
      yield output.join('')
    }
    if (goldSpans && !counts.mentions) {
      throw new UserError('there is no span here to type. Leave out --gold-spans to find mentions.', {
        file: options.in,
      })
    }
  }
  try {
    await writeOutput(out, lines(), options.overwrite)
  } finally {
    await recogniser.release()
  }
  return counts
}
