import { existsSync } from 'node:fs'
import { format as formatPath, parse } from 'node:path'
import { UserError } from '@shared/errors'
import { FILE_ENDINGS, type ExportFormat, type Loss, type WriteOptions } from '@shared/formats'
import type { Sentence } from '@shared/sentence'
import { bratWriter } from './brat'
import { conllWriter } from './conll'
import { doccanoWriter } from './doccano'
import type { FileWriter, Sentences, Writer } from './format'
import { labelStudioWriter } from './label-studio'
import { checkOutputSize } from './limits'
import { LossCounter } from './losses'
import { deepestFirst, labelsOrPlaceholder } from './mentions'
import { MAX_TEXT_BYTES } from '@main/files/lines'
import { checkFileFree, OutputExists, writeFolder, writeOutput, type Content } from '@main/files/output'
import { prodigyWriter } from './prodigy'
import { ufetWriter } from './ufet'
import { handboxWriter, wfbWriter } from './wfb'

const WRITERS: Record<ExportFormat, Writer> = {
  wfb: wfbWriter,
  handbox: handboxWriter,
  conll: conllWriter,
  doccano: doccanoWriter,
  'label-studio': labelStudioWriter,
  prodigy: prodigyWriter,
  brat: bratWriter,
  ufet: ufetWriter,
}

/** Fewer, larger writes are several times faster than one for each sentence. */
const CHUNK_LENGTH = 1 << 16

export interface OutputOptions extends WriteOptions {
  overwrite?: boolean
}

function lossCounter(format: ExportFormat, { flatten }: WriteOptions): LossCounter {
  return new LossCounter([...(flatten ? (['flattened'] as const) : []), ...WRITERS[format].cannotHold])
}

/** Counts each sentence's losses, and gives it as it is to be written. */
async function* prepared(
  sentences: Sentences,
  writer: Writer,
  counter: LossCounter,
  { flatten }: WriteOptions,
): AsyncGenerator<Sentence> {
  for await (const sentence of sentences) {
    writer.checkRecord?.(sentence)
    const written = flatten ? flattened(sentence) : sentence
    counter.add(sentence, written)
    yield written
  }
}

function flattened(sentence: Sentence): Sentence {
  const mentions = sentence.mentions.map((mention) => ({
    ...mention,
    labels: deepestFirst(mention.labels).slice(0, 1),
  }))
  return { ...sentence, mentions }
}

/** What writing these sentences would lose. Nothing is written. */
export async function findLosses(
  sentences: Sentences,
  format: ExportFormat,
  options: WriteOptions = {},
): Promise<Loss[]> {
  const counter = lossCounter(format, options)
  const stream = prepared(sentences, WRITERS[format], counter, options)
  while (!(await stream.next()).done);
  return counter.losses
}

/** Writes one file, or for brat one folder, whole or not at all. Returns the paths written and what they do not hold. */
export async function writeSentences(
  path: string,
  sentences: Sentences,
  format: ExportFormat,
  options: OutputOptions = {},
): Promise<{ paths: string[]; losses: Loss[] }> {
  const writer = WRITERS[format]
  const counter = lossCounter(format, options)
  const stream = prepared(sentences, writer, counter, options)
  if ('files' in writer) {
    await writeFolder(path, writer.folder, writer.files(stream), options.overwrite)
    return { paths: [path], losses: counter.losses }
  }
  if (/\.(gz|bz2|zip)$/i.test(path))
    throw new UserError('Handbox does not write archives. Choose a name without that ending.', { file: path })
  const files = filesOf(writer, stream, path, options)
  const paths = files.map(([file]) => file)
  for (const file of paths) await checkFileFree(file, true)
  // One answer replaces them all, so the question names them all.
  const taken = paths.filter(existsSync)
  if (taken.length > 0 && !options.overwrite) throw new OutputExists(taken.join(' and '))
  for (const [file, content] of files) await writeOutput(file, content, options.overwrite)
  return { paths, losses: counter.losses }
}

/** The files that hold these sentences, named after `stem`, for a folder that holds more than them. */
export async function* namedFiles(
  stem: string,
  sentences: Sentences,
  format: ExportFormat,
  options: WriteOptions,
): AsyncGenerator<[name: string, content: Content]> {
  const writer = WRITERS[format]
  const stream = prepared(sentences, writer, new LossCounter([]), options)
  if ('files' in writer) for await (const [name, content] of writer.files(stream)) yield [`${stem}/${name}`, content]
  else yield* filesOf(writer, stream, stem + FILE_ENDINGS[format], options)
}

/** The contents are made as they are read, and must be read in order. */
function filesOf(writer: FileWriter, sentences: Sentences, path: string, options: WriteOptions): [string, Content][] {
  const { companion } = writer
  const labels = new Set<string>()

  async function* records() {
    let chunk = writer.opening ?? ''
    let [index, byteCount] = [0, 0]
    for await (const sentence of sentences) {
      if (companion) for (const label of sentence.mentions.flatMap(labelsOrPlaceholder)) labels.add(label)
      const record = writer.record(sentence, index++, options)
      checkOutputSize(record, sentence)
      // A file with a closing is one JSON document, which is read whole.
      if (writer.closing && (byteCount += Buffer.byteLength(record)) > MAX_TEXT_BYTES - CHUNK_LENGTH)
        throw new UserError(
          `the file would be over ${MAX_TEXT_BYTES >> 20} MB, the limit for reading it back. Write fewer sentences, or choose a format with one record a line.`,
          { file: path },
        )
      chunk += record
      if (chunk.length < CHUNK_LENGTH) continue
      yield chunk
      chunk = ''
    }
    yield chunk + (writer.closing ?? '')
  }
  if (!companion) return [[path, records()]]

  const { dir, name } = parse(path)
  const configuration = async function* () {
    yield companion.content([...labels].sort())
  }
  return [
    [path, records()],
    [formatPath({ dir, name, ext: companion.ending }), configuration()],
  ]
}
