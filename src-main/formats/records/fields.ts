// Brings records of any shape into one form: a flat map from field names to texts and lists.
import { UserError, type Place } from '@shared/errors'
import { getRecordSplit } from '@main/held-out/split-names'
import type { JsonObject } from '../format'
import { checkFieldCount } from '../limits'
import { cacheByName, hasName, listNames, normalizeName } from '../mapping'
import { brief, isObject, isStringList } from '../shape'
import { expandBioC, isBioC } from './bioc'
import { parseCell } from './literal'
import { hasOffsets, parseSpan } from './spans'

/** A nested field has a dotted name, such as `spans.sc` or `tokens.ner`. */
export type Fields = Map<string, unknown>

/** The likeliest first. */
export const TEXT_NAMES =
  `text data sentence content raw full_text source_text raw_text original_text document body input
  inputs context passage paragraph abstract utterance query tweet sent`.split(/\s+/)
const ANNOTATION_NAME = /(^|_)(entities|entity|ents|spans?|mentions?|annotations?|ner|labels?|tags|results?)(_|$)/
const MAX_DEPTH = 4
const MAX_TOKEN_PROPERTIES = 50

export const getLeafName = (name: string) => name.slice(name.lastIndexOf('.') + 1)
export const isTextName = cacheByName((name) => TEXT_NAMES.includes(normalizeName(getLeafName(name))))
export const isAnnotationName = cacheByName(
  (name) => ANNOTATION_NAME.test(normalizeName(name)) && !hasName(name, 'linguistic'),
)
const isScalar = (value: unknown) => typeof value !== 'object' || value === null

/** The tags of a string such as "B-PER I-PER O" or "B-PER,I-PER,O". */
export function splitTagSequence(text: string): string[] | undefined {
  if (!/^\s*(O|[BIESLU]-\S+|\S+-[BIES])(\s|,|$)/.test(text)) return undefined
  const tags = text.trim().split(/\s/.test(text.trim()) ? /,?\s+/ : ',')
  return tags.every((tag) => /^(O|[BIESLU]-.+|.+-[BIES])$/.test(tag)) ? tags : undefined
}

/** The records that a parsed value stands for: itself, or those that it wraps. */
export function* expandRecord(value: unknown, place: Place, depth = 0): Generator<JsonObject> {
  const record = Array.isArray(value) ? convertList(value) : value
  if (!isObject(record)) {
    if (Array.isArray(value) && depth < MAX_DEPTH && value.length > 0 && !value.some(isScalar)) {
      if (!value.some(hasOffsets)) {
        for (const item of value) yield* expandRecord(item, place, depth + 1)
        return
      }
      throw new UserError('these spans have no text. Write each record as {"text": …, "entities": […]}.', place)
    }
    throw new UserError(`a record must be a JSON object, not ${brief(value)}. Mend or remove it.`, place)
  }
  if (isBioC(record)) return yield* expandBioC(record, place)
  const lists = depth < MAX_DEPTH ? findRecordLists(record, depth) : []
  if (lists.length === 0) return yield* splitColumns(record, place) ?? [record]
  if (lists.length > 1 && !lists.every(([name]) => getRecordSplit({ split: name })))
    throw new UserError(
      `the lists ${listNames(lists.map(([name]) => name))} all hold records. Save each in a file of its own.`,
      place,
    )
  for (const [name, items] of lists) {
    const split = getRecordSplit({ split: name }) ?? getRecordSplit(record)
    const inherited = { ...(split && { split }), ...pickDocumentId(record, name) }
    for (const item of items)
      if (item !== null) for (const child of expandRecord(item, place, depth + 1)) yield { ...inherited, ...child }
  }
}

function pickDocumentId(record: JsonObject, listName: string): JsonObject {
  const isDocument = listName === 'paragraphs' || listName === 'sentences'
  const name = Object.keys(record).find((key) => hasName(key, 'documentId') || (isDocument && key === 'id'))
  return name === undefined ? {} : { doc_id: record[name] }
}

/** spaCy's `[text, {entities}]`, `[text, spans]`, `[tokens, tags]`, and a sentence as `[[token, tag], …]`. */
function convertList(list: unknown[]): JsonObject | undefined {
  const [content, annotations] = list
  if (isObject(content) && isTokenList('', content)) return { tokens: list }
  const isRow = (row: unknown) => Array.isArray(row) && row.every(isScalar) && row.length === (content as []).length
  const isTag = (cell: unknown) => typeof cell === 'string' && splitTagSequence(cell)
  if (isStringList(content) && content.length > 1 && list.every(isRow) && isTag(content.at(-1))) {
    const columns = content.map((_, index) => (list as unknown[][]).map((row) => row[index]))
    return Object.fromEntries(columns.map((column, index) => [index === 0 ? 'tokens' : `tags ${index}`, column]))
  }
  if (list.length !== 2 || !(typeof content === 'string' || isStringList(content))) return undefined
  const contentField = { [typeof content === 'string' ? 'content' : 'tokens']: content }
  if (isObject(annotations)) return { ...contentField, ...annotations }
  return Array.isArray(annotations) ? { ...contentField, labels: annotations } : undefined
}

const hasContent = (record: JsonObject) =>
  Object.entries(record).some(([name, value]) =>
    typeof value === 'string' ? isTextName(name) : Array.isArray(value) && /^(tokens|words|tokenized_text)$/.test(name),
  )

/** The fields that hold lists of records, as in `{"data": […]}` and spaCy's `paragraphs` and `sentences`. */
function findRecordLists(record: JsonObject, depth: number): [name: string, items: unknown[]][] {
  const entries = Object.entries(record)
  const isOwnContent = hasContent(record)
  if (isOwnContent && entries.some(([, value]) => Array.isArray(value) && parseSpan(value[0])?.hasType)) return []
  const isRecord = (item: unknown): boolean => {
    if (Array.isArray(item) && isObject(item[0])) return !isOwnContent && isTokenList('', item[0])
    if (Array.isArray(item))
      return !isOwnContent && item.length === 2 && typeof item[0] === 'string' && !isScalar(item[1])
    if (!isObject(item) || hasOffsets(item)) return false
    if (isBioC(item)) return true
    // Label Studio's tasks, and the rows of the Hugging Face dataset viewer.
    if ([item.data, item.row].some((inner) => isObject(inner) && hasContent(inner))) return true
    if (!hasContent(item)) return depth < MAX_DEPTH && findRecordLists(item, depth + 1).length > 0
    const names = Object.keys(item)
    const hasLists = names.some(
      (name) => Array.isArray(item[name]) && /^(tokens|words|sentences|entities|ents|spans)$/.test(name),
    )
    return hasLists || (!isOwnContent && !isStringList(item.labels))
  }
  // Records keyed by their ids or their splits.
  const isKeyed = (value: unknown) =>
    isObject(value) &&
    hasContent(value) &&
    Object.keys(value).some((name) => Array.isArray(value[name]) && isAnnotationName(name))
  if (!isOwnContent && entries.filter(([, value]) => isKeyed(value)).length > 1) {
    const keyed = entries.filter(([, value]) => isObject(value) && hasContent(value))
    const hasSplits = keyed.every(([name]) => getRecordSplit({ split: name }))
    return hasSplits ? keyed.map(([name, value]) => [name, [value]]) : [['records', keyed.map(([, value]) => value)]]
  }
  return entries.flatMap(([name, value]) => {
    if (isObject(value) && !isOwnContent && depth < MAX_DEPTH) return findRecordLists(value, depth + 1)
    const isList = Array.isArray(value) && !/^(tokens|words)$/.test(name) && value.slice(0, 3).some(isRecord)
    return isList ? [[name, value]] : []
  })
}

/** The rows of a table that is stored by columns, as pandas and Hugging Face write it, or of a DyGIE document. */
function splitColumns(record: JsonObject, place: Place): JsonObject[] | undefined {
  const toList = (value: unknown) => (isObject(value) && '0' in value ? Object.values(value) : value)
  const entries = Object.entries(record)
  const [contentName, content] =
    entries.find(([name, value]) =>
      isObject(value)
        ? '0' in value && (isTextName(name) || hasName(name, 'token'))
        : Array.isArray(value) && Array.isArray(value[0]) && hasName(name, 'token') && isStringList(value[0]),
    ) ?? []
  const rows = toList(content)
  if (!Array.isArray(rows)) return undefined
  checkFieldCount(entries.length, place)
  const columns = entries.flatMap(([name, value]) => {
    const column = toList(value)
    if (isScalar(column) || (Array.isArray(column) && column.length === rows.length)) return [[name, column] as const]
    if (!isAnnotationName(name)) return []
    throw new UserError(`${brief(name)} does not have an item for each of the ${rows.length} records. Mend it.`, place)
  })
  let offset = 0
  return rows.map((tokens: unknown, index) => {
    const row: JsonObject = Object.fromEntries(
      columns.map(([name, column]) => [name, Array.isArray(column) ? column[index] : column]),
    )
    // DyGIE counts tokens from the start of the document.
    if (contentName !== 'sentences' || !Array.isArray(tokens)) return row
    const shift = (value: unknown, at: number) => (at < 2 && typeof value === 'number' ? value - offset : value)
    for (const name of ['ner', 'predicted_ner'])
      if (Array.isArray(row[name])) row[name] = row[name].map((span) => (Array.isArray(span) ? span.map(shift) : span))
    offset += tokens.length
    return row
  })
}

export function flattenFields(record: JsonObject, fields: Fields = new Map(), prefix = '', depth = 0): Fields {
  for (const [key, raw] of Object.entries(record)) {
    if (key === 'handbox') continue
    const name = prefix + key
    const value = typeof raw === 'string' && /^[[{]/.test(raw) && isAnnotationName(key) ? parseCell(raw) : raw
    if (Array.isArray(value) && isObject(value[0]) && isTokenList(key, value[0])) {
      for (const property of Object.keys(value[0]).slice(0, MAX_TOKEN_PROPERTIES))
        fields.set(
          `${name}.${property}`,
          value.map((token) => (isObject(token) ? token[property] : undefined)),
        )
    } else if (!isObject(value)) fields.set(name, value)
    else if (hasOffsets(value)) fields.set(name, [value])
    else {
      const spans = zipSpans(value)
      if (spans || depth >= MAX_DEPTH) fields.set(name, spans ?? value)
      else flattenFields(value, fields, `${name}.`, depth + 1)
    }
  }
  return fields
}

function isTokenList(name: string, first: JsonObject): boolean {
  if (/^(tokens|words)$/i.test(name)) return true
  const isTag = (value: unknown) => typeof value === 'string' && splitTagSequence(value)
  return (
    !hasOffsets(first) && Object.keys(first).some((key) => hasName(key, 'token')) && Object.values(first).some(isTag)
  )
}

/** Hugging Face stores a list of spans as an object of parallel lists. */
function zipSpans(columns: JsonObject): JsonObject[] | undefined {
  const lists = Object.entries(columns).filter((entry): entry is [string, unknown[]] => Array.isArray(entry[1]))
  if (lists.length > MAX_TOKEN_PROPERTIES || !hasOffsets(Object.fromEntries(lists.map(([name]) => [name, 0]))))
    return undefined
  const length = Math.max(...lists.map(([, list]) => list.length))
  return Array.from({ length }, (_, index) => Object.fromEntries(lists.map(([name, list]) => [name, list[index]])))
}
