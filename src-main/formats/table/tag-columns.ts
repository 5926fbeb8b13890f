// Infers which columns of a token table hold entity tags, and how each spells them.
import type { Place } from '@shared/errors'
import type { Mention } from '@shared/sentence'
import type { ReadSettings } from '../format'
import { hasName, MappingError } from '../mapping'
import { brief } from '../shape'
import { createTagParser, decodeTags, isOutsideTag, parseTags, type TagScheme } from './tags'

/** A sample of one column of a table, or of one of several parallel lists. */
export interface Column {
  name?: string
  values: string[]
}

/** The evidence that a column holds entity tags, the strongest first. */
const EVIDENCE = ['typed', 'bare', 'numbered', 'outside', 'sparse', 'chunks'] as const

export interface TagColumn extends Column {
  index: number
  scheme: TagScheme
  evidence: (typeof EVIDENCE)[number]
  /** The column with the types, if this one has only `B`, `I` and `O`. */
  typeColumn?: { name?: string; index: number }
}

export interface TagSelection {
  selected: TagColumn[]
  /** Columns that resemble tags and are not read. */
  unread: TagColumn[]
  /** The table holds gold and predicted tags side by side, as conlleval's input does. */
  hasPredictions: boolean
}

const PLACEHOLDERS = ['', '_', '-', '*', '0']
const SYNTACTIC_CHUNK = /^[BIES]-(NP|VP|NC|VC)$|\((TOP|S|NP|VP|V|ARG[\dM])[(*-]/
const MIN_TAG_SHARE = 0.6
const MIN_OUTSIDE_SHARE = 0.3

/** The style in which most of `cells` spell a type, if there is one. */
function findAffixStyle(cells: string[]): 'prefix' | 'suffix' | undefined {
  const [prefixCount = 0, suffixCount = 0] = (['prefix', 'suffix'] as const).map(
    (style) => cells.filter((cell) => parseTags(cell, style)?.[0]?.type).length,
  )
  if (Math.max(prefixCount, suffixCount) * 2 < Math.max(1, cells.length)) return undefined
  return prefixCount >= suffixCount ? 'prefix' : 'suffix'
}

function findFeatureKey(cells: string[]): string | undefined {
  if (!cells.some((cell) => /(^|\|)\w+=/.test(cell))) return undefined
  const matches = cells.flatMap((cell) => [...cell.matchAll(/(?:^|\|)(?:([\w:]+)=)?(?:O|[BIESLU]-[^|=]+)(?=\||$)/g)])
  const keys = matches.map(([, key = '']) => key)
  const typedKey = matches.find(([feature]) => /(^|[=|])[BISU]-/.test(feature))
  return typedKey ? (typedKey[1] ?? '') : keys.find((key) => /^(name|ne|ner)$/i.test(key))
}

/** `isLikely` lowers the bar for a column whose name or position suggests tags. */
export function inferTagColumn(column: Column, index: number, isLikely: boolean): TagColumn | undefined {
  const { name, values } = column
  const createColumn = (scheme: TagScheme, evidence: TagColumn['evidence']) => ({ ...column, index, scheme, evidence })
  const countOf = (value: string) => values.reduce((count, cell) => count + Number(cell === value), 0)
  const isNamed = hasName(name, 'tag')
  const isId = !isNamed && (hasName(name, 'sentenceId') || hasName(name, 'documentId'))
  if (values.length === 0 || isId || hasName(name, 'linguistic')) return undefined

  if (values.every((cell) => /^-?\d+$/.test(cell))) {
    const isNumbered = isNamed || (isLikely && values.length > 2 && countOf('0') >= MIN_OUTSIDE_SHARE * values.length)
    return isNumbered ? createColumn({ style: 'prefix', isNumbered }, 'numbered') : undefined
  }
  const outside = values.some(isOutsideTag) ? 'O' : PLACEHOLDERS.toSorted((a, b) => countOf(b) - countOf(a))[0]!
  const cells = values.filter((cell) => !isOutsideTag(cell) && cell !== outside && cell !== '_' && cell !== '-')
  const outsideCount = outside === 'O' ? countOf('O') + countOf('o') : countOf(outside)
  const typedEvidence = cells.some((cell) => SYNTACTIC_CHUNK.test(cell)) ? 'chunks' : 'typed'

  const isBracketed = outside !== 'O' && cells.length > 0 && cells.every((cell) => parseTags(cell, 'bracket'))
  if (isBracketed && values.some((cell) => cell.includes('*'))) return createColumn({ style: 'bracket' }, typedEvidence)
  const featureKey = findFeatureKey(cells)
  if (featureKey !== undefined) return createColumn({ style: 'prefix', featureKey }, 'typed')

  const style = findAffixStyle(cells)
  if (style) {
    const tags = cells.filter((cell) => parseTags(cell, style))
    // Without an O, only a capital letter distinguishes a tag from a word such as "e-mail".
    const isPlausible = outside === 'O' || tags.some((tag) => /^[A-Z][-_:]|[-_][A-Z]$/.test(tag))
    if (isPlausible && values.length - cells.length + tags.length >= MIN_TAG_SHARE * values.length)
      return createColumn({ style, outside }, typedEvidence)
  }
  if (outside === 'O' && cells.every((cell) => cell === 'B' || cell === 'I'))
    return createColumn({ style: 'prefix' }, cells.length > 0 ? 'typed' : 'outside')
  const isCommon = outsideCount >= MIN_OUTSIDE_SHARE * values.length
  if (outside === 'O' && (isNamed || (isCommon && index > 0))) return createColumn({ style: 'bare' }, 'bare')
  if (isNamed && isCommon && cells.length > 0) return createColumn({ style: 'bare', outside }, 'sparse')
  return undefined
}

/** The column that the user chose, read as bare type names if it fits no other scheme. */
export function forceTagColumn(column: Column, index: number): TagColumn {
  const inferred = inferTagColumn({ ...column, name: 'tags' }, index, true)
  const outside = PLACEHOLDERS.find((placeholder) => column.values.includes(placeholder))
  const isBlank = column.values.every((cell) => PLACEHOLDERS.includes(cell))
  const style = !isBlank ? 'bare' : outside === '*' ? 'bracket' : 'prefix'
  return { index, scheme: { style, outside }, evidence: 'bare', ...inferred, ...column }
}

/** Pairs a column of only `B`, `I` and `O` with the one that has its types, as spaCy's `ent_iob_` and `ent_type_`. */
export function pairTypeColumns(candidates: TagColumn[], columns: Column[]): TagColumn[] {
  const isInside = (cell = '') => cell === 'B' || cell === 'I'
  const untyped = candidates.find(({ values }) => values.some(isInside) && values.every((cell) => cell.length <= 1))
  if (!untyped) return candidates
  const hasType = (cell: string) => !isOutsideTag(cell) && !PLACEHOLDERS.includes(cell)
  const index = columns.findIndex(
    (column, at) =>
      at !== untyped.index &&
      column?.values.every((cell, row) => hasType(cell) === isInside(untyped.values[row])) &&
      !column.values.some((cell) => isInside(cell) || /^[BI]-/.test(cell)) &&
      (column.name === undefined ? at > untyped.index : hasName(column.name, 'tag')),
  )
  if (index < 0) return candidates
  const paired = { ...untyped, typeColumn: { name: columns[index]!.name, index } }
  return candidates.filter((column) => column.index !== index).map((column) => (column === untyped ? paired : column))
}

/** The cells of `column`, each joined with its type if that is in a column of its own. */
export function getTagCells(column: TagColumn, getCells: (column: { name?: string; index: number }) => string[]) {
  const cells = getCells(column)
  if (!column.typeColumn) return cells
  const types = getCells(column.typeColumn)
  return cells.map((cell, row) => (types[row] && /^[BI]$/.test(cell) ? `${cell}-${types[row]}` : cell))
}

/** Several columns are read together, as layers of nested mentions or as further types, unless one holds predictions. */
export function selectTagColumns(candidates: TagColumn[], { column }: ReadSettings, mayCompare: boolean): TagSelection {
  const best = EVIDENCE.find((evidence) => candidates.some((candidate) => candidate.evidence === evidence))
  // A column of nothing but O in the sample may have tags further down.
  let selected = candidates.filter(
    ({ evidence, name }) =>
      evidence === best ||
      (best === 'typed' && evidence === 'bare' && name !== undefined) ||
      ((best === 'typed' || best === 'bare') && evidence === 'outside'),
  )
  const isPair = mayCompare && best !== 'outside' && selected.length === 2 && !areLayers(selected, column !== undefined)
  const predicted = isPair ? [selected[1]!] : selected.filter(({ name }) => hasName(name, 'prediction'))
  const hasPredictions = predicted.length > 0 && predicted.length < selected.length
  if (hasPredictions) {
    const takesPredicted = column ? column === 'predicted' : isPair
    selected = selected.filter((candidate) => predicted.includes(candidate) === takesPredicted)
  }
  const isUnread = ({ evidence }: TagColumn) => evidence === 'typed' || evidence === 'bare'
  return { selected, unread: candidates.filter((one) => !selected.includes(one) && isUnread(one)), hasPredictions }
}

/** Whether two unnamed columns are layers of one annotation, as opposed to gold and predicted tags. */
function areLayers(columns: TagColumn[], isEvaluation: boolean): boolean {
  const [first = [], second = []] = columns.map(({ scheme, values }) => {
    const parseCell = createTagParser(scheme)
    return decodeTags(values.map((cell) => parseCell(cell) ?? [])).mentions
  })
  if (first.length === 0 || second.length === 0) return !isEvaluation
  const contains = (outer: Mention, inner: Mention) => outer.start <= inner.start && inner.end <= outer.end
  const nests = (a: Mention, b: Mention) => contains(a, b) || contains(b, a)
  const types = new Set(first.map(({ labels }) => labels.join()))
  const keys = new Set(first.map((mention) => JSON.stringify(mention)))
  const ownTypeShare = second.filter(({ labels }) => !types.has(labels.join())).length / second.length
  const isNested = second.every((inner) => first.some((outer) => nests(outer, inner)))
  // A prediction that misses one or two boundaries also looks nested.
  if (isEvaluation && second.length < 3) return false
  if (second.some((mention) => keys.has(JSON.stringify(mention)))) return isNested && ownTypeShare > 0.5
  return isNested || ownTypeShare === 1
}

/** Gives numbered columns their tag names, or asks for the names. */
export function applyTagNames(columns: TagColumn[], { mapping }: ReadSettings, place: Place): TagColumn[] {
  const numbered = columns.filter(({ scheme }) => scheme.isNumbered)
  if (numbered.length === 0) return columns
  const names = numbered.map(({ name, index }) => (name ? brief(name) : `column ${index + 1}`)).join(' and ')
  const tagNames = mapping?.tagNames
  if (numbered.length > 1 && !mapping?.annotationFields)
    throw new MappingError(
      `the tags in ${names} are numbers. Choose one of these fields (--annotation-fields) and give its tag names (--tag-names).`,
      place,
    )
  if (!tagNames)
    throw new MappingError(
      `the tags in ${names} are numbers. Give the tag names in order from 0 (--tag-names), such as O,B-PER,I-PER.`,
      place,
    )
  const types = tagNames.filter((name) => !isOutsideTag(name))
  const style = findAffixStyle(types) ?? (types.every((name) => parseTags(name, 'prefix')) ? 'prefix' : 'bare')
  const scheme: TagScheme = { style, isNumbered: true, tagNames }
  return columns.map((column) => (column.scheme.isNumbered ? { ...column, scheme } : column))
}
