// Finds the records of files with one a row: CSV whose cells hold lists, and lines of word/TAG pairs.
import { pipeline, Readable } from 'node:stream'
import { CsvError, parse } from 'csv-parse'
import { parse as parseText } from 'csv-parse/sync'
import { UserError } from '@shared/errors'
import { readBytes } from '@main/files/bytes'
import { transcodeToUtf8 } from '@main/files/encoding'
import { readLineBatches } from '@main/files/lines'
import { checkByteCount, createByteLimitError, MAX_RECORD_BYTES, MAX_RECORD_FIELDS } from '../limits'
import { hasName } from '../mapping'
import { isTextName, splitTagSequence } from './fields'
import { parseCell } from './literal'
import type { RecordSource } from './read-records'
import { hasOffsets } from './spans'

export interface CsvLayout {
  delimiter: string
  /** Tab-separated text that no spreadsheet wrote has quotation marks as ordinary characters. */
  quote: '"' | false
  /** A space follows each delimiter. */
  ltrim: boolean
  names: string[]
  /** The number of rows above the first record, not counting blank ones. */
  skippedRowCount: number
  /** Some cells hold a list or a sequence of tags. */
  hasLists: boolean
}

const LENIENT = { relax_quotes: true, relax_column_count: true, record_delimiter: ['\r\n', '\n', '\r'] }
const SAMPLE_ROW_COUNT = 1000
const BATCH_LENGTH = 200
const MAX_TITLE_ROWS = 5

const isBlank = (cells: string[]) => !cells.some((cell) => cell.trim())

function holdsList(cell: string): boolean {
  // A long list may be damaged, or cut short by the end of the sample.
  if (/^\[(\{["']\w+["']:|[[(]\d+, ?\d+,)/.test(cell)) return true
  const value = parseCell(cell)
  if (typeof value === 'string') return (splitTagSequence(cell)?.length ?? 0) > 1
  // "[1]" is a footnote.
  return !Array.isArray(value) || value.length > 1 || typeof value[0] !== 'number'
}

/** The layout, if `head` is a table with lists in its cells or with a column that is named like a text. */
export function inferCsvLayout(head: string, textField?: string): CsvLayout | undefined {
  const hasOpenQuote = head.split('"').length % 2 === 0
  for (const delimiter of ['\t', ',', ';', '|'].filter((candidate) => head.includes(candidate))) {
    const isRaw = delimiter === '\t' && /(^|\t)"[^"\t\n]*(\t|"[^"\t\r\n])/m.test(head)
    const quote = isRaw ? false : '"'
    const options = { ...LENIENT, delimiter, quote, to: SAMPLE_ROW_COUNT, skip_records_with_error: true } as const
    const rows = parseText(quote && hasOpenQuote ? `${head}"` : head, options).filter((cells) => !isBlank(cells))
    const isNames = (cells: string[]) =>
      cells.filter(Boolean).length > 1 && cells.every((cell) => cell.length < 60 && !holdsList(cell))
    const firstRecord = rows.findIndex((cells) => cells.length > 1 && cells.some(holdsList))
    const opening = rows.slice(0, Math.min(MAX_TITLE_ROWS + 1, firstRecord < 0 ? Infinity : firstRecord))
    const namesText = (name: string) =>
      isTextName(name) || hasName(name, 'token') || name === textField || name === 'annotation_id'
    let headerIndex = opening.findIndex((cells) => isNames(cells) && cells.some(namesText))
    if (headerIndex < 0 && firstRecord < 0) continue
    if (headerIndex < 0) headerIndex = opening.findIndex((cells) => isNames(cells) && !/[.!?]$/.test(cells.join('')))
    const records = rows.slice(headerIndex + 1)
    const header = rows[headerIndex]
    const width = (header ?? rows[firstRecord]!).length
    if (width > MAX_RECORD_FIELDS) continue
    const whole = hasOpenQuote ? records.slice(0, -1) : records
    if (whole.filter(({ length }) => length === width).length < 0.6 * whole.length) continue
    // ", " separates the clauses of prose.
    const namesOffsets = hasOffsets(Object.fromEntries((header ?? []).map((name) => [name, 0])))
    const isProse = !namesOffsets && header?.some((name) => /^ |[.!?]$/.test(name))
    if (firstRecord < 0 && (records.length === 0 || isProse)) continue
    const ltrim = namesOffsets && header!.slice(1).every((name) => name.startsWith(' '))
    const names = Array.from({ length: width }, (_, index) => header?.[index]!.trim() || String(index + 1))
    const uniqueNames = names.map((name, index) => (names.indexOf(name) === index ? name : `${name} ${index + 1}`))
    return { delimiter, quote, ltrim, names: uniqueNames, skippedRowCount: headerIndex + 1, hasLists: firstRecord >= 0 }
  }
  return undefined
}

export async function* readCsvSources(file: string, layout: CsvLayout): AsyncGenerator<RecordSource[]> {
  const { delimiter, quote, ltrim, names } = layout
  let [line, rowCount] = [1, 0]
  async function* readChunks() {
    // Lines are not used, because a cell's offsets may count the carriage returns in it.
    let lineBytes = 0
    for await (const chunk of transcodeToUtf8(readBytes(file))) {
      // The parser's own limit does not count delimiters.
      lineBytes = chunk.includes('\n') ? 0 : lineBytes + chunk.length
      if (lineBytes > MAX_RECORD_BYTES) throw createByteLimitError({ file, line })
      yield chunk
    }
  }
  const parser = parse({ ...LENIENT, delimiter, quote, ltrim, bom: true, max_record_size: MAX_RECORD_BYTES })
  const rows: AsyncIterable<string[]> = pipeline(Readable.from(readChunks()), parser, () => {})
  let batch: RecordSource[] = []
  try {
    for await (const cells of rows) {
      const place = { file, line }
      line += cells.reduce((count, cell) => count + (cell.includes('\n') ? cell.split('\n').length - 1 : 0), 1)
      if (isBlank(cells) || ++rowCount <= layout.skippedRowCount) continue
      const parseRow = () => {
        if (isBlank(cells.slice(names.length)))
          return Object.fromEntries(names.map((name, index) => [name, parseCell(cells[index] ?? '')]))
        const counts = `the row has ${cells.length} cells, but the table has ${names.length} columns`
        throw new UserError(`${counts}. Put quotation marks around a cell that contains the delimiter.`, place)
      }
      if (batch.push({ place, parse: parseRow }) < BATCH_LENGTH) continue
      yield batch
      batch = []
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    const reason = `a quotation mark opens a cell that does not end within ${MAX_RECORD_BYTES >> 20} MB. Close it, or double it.`
    throw new UserError(reason, { file, line })
  }
  yield batch
}

/** The separator, if every word of `lines` ends in a tag, as in `Oslo/B-LOC` or WikiNER's `Oslo|NNP|I-LOC`. */
export function inferInlineSeparator(lines: string[]): string | undefined {
  const words = lines.slice(0, 50).flatMap((line) => line.split(/\s+/).filter(Boolean))
  return ['/', '|', '_'].find(
    (separator) =>
      words.length > lines.slice(0, 50).filter((line) => line.trim()).length &&
      words.some((word) => word.endsWith(`${separator}O`) && word !== 'I/O') &&
      words.filter((word) => word.indexOf(separator, 1) > 0).length > 0.9 * words.length,
  )
}

export async function* readInlineSources(file: string, separator: string): AsyncGenerator<RecordSource[]> {
  // A type may contain the separator, as in "Oslo/B-/location", and a token too, as in "and/or/O".
  const tagStart = new RegExp(`(?<=.)[${separator}](?=[BIESLU]-.|[^${separator}]*$)`)
  for await (const batch of readLineBatches(file))
    yield batch
      .filter(({ text }) => text.trim())
      .map(({ text, line }) => ({
        place: { file, line },
        parse() {
          checkByteCount(text, { file, line })
          const words = text.trim().split(/\s+/)
          const cuts = words.map((word) => tagStart.exec(word)?.index ?? word.length)
          const heads = words.map((word, index) => word.slice(0, cuts[index]))
          const hasPartsOfSpeech = heads.every((head) => head.indexOf(separator, 1) > 0)
          const tokens = hasPartsOfSpeech ? heads.map((head) => head.slice(0, head.lastIndexOf(separator))) : heads
          return { tokens, tags: words.map((word, index) => word.slice(cuts[index]! + 1)) }
        },
      }))
}
