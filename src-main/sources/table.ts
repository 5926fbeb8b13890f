import { pipeline, Readable } from 'node:stream'
import { CsvError, parse } from 'csv-parse'
import { parse as parseText } from 'csv-parse/sync'
import { lineBatches } from '@main/files/lines'
import { type Place, UserError } from '@shared/errors'
import type { Input } from './inputs'

export interface Row extends Required<Place> {
  /** Trimmed, without the empty ones at the end. */
  cells: string[]
}

export interface Layout {
  delimiter: string
  /** The first rows, to recognise the table by. */
  sample: string[][]
  /** Where in the sample the header is, or -1. */
  headerAt: number
  /** How many rows of the sample to skip if there is no header. */
  titleRowCount?: number
}

const DELIMITERS = ['\t', ',', ';', '|']
const SAMPLE_ROWS = 50
const LENIENT = { relax_quotes: true, relax_column_count: true, record_delimiter: ['\r\n', '\n', '\r'] }
const MAX_ROW_CHARS = 1 << 20
/** Surrounds a table that was copied from Markdown. */
export const CODE_FENCE = /^(`{3,}|~{3,})\w*$/

export const isNamedCsv = (file: string): boolean => /\.csv(\.gz|\.bz2)?$/i.test(file)

const isLong = (text: string) => text.length > MAX_ROW_CHARS

/** Without the empty cells at the end. A row that holds only a code fence is empty. */
function trimmed(cells: string[]): string[] {
  const clean = cells.map((cell) => cell.trim())
  const cellCount = clean.findLastIndex(Boolean) + 1
  return cellCount === 1 && CODE_FENCE.test(clean[0]!) ? [] : clean.slice(0, cellCount)
}

/** Finds the delimiter, and the header under any title rows. */
export function findLayout(head: string, isHeader: (cells: string[]) => boolean): Layout {
  const layouts = DELIMITERS.map((delimiter) => {
    const rows = parseText(head, { ...LENIENT, delimiter, to: SAMPLE_ROWS, skip_records_with_error: true })
    const sample = rows.map(trimmed).filter((cells) => cells.length > 0)
    return { delimiter, sample, headerAt: sample.findIndex(isHeader) }
  })
  const rowsCut = ({ sample }: Layout) => sample.filter((cells) => cells.length > 1).length
  // Titles hold commas, but never tabs.
  const best = rowsCut(layouts[0]!) > 0 ? layouts[0] : layouts.toSorted((a, b) => rowsCut(b) - rowsCut(a))[0]
  return layouts.find((layout) => layout.headerAt >= 0) ?? best!
}

/**
 * The layout with its title rows, for a table of several columns that may have no header.
 * Title rows are those with one cell above the first with more, unless `isData` takes that cell for a damaged row.
 */
export function skipTitleRows(layout: Layout, isData: (cell: string) => boolean = () => false): Layout {
  if (layout.headerAt >= 0) return layout
  const firstRowIndex = layout.sample.findIndex((cells) => cells.length > 1 || isData(cells[0]!))
  return { ...layout, titleRowCount: Math.max(0, firstRowIndex) }
}

/** Visits each row under the header that is not empty. */
export async function forEachRow({ bytes, file }: Input, layout: Layout, visit: (row: Row) => void): Promise<void> {
  async function* text() {
    for await (const batch of lineBatches(bytes, file)) {
      // The parser's own limit does not count separators.
      const long = batch.find(({ text }) => isLong(text) && text.split('\r').some(isLong))
      if (long) throw new UserError(`the row is over ${MAX_ROW_CHARS >> 20} MB long. Shorten or remove it.`, long)
      yield batch.map((line) => line.text + '\n').join('')
    }
  }
  let line = 1
  let above = layout.titleRowCount ?? layout.headerAt + 1
  const parser = parse({ ...LENIENT, delimiter: layout.delimiter, max_record_size: MAX_ROW_CHARS })
  await new Promise<void>((resolve, reject) => {
    parser.on('data', (raw: string[]) => {
      const cells = trimmed(raw)
      try {
        if (cells.length > 0 && above-- <= 0) visit({ cells, file, line })
      } catch (error) {
        parser.destroy(error as Error)
      }
      for (const cell of raw) if (cell.includes('\n')) line += cell.split('\n').length - 1
      line++
    })
    parser.on('end', resolve)
    pipeline(Readable.from(text()), parser, (error) => {
      if (!(error instanceof CsvError)) return error && reject(error)
      reject(new UserError('a quotation mark opens a cell that never ends. Close it, or double it.', { file, line }))
    })
  })
}
