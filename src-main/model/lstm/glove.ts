// Reads word vectors in GloVe's text format, which is also word2vec's and fastText's but for their first line.
import { stat } from 'node:fs/promises'
import { readHead } from '@main/files/bytes'
import { readLineBatches, type Line } from '@main/files/lines'
import type { Floats } from '@main/runtime/nd-array'
import { UserError } from '@shared/errors'
import type { Watcher } from '@shared/progress'
import { wordKey } from './lexicon'

/** Of the file's first words, and again of the wanted ones. Together they take at most 240 MB. */
const LIMIT = { words: 100_000, numbers: 30_000_000 }
const HEADER = /^(\d+)[ \t]+(\d+)$/
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i
const SEPARATOR = /[ \t]+/
const FORM = 'Each line must be a word and then its numbers, separated by spaces.'

export interface WordVectors {
  words: string[]
  /** A row of zeros for unknown words, then a row for each of `words`. */
  table: Floats
}

/**
 * The vectors of the file's first words, which are its commonest, and of the `wanted` words wherever they stand.
 * `wanted` has the most important first. Of spellings that differ only in case, the first in the file is used.
 */
export async function readGlove(
  file: string,
  wanted: readonly string[],
  { onProgress, signal }: Watcher = {},
  limit = LIMIT,
): Promise<WordVectors> {
  const head = await readHead(file)
  if (head.startsWith('PK\x03\x04')) {
    throw new UserError('this is a zip archive. Unpack it, and name the text file inside.', { file })
  }
  const { size } = await stat(file)
  const onBytes = (read: number) => onProgress?.({ stage: 'Reading the word vectors', fraction: read / size })
  let collector: Collector | undefined
  let header: string[] | null | undefined
  for await (const lines of readLineBatches(file, { onBytes, signal })) {
    for (const line of lines) {
      const text = line.text.replace(/^[ \t]+/, '').trimEnd()
      if (!text || (header === undefined && (header = HEADER.exec(text)))) continue
      collector ??= new Collector(header ? Number(header[2]) : text.split(SEPARATOR).length - 1, wanted, limit, line)
      collector.offer({ ...line, text })
    }
    if (collector?.complete) break
  }
  if (!collector) throw new UserError(`there are no word vectors here. ${FORM}`, { file })
  if (!collector.foundWanted) {
    throw new UserError('no word of the training data is here. Name vectors of the same language.', { file })
  }
  return collector.vectors()
}

class Collector {
  foundWanted = false
  private readonly words = new Set<string>()
  private readonly missing: Set<string>
  private readonly firstWords: number
  /** Pages that are never written take no memory. */
  private readonly data: Float32Array

  constructor(
    private readonly width: number,
    wanted: readonly string[],
    limit: typeof LIMIT,
    first: Line,
  ) {
    if (width < 1 || width > limit.numbers) throw new UserError(`this is not a word vector. ${FORM}`, first)
    this.firstWords = Math.min(limit.words, Math.floor(limit.numbers / width))
    this.missing = new Set(wanted.slice(0, this.firstWords))
    this.data = new Float32Array((1 + this.firstWords + this.missing.size) * width)
  }

  get complete(): boolean {
    return this.words.size >= this.firstWords && !this.missing.size
  }

  offer(line: Line): void {
    const word = wordKey(line.text.split(SEPARATOR, 1)[0]!)
    // Most lines of a large file end here, which spares parsing their numbers.
    if (this.words.size >= this.firstWords && !this.missing.has(word)) return
    const vector = this.vectorOn(line)
    if (!vector || this.words.has(word)) return
    this.data.set(vector, this.words.add(word).size * this.width)
    if (this.missing.delete(word)) this.foundWanted = true
  }

  vectors(): WordVectors {
    const rows = this.words.size + 1
    return {
      words: [...this.words],
      table: { shape: [rows, this.width], data: this.data.subarray(0, rows * this.width) },
    }
  }

  /** Nothing for a phrase, such as GloVe-840B's ". . .", which no token could match. */
  private vectorOn(line: Line): number[] | undefined {
    const fields = line.text.split(SEPARATOR).slice(1)
    const surplus = fields.length - this.width
    if (surplus > 0 && !NUMBER.test(fields[surplus - 1]!)) return undefined
    const vector = fields.map(Number)
    const wrong = fields.find((_, at) => !Number.isFinite(Math.fround(vector[at]!)))
    if (wrong !== undefined) throw new UserError(`"${wrong.slice(0, 40)}" is not a number such as -0.25. ${FORM}`, line)
    if (surplus === 0) return vector
    throw new UserError(
      `there are ${fields.length} numbers here, and the file's first line calls for ${this.width}. Mend the line, or download the file again.`,
      line,
    )
  }
}
