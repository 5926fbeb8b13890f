// Infers the layout of a token table from its opening lines: the delimiter, the header and the role of each column.
import type { Place } from '@shared/errors'
import { getRecordSplit } from '@main/held-out/split-names'
import { isDocumentStart } from '../conll'
import type { ReadSettings } from '../format'
import { FIELD_NAMES, hasName, normalizeName, resolveField, resolveFields } from '../mapping'
import { listDialects, splitCells, type Dialect } from './cells'
import {
  forceTagColumn,
  inferTagColumn,
  pairTypeColumns,
  selectTagColumns,
  type Column,
  type TagColumn,
  type TagSelection,
} from './tag-columns'
import { isOutsideTag, parseTags } from './tags'

/** The opening rows of a file that has one token a line, whether or not any column holds tags. */
export interface TableSample {
  dialect: Dialect
  columns: Column[]
  /** The last line above the tokens: that of the column names, or of a title. */
  headerLine?: number
  candidates: TagColumn[]
  hasBlankLines: boolean
}

/** Each number is the index of a column. */
export interface TableLayout extends TableSample, TagSelection {
  token: number
  /** Its value changes where a sentence begins. */
  sentence?: number
  /** The token's number, which starts again where a sentence begins. */
  tokenNumber?: number
  document?: number
  link?: number
  /** HIPE's flags, among them `EndOfSentence`. */
  flags?: number
  split?: number
  /** WikiANN's language code, such as `en:`, with which every token begins. */
  tokenPrefix?: string
}

interface Row {
  cells: string[]
  line: number
  isTitle?: boolean
}

const TOKEN_NUMBER = /^\d+([-.]\d+)?$/
/** A tag that is no word of prose, or a cell without a tag. */
const CAPITAL_TAG = /^([O_]?|[BIESLU][-_](?!\d+\W*$).+|[A-Z]{2,}-[BIES])$/
const RECORD_CELL = /^O[ ,](O\b|[BI]-)|^[BI]-[^\s,]+( [BI]-|,I-.*,O|[ ,]O\b)|^\[\{"\w+":/
/** A tag with a type, as opposed to "B-12", "U-boat" or "Oh". */
const TYPED_TAG = /^[BI][-_]\D|^[ESLU][-_][A-Z/]|\w[-_][BIES]$|^\(?[A-Z]{3}|^\/\w|=/
const MIN_UNTYPED_ROWS = 8
const MAX_SAMPLE_LINES = 3000
const MAX_COLUMNS = 200
const MAX_TITLE_ROWS = 5
const CONLL_2012 = { minWidth: 12, token: 3, tag: 10 }

const isTag = (cell: string) => Boolean(parseTags(cell, 'prefix') ?? parseTags(cell, 'suffix'))
const isCertainTag = (cell: string) => /^O$|^[BI]-.*[A-Z/]|^[A-Z]{2,}-[BI]$/.test(cell)
const isBlank = (cells: string[]) => !cells.some(Boolean)
const getShare = <T>(items: T[], test: (item: T, index: number) => unknown) => items.filter(test).length / items.length

export function sampleTable(lines: string[]): TableSample | undefined {
  const opening = lines.slice(0, MAX_SAMPLE_LINES)
  const samples = listDialects(opening).flatMap((dialect) => sampleDialect(opening, dialect) ?? [])
  return samples.find(({ candidates }) => candidates.length > 0) ?? samples.find(isUntaggedTable)
}

/** Whether a few lines such as "blood type O" are all the evidence for a table. */
export function resemblesProse({ dialect, headerLine, columns, candidates }: TableSample, lines: string[]): boolean {
  const tokens = columns[0]!.values
  if (dialect.delimiter === '\t' || headerLine !== undefined || tokens.length >= MIN_UNTYPED_ROWS) return false
  const hasTypes =
    lines.some((line) => / [BI]-\D/.test(line)) ||
    candidates.some(({ values }) => values.some((cell) => TYPED_TAG.test(cell)))
  return !hasTypes && !tokens.some((token) => /^[.,!?]$/.test(token))
}

/** Spaces and commas also occur in prose, so without tags only tabs or column names show a table. */
function isUntaggedTable({ dialect, columns, headerLine }: TableSample): boolean {
  const filled = columns.filter(({ values }) => values.some(Boolean))
  const hasPhrases = filled.some(({ values }) => getShare(values, (cell) => /\s.*\s/.test(cell)) > 0.2)
  const isDelimited = dialect.delimiter === '\t' || (headerLine !== undefined && dialect.delimiter !== ' ')
  return isDelimited && filled.length > 1 && columns[0]!.values.length > 1 && !hasPhrases
}

function sampleDialect(lines: string[], dialect: Dialect): TableSample | undefined {
  const allRows = lines.map((text, index): Row => ({ cells: splitCells(text, dialect), line: index + 1 }))
  const isComment = (cells: string[]) => cells[0]!.startsWith('#') && !cells.slice(1).some(isTag)
  let rows = allRows.filter(({ cells }) => !isBlank(cells) && !isDocumentStart(cells) && !isComment(cells))
  const header = findHeader(rows, dialect) ?? findTitle(rows, dialect)
  if (header) rows = rows.filter(({ line, cells }) => line > header.line && cells.join() !== header.cells.join())

  const widths = rows.map(({ cells }) => cells.length).sort((a, b) => a - b)
  const median = widths[widths.length >> 1] ?? 0
  // CoNLL-2012 adds a column for each predicate of a sentence.
  const isRagged = widths[0]! >= CONLL_2012.minWidth && rows.every(({ cells }) => /[(*]/.test(cells[CONLL_2012.tag]!))
  const width = isRagged ? CONLL_2012.tag + 1 : median
  const evenRows = rows.filter(({ cells }) => isRagged || cells.length === width)
  if (width < 2 || width > MAX_COLUMNS || evenRows.length < 0.6 * rows.length) return undefined

  const declared = lines.map((line) => /^# global\.columns = (.*)/.exec(line)?.[1]).find(Boolean)
  const names = (header && !header.isTitle ? header.cells : undefined) ?? declared?.trim().split(/\s+/)
  const columns = Array.from({ length: width }, (_, index) => ({
    name: names?.[index] || undefined,
    values: evenRows.map(({ cells }) => cells[index]!),
  }))
  const isEven = evenRows.length > 0.9 * rows.length
  const isSpaced = dialect.delimiter === ' '
  let candidates = isRagged
    ? [forceTagColumn(columns[CONLL_2012.tag]!, CONLL_2012.tag)]
    : columns.flatMap((column, index) => inferTagColumn(column, index, index === width - 1 && width < 5) ?? [])
  if (!isEven) candidates = candidates.filter(({ evidence }) => evidence !== 'bare' && evidence !== 'numbered')
  // Prose may contain "U-boat", "B-52" or "O", but hardly both a type and an O in one column.
  if (dialect.delimiter !== '\t' && !header)
    candidates = candidates.filter(
      ({ values, index, evidence, scheme }) =>
        scheme.style === 'bracket' ||
        scheme.isNumbered ||
        (scheme.outside === '0' && values.includes('0') && values.some(isCertainTag)) ||
        (values.length > 2 && values.some(isOutsideTag) && (index > 0 || evidence === 'typed')) ||
        (index > 0 && values.every((cell) => CAPITAL_TAG.test(cell)) && (width === 2 || values.some(isCertainTag))),
    )
  const isWords = ({ values }: Column) => getShare(values, (cell) => /^\S+$/.test(cell)) >= 0.5
  const textColumns = columns.filter(({ name }) => hasName(name, 'token') && !hasName(name, 'sentenceId'))
  const hasTokens = (textColumns.length > 0 ? textColumns : columns).some(isWords)
  // A text beside its tags or its spans is a record, not a token.
  const hasSequences = columns.some(({ values }) => values.some((cell) => RECORD_CELL.test(cell)))
  if (!hasTokens || (hasSequences && !isSpaced)) return undefined

  const isInside = ({ line }: Row) => line > rows[0]!.line && line < rows.at(-1)!.line
  const hasBlankLines = allRows.some((row) => isBlank(row.cells) && isInside(row))
  return { dialect, columns, headerLine: header?.line, candidates, hasBlankLines }
}

/** The last row of a title above a table without column names. Unlike a token, it is a phrase in a cell of its own. */
function findTitle(rows: Row[], { delimiter }: Dialect): Row | undefined {
  const isPhrase = ({ cells }: Row) => cells[0]!.includes(' ') && isBlank(cells.slice(1))
  const count = rows.findIndex((row) => !isPhrase(row))
  return delimiter === '\t' && count > 0 && count <= MAX_TITLE_ROWS ? { ...rows[count - 1]!, isTitle: true } : undefined
}

function findHeader(rows: Row[], { delimiter }: Dialect): Row | undefined {
  for (const [index, row] of rows.slice(0, MAX_TITLE_ROWS + 1).entries()) {
    const { cells } = row
    const below = rows.slice(index + 1, index + 20).map((next) => next.cells)
    if (cells.some((cell) => isTag(cell) && !/^(NE|NER)\b/i.test(cell))) break
    const tokenIndex = cells.findIndex((cell) => hasName(cell, 'token'))
    const isTagName = (cell: string, at: number) => at !== tokenIndex && hasName(cell, 'tag') && !cell.startsWith('/')
    const fitsWidth = delimiter !== ' ' || below.some(({ length }) => length === cells.length)
    if (tokenIndex >= 0 && fitsWidth && cells.some(isTagName)) return row
    // A title has no columns, so this row is either a header with other names or a token with a bare tag.
    if (cells.filter(Boolean).length < 2 || cells.length !== below[0]?.length) continue
    const isTagColumn = (_: string, at: number) =>
      below.every((next) => isTag(next[at] ?? 'O')) && below.some((next) => (next[at] ?? '').length > 2)
    if (cells.some(isTagColumn) && cells.every((cell) => !/^[\d_-]+$/.test(cell))) return row
    if (delimiter !== ' ') break
  }
  return undefined
}

/** Throws a `MappingError` if the mapping names a column that the table lacks. */
export function inferLayout(sample: TableSample, settings: ReadSettings, place: Place): TableLayout {
  const { columns, hasBlankLines } = sample
  const { textField, annotationFields, sentenceField } = settings.mapping ?? {}
  const names = columns.map(({ name }) => name)
  const chosenTags = resolveFields(annotationFields, names, place)?.map((at) => forceTagColumn(columns[at]!, at))
  const tagColumns = chosenTags ?? sample.candidates
  const findColumn = (test: (column: Column, index: number) => unknown) => {
    const index = columns.findIndex((column, at) => !tagColumns.some((tag) => tag.index === at) && test(column, at))
    return index < 0 ? undefined : index
  }
  const findNamed = (pattern: RegExp, except?: number) =>
    findColumn(({ name }, index) => index !== except && name && pattern.test(normalizeName(name)))
  const isNumbers = ({ values }: Column) => getShare(values, (cell) => TOKEN_NUMBER.test(cell)) > 0.9
  const isRepetitive = ({ values }: Column) =>
    values.length > 2 && getShare(values, (cell, at) => !cell || cell === values[at - 1]) >= 0.5

  const isConll2012 = columns.length > CONLL_2012.tag && tagColumns[0]?.scheme.style === 'bracket'
  const token =
    resolveField(textField, names, place) ??
    findColumn(({ name }) => hasName(name, 'token') && !hasName(name, 'sentenceId')) ??
    (isConll2012 ? CONLL_2012.token : undefined) ??
    findColumn((column) => !isNumbers(column) && !isRepetitive(column)) ??
    findColumn(({ values }) => values.some(Boolean)) ??
    0
  const candidates = pairTypeColumns(
    tagColumns.filter(({ index }) => index !== token),
    columns,
  )
  const isGermEval = columns.length === 4 && token === 1 && isNumbers(columns[0]!)
  const endsInTags = [1, 2].every((back) => candidates.at(-back)?.index === columns.length - back)
  const selection = chosenTags
    ? { selected: candidates, unread: [], hasPredictions: false }
    : selectTagColumns(candidates, settings, endsInTags && !isGermEval && !names.some(Boolean))

  const findUnnamed = (test: (column: Column) => boolean) =>
    hasBlankLines ? undefined : findColumn((column, index) => index < token && test(column))
  const { values: tokens } = columns[token]!
  const prefix = /^[a-z]{2,3}(-[a-z]+)*:(?=.)/.exec(tokens[0]!)?.[0]
  return {
    ...sample,
    ...selection,
    token,
    sentence:
      resolveField(sentenceField, names, place) ??
      findNamed(FIELD_NAMES.sentenceId, token) ??
      findUnnamed((column) => isRepetitive(column) && new Set(column.values).size > 1),
    tokenNumber: findUnnamed(
      ({ values }) => getShare(values, (cell, at) => Number(cell) === Number(values[at - 1]) + 1) >= 0.5,
    ),
    document: findNamed(FIELD_NAMES.documentId, token),
    link: findNamed(FIELD_NAMES.link, token),
    flags: findNamed(/^misc$/, token),
    split: findColumn(({ name = '', values }) => getRecordSplit({ [name]: values[0] })),
    tokenPrefix:
      prefix && tokens.length > 1 && tokens.every((cell) => !cell || cell.startsWith(prefix)) ? prefix : undefined,
  }
}
