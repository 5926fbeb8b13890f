// Token tables with one token a line: CoNLL and its relatives, and spreadsheets.
import { basename } from 'node:path'
import { UserError } from '@shared/errors'
import { readLineBatches } from '@main/files/lines'
import { getRecordSplit } from '@main/held-out/split-names'
import { DOCUMENT_START, isDocumentStart, unescapeToken } from '../conll'
import type { Entry, Reading } from '../format'
import { checkByteCount, checkTokenCount, MAX_RECORD_TOKENS } from '../limits'
import { createSample, MappingError } from '../mapping'
import { restUnknown } from '../mentions'
import { brief } from '../shape'
import { splitCells } from './cells'
import { inferLayout, type TableLayout, type TableSample } from './layout'
import { applyTagNames, getTagCells } from './tag-columns'
import { TagDecoder } from './tag-decoder'

const DOCUMENT_COMMENT = /^#\s?(?:begin document \((.*)\)|newdoc\b(?: id\s*=(.*))?|(?:\w+:)?doc(?:ument)?_id\s*=(.*))/

export async function* readTokenTable(file: string, sample: TableSample, reading: Reading): AsyncGenerator<Entry> {
  const reader = new TableReader(file, sample, reading)
  for await (const batch of readLineBatches(file)) {
    for (const { text, line } of batch) reader.addLine(text, line)
    yield* reader.entries.splice(0)
  }
  reader.finishFile()
  yield* reader.entries
}

/** Infers the layout, tells the user about it, and throws a `MappingError` if the tags cannot be read. */
function resolveLayout(file: string, sample: TableSample, reading: Reading): TableLayout {
  const { listener, mapping } = reading
  const getName = (index: number) => sample.columns[index]!.name ?? String(index + 1)
  let layout: TableLayout | undefined
  try {
    layout = inferLayout(sample, reading, { file })
  } finally {
    const isNumbered = layout?.selected.some(({ scheme }) => scheme.isNumbered)
    listener.reportMapping?.({
      file,
      fields: sample.columns.map(({ values }, index) => createSample(getName(index), values)),
      spanFields: [],
      settings: [
        'textField',
        'annotationFields',
        'sentenceField',
        'plainText',
        ...(isNumbered ? (['tagNames'] as const) : []),
      ],
      applied: {
        textField: layout && getName(layout.token),
        annotationFields: layout?.selected.map(({ index }) => getName(index)),
        sentenceField: layout?.sentence === undefined ? undefined : getName(layout.sentence),
      },
    })
  }
  if (layout.selected.length === 0 && mapping?.annotationFields?.length !== 0) {
    const isConllU = sample.columns.length === 10 && layout.token === 1
    const table = isConllU ? 'this is CoNLL-U, but no column' : `none of the ${sample.columns.length} columns`
    throw new MappingError(
      `${table} holds entity tags such as O or B-PER. Choose the column of tags (--annotation-fields), or read the file as prose (--plain-text).`,
      { file },
    )
  }
  for (const { index } of layout.unread)
    listener.notice(`The column ${brief(getName(index))} resembles tags and is not read`, { file })
  const heading = sample.columns.some(({ name }) => name) ? 'A row of column names' : 'A title'
  if (layout.headerLine) listener.notice(`${heading} is passed over`, { file, line: layout.headerLine })
  if (layout.tokenPrefix) listener.notice(`The prefix ${brief(layout.tokenPrefix)} is removed from tokens`, { file })
  return { ...layout, selected: applyTagNames(layout.selected, reading, { file }) }
}

/** Collects the rows of one table into `entries`. */
export class TableReader {
  readonly entries: Entry[] = []
  private readonly layout: TableLayout
  private readonly decoder: TagDecoder
  private readonly width: number
  /** The last column holds tags, so it can be found in a row with too many or too few cells. */
  private readonly alignsRight: boolean
  private rows: string[][] = []
  private lines: number[] = []
  private hasBadRow = false
  private header?: string
  private sentenceId?: string
  private documentId?: string
  private fileid?: string
  private documentCount = 0
  private senid = 0
  /** The last word of a CoNLL-U multiword token that was read in place of its words. */
  private coveredUntil = 0

  constructor(
    private readonly file: string,
    sample: TableSample,
    private readonly reading: Reading,
  ) {
    this.layout = resolveLayout(file, sample, reading)
    const { selected, columns } = this.layout
    this.decoder = new TagDecoder(
      selected.map(({ scheme }) => scheme),
      reading.listener,
    )
    this.width = columns.length
    this.alignsRight = selected.some(
      ({ index, scheme }) => index === this.width - 1 && scheme.outside !== '' && scheme.style !== 'bracket',
    )
  }

  addLine(text: string, line: number): void {
    const { layout, file } = this
    if (line === layout.headerLine) this.header = text
    if (line <= (layout.headerLine ?? 0) || text === this.header) return
    checkByteCount(text, { file, line })
    let cells = splitCells(text, layout.dialect)
    if (!cells.some(Boolean)) return this.addBlankRow()
    if (isDocumentStart(cells, layout.token)) return this.readDocumentStart(line)
    if (cells.length !== this.width) cells = this.alignCells(cells, text)
    if (text[0] === '#' && this.isComment(text, cells)) return this.readComment(text)
    if (layout.token > 0 && this.isOmittedWord(cells)) return
    this.addRow(cells, line)
  }

  addRow(cells: string[], line: number): void {
    const { flags } = this.layout
    this.checkBoundary(cells)
    // One row past the limit is enough to refuse the sentence.
    if (this.rows.length <= MAX_RECORD_TOKENS) {
      this.rows.push(cells)
      this.lines.push(line)
    }
    if (flags !== undefined && /EndOfSentence|PySBDSegment/.test(cells[flags] ?? '')) this.finishSentence()
  }

  /** A sentence column takes precedence over blank lines. */
  addBlankRow(): void {
    if (this.layout.sentence === undefined) this.finishSentence()
  }

  /** Reports a row that cannot be parsed, and leaves out the sentence that it interrupts. */
  addBadRow(error: UserError): void {
    this.reading.listener.skip(error.reason, error.place ?? { file: this.file })
    this.hasBadRow = true
  }

  finishFile(): void {
    this.finishSentence()
    this.decoder.reportRepairs(this.file)
  }

  private getTags(cells: string[]) {
    return this.decoder.parsers[0]?.(cells[this.layout.selected[0]!.index] ?? '')
  }

  private alignCells(cells: string[], text: string): string[] {
    const { token, dialect } = this.layout
    if (!this.alignsRight) return cells
    const filled = cells.slice(0, cells.findLastIndex(Boolean) + 1)
    const extraCount = filled.length - this.width
    if (filled.length <= token + 1) return /^\s/.test(text) && this.width === 2 ? ['', ...filled] : filled
    if (extraCount < 0) return filled.toSpliced(token + 1, 0, ...new Array<string>(-extraCount).fill(''))
    // MultiNERD adds cells after the tag of a mention's first token.
    const endsInTag = this.decoder.parsers.at(-1)!(filled.at(-1)!)
    if (dialect.delimiter === '\t' && !endsInTag && this.getTags(filled)) return filled
    // The token itself contains the delimiter, as in "New York B-LOC" and ",,O".
    const parts = filled.slice(token, token + extraCount + 1)
    const isToken = dialect.delimiter !== '\t' && (this.width === token + 2 || !parts[0])
    const joined = isToken ? parts.join(dialect.delimiter) : (parts.find(Boolean) ?? '')
    return filled.toSpliced(token, extraCount + 1, joined)
  }

  private isComment(text: string, cells: string[]): boolean {
    const { token, selected, dialect } = this.layout
    if (token > 0 && !selected.some(({ index }) => index === 0)) return true
    if (/^# ?[\w:.]+( \w+)? = |^#(begin|end) document/.test(text)) return true
    if (text.startsWith('# ') && dialect.delimiter !== ' ' && !text.includes(dialect.delimiter))
      return !/^# +(O|[BI]-\S+)$/.test(text)
    const tags = this.getTags(cells)
    if (!tags) return this.rows.length === 0
    return this.rows.length === 0 && text.startsWith('# ') && tags.length > 0 && selected[0]!.scheme.style === 'bare'
  }

  private readComment(text: string): void {
    const match = DOCUMENT_COMMENT.exec(text)
    if (match) this.startDocument((match[1] ?? match[2] ?? match[3])?.trim())
  }

  private readDocumentStart(line: number): void {
    const { file, rows, layout } = this
    if (rows.length > 0 && layout.hasBlankLines)
      this.reading.listener.notice(`${DOCUMENT_START} inside a sentence is read as the start of a document`, {
        file,
        line,
      })
    this.startDocument()
  }

  private startDocument(name?: string): void {
    this.finishSentence()
    const fileid = name || `${basename(this.file)}#${++this.documentCount}`
    if (fileid !== this.fileid) [this.fileid, this.senid] = [fileid, 0]
  }

  /** CoNLL-U has rows for empty nodes (`3.1`), and for a multiword token (`1-2`) as well as for its words. */
  private isOmittedWord(cells: string[]): boolean {
    if (this.width < 10 || this.layout.token !== 1) return false
    const [, first, separator, last] = /^(\d+)(?:([-.])(\d+))?$/.exec(cells[0]!) ?? []
    if (!separator) return this.coveredUntil > 0 && Number(first) <= this.coveredUntil
    const isTagged = separator === '-' && Boolean(this.getTags(cells)?.length)
    if (isTagged) this.coveredUntil = Number(last)
    return !isTagged
  }

  /** Ends the sentence or the document if a column says that `cells` begin a new one. */
  private checkBoundary(cells: string[]): void {
    const { sentence, tokenNumber, document } = this.layout
    if (document !== undefined && cells[document] && cells[document] !== this.documentId) {
      this.documentId = cells[document]
      this.startDocument(/^\d+$/.test(this.documentId) ? `${basename(this.file)}#${this.documentId}` : this.documentId)
    }
    if (sentence !== undefined) {
      if (!cells[sentence] || cells[sentence] === this.sentenceId) return
      this.sentenceId = cells[sentence]
      this.finishSentence()
    } else if (tokenNumber !== undefined && Number(cells[tokenNumber]) <= Number(this.rows.at(-1)?.[tokenNumber]))
      this.finishSentence()
  }

  private finishSentence(): void {
    const { rows, lines, file, layout, hasBadRow } = this
    if (rows.length === 0) return
    ;[this.rows, this.lines, this.coveredUntil, this.hasBadRow] = [[], [], 0, false]
    if (hasBadRow) return
    const getColumn = (index: number) => rows.map((cells) => cells[index] ?? '')
    const { tokenPrefix: prefix, selected, link, split, headerLine, dialect } = layout
    const place = { file, line: lines[0] }
    try {
      checkTokenCount(rows.length, place)
      let sentence = this.decoder.decodeSentence({
        tokens: getColumn(layout.token).map((token) =>
          prefix && token.startsWith(prefix) ? token.slice(prefix.length) : unescapeToken(token),
        ),
        columns: selected.map((column) => getTagCells(column, ({ index }) => getColumn(index))),
        links: link === undefined ? undefined : getColumn(link),
        getPlace: (index) => ({ file, line: lines[index] }),
      })
      if (sentence.tokens.length === 0) return
      if (selected.length === 0) sentence = restUnknown(sentence)
      if (this.fileid !== undefined) Object.assign(sentence, { fileid: this.fileid, senid: this.senid++ })
      const isSpreadsheet = headerLine !== undefined && dialect.isQuoted
      const entry: Entry = { sentence, place, format: isSpreadsheet ? 'table' : 'conll' }
      if (split !== undefined) entry.split = getRecordSplit({ split: rows[0]![split] })
      this.entries.push(entry)
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      this.reading.listener.skip(error.reason, error.place ?? place)
    }
  }
}
