// One span of a span record, whether it is a list such as [0, 3, "PER"] or an object with any of the usual fields.
import type { Place } from '@shared/errors'
import type { FieldMapping } from '@shared/field-mapping'
import { Hierarchy } from '@shared/hierarchy'
import type { Sentence, Span } from '@shared/sentence'
import type { JsonObject, Listener } from '../format'
import type { FileSpan } from '../locate-spans'
import { cacheByName, listNames, MappingError, normalizeName } from '../mapping'
import { brief, isEmptyValue, isObject } from '../shape'

/** A span whose offsets are found. What they count, and which attribute is its type, is not yet known. */
export interface RawSpan extends Span {
  /** The other fields of an object. Those of a list are named by their position from 1. */
  attributes: [name: string, value: unknown][]
  /** The text that the file says is there. */
  quote?: string
  hasType: boolean
  isList?: boolean
  /** The offsets are named `token_start` and `token_end`, as Prodigy names its inclusive ones. */
  hasTokenOffsets?: boolean
}

/** The likeliest first. `entity` is last because it often holds the text. */
const TYPE_NAMES = `labels label taxonomy entity_group entity_type entity_label ent_type types type ner_tag tags tag ner
  category class entity`.split(/\s+/)
const UNIT = '(char|character|span|entity|mention)'
const SUFFIX = '(_?(offset|char|pos|position|idx|index|ix))*'
const ROLES = Object.entries({
  start: new RegExp(`^(${UNIT}_?|offset_)?(start|begin|from)${SUFFIX}$`),
  end: new RegExp(`^(${UNIT}_?|offset_)?(end|stop|to)${SUFFIX}$`),
  tokenStart: /^(token_start|start_token)(_?(idx|index))?$/,
  tokenEnd: /^(token_end|end_token)(_?(idx|index))?$/,
  range: /^(span|offsets?|pos|position|location|range|char_span)$/,
  length: /^(length|len)$/,
  type: new RegExp(`^(${TYPE_NAMES.join('|')})$`),
  furtherType:
    /(sub|fine|grained|coarse|super|parent|secondary)_?(types?|labels?|category|class)$|^((type|label)_?\d|coarse|fine)$/,
  quote: /^(text|mention|surface|surface_form|quote|span_text|entity_text|mention_text)$/,
  link: /^(link|kb_id|qid|wikidata(_id)?|concept_id|cui)$/,
  note: /^(notes?|comments?)$/,
  score: /^(score|confidence)$/,
  other: /(^|_)(id|uuid|at|hash|user|annotator|source|answer|color|name|word|value|role|origin)$/,
})
const getRole = cacheByName((name) => ROLES.find(([, pattern]) => pattern.test(normalizeName(name)))?.[0])

/** CSV has only text, and pandas writes integers as "3.0" in a column with gaps. */
function toOffset(value: unknown): number | undefined {
  const number = typeof value === 'string' && /^-?\d+(\.\d+)?(e\+?\d+)?$/i.test(value) ? Number(value) : value
  return Number.isSafeInteger(number) ? (number as number) : undefined
}

export const hasOffsets = (item: unknown): boolean => isObject(item) && parseSpan(item) !== undefined

/** Whether an object names a type, with or without offsets. */
export const hasTypeField = (item: unknown) => isObject(item) && Object.keys(item).some(isTypeName)

/** The values of the fields for the start and the end, whether or not they are numbers. */
export function getOffsetValues(item: JsonObject): unknown[] {
  return ['start', 'end'].map((role) => Object.entries(item).find(([name]) => getRole(name) === role)?.[1])
}

export const isTypeName = (name: string) => getRole(name) === 'type'

export function parseSpan(item: unknown): RawSpan | undefined {
  if (Array.isArray(item)) return parseSpanList(item)
  if (!isObject(item)) return undefined
  // Label Studio puts the offsets under `value`, and Dataturks under `points`.
  const { value, points } = item
  const nested = Array.isArray(points) && points.length === 1 ? points[0] : value
  const entries = Object.entries(isObject(nested) ? (nested === value ? nested : { ...item, ...nested }) : item)
  const byRole: Record<string, unknown> = {}
  for (const [name, field] of entries) byRole[getRole(name) ?? ''] ??= field

  // BigBio gives a list of ranges and a list of texts, each with one item unless the span is discontinuous.
  const unwrap = (field: unknown) => (Array.isArray(field) && field.length === 1 ? field[0] : field)
  const range = unwrap(byRole.range)
  // PubAnnotation's range is an object.
  const inner = isObject(range) ? getOffsetValues(range) : undefined
  const [from, to] = inner ?? (Array.isArray(range) && range.length === 2 ? range : [range])
  const charStart = toOffset(byRole.start ?? from)
  const length = toOffset(byRole.length)
  const start = charStart ?? toOffset(byRole.tokenStart)
  const charEnd = toOffset(byRole.end ?? to) ?? (length === undefined ? undefined : charStart! + length)
  const end = charStart === undefined ? toOffset(byRole.tokenEnd) : charEnd
  if (start === undefined || end === undefined) return undefined
  const quote = unwrap(byRole.quote)
  return {
    start,
    end,
    attributes: entries,
    quote: typeof quote === 'string' ? quote : undefined,
    hasType: 'type' in byRole || 'furtherType' in byRole || entries.some(isUnknownText),
    hasTokenOffsets: charStart === undefined,
  }
}

const isUnknownText = ([name, value]: [string, unknown]) => typeof value === 'string' && getRole(name) === undefined

function parseSpanList(list: unknown[]): RawSpan | undefined {
  if (list.length > 6) return undefined
  const isRange = (item: unknown) => Array.isArray(item) && item.length === 2 && typeof item[0] === 'number'
  const items = list.some(isRange) ? list.flatMap((item) => (isRange(item) ? item : [item])) : list
  const index = items.findIndex((item, at) => Number.isSafeInteger(item) && Number.isSafeInteger(items[at + 1]))
  if (index < 0) return undefined
  // In `[7, 0, 3, "PER"]`, either the first or the third number may be an id.
  if (items.length > 3 && Number.isSafeInteger(items[index + 2]) && typeof items.at(-1) === 'string') return undefined
  const attributes: RawSpan['attributes'] = []
  for (let step = 2; step < items.length; step++) {
    const at = (index + step) % items.length
    attributes.push([String(at + 1), items[at]])
  }
  return {
    start: items[index] as number,
    end: items[index + 1] as number,
    attributes,
    hasType: attributes.length > 0,
    isList: true,
  }
}

/** Tools lowercase the text of a span, and space its tokens as they please. */
export const isSameText = (a: string, b: string) =>
  a.length < 3 * b.length + 10 && b.length < 3 * a.length + 10 && squash(a) === squash(b)
const squash = (text: string) => text.replace(/\\n|\s|^##|[▁Ġ]/g, '').toLowerCase()

/** The attributes that hold the span's types. `surface` is its text, which rules out an attribute that repeats it. */
export function findTypeAttributes(
  { attributes, isList }: RawSpan,
  surface: string,
  typeField?: string,
): RawSpan['attributes'] {
  if (typeField !== undefined) return attributes.filter(([name]) => name.toLowerCase() === typeField.toLowerCase())
  const isSurface = (value: unknown) => typeof value === 'string' && isSameText(value, surface)
  const filled = attributes.filter(([, value]) => !isEmptyValue(value))
  if (isList) return filled.length < 2 ? filled : [filled.find(([, value]) => !isSurface(value)) ?? filled[0]!]
  const getRank = ([name]: [string, unknown]) => TYPE_NAMES.indexOf(normalizeName(name))
  const named = filled.filter(([name, value]) => getRole(name) === 'type' && !(name === 'entity' && isSurface(value)))
  const further = filled.filter(([name]) => getRole(name) === 'furtherType')
  if (named.length > 1) named.sort((a, b) => getRank(a) - getRank(b)).splice(1)
  if (named.length + further.length > 0) return [...named, ...further]
  const unknown = filled.filter((attribute) => isUnknownText(attribute) && !isSurface(attribute[1]))
  if (unknown.length > 0) return unknown
  const choices = filled.filter(([name]) => name === 'choices')
  if (choices.length > 0) return choices
  return filled.filter(
    ([name, value]) => /^((display_?)?name|value|role)$/i.test(name) && typeof value === 'string' && !isSurface(value),
  )
}

export interface SpanContext {
  mapping?: FieldMapping
  listener: Listener
  place: Place
}

/** The span with its types, link and note, and its score as `confidence`. Throws a `MappingError` where the type is open to choice. */
export function describeSpan(span: RawSpan, surface: string, context: SpanContext): FileSpan {
  const { mapping, listener, place } = context
  const { start, end, quote, attributes } = span
  const typeField = mapping?.typeField?.toLowerCase()
  const isChosen = typeField !== undefined && attributes.some(([name]) => name.toLowerCase() === typeField)
  const types = findTypeAttributes(span, surface, isChosen ? typeField : undefined)
  if (types.length > 1 && !types.some(([name]) => /type$/i.test(getRole(name) ?? '')))
    throw new MappingError(
      `it is not clear which of ${listNames(types.map(([name]) => name))} is a span's type. Choose the field (--type-field).`,
      place,
    )
  const described: FileSpan = { start, end, labels: [] }
  for (const [, value] of types) described.labels = described.labels.concat(toLabels(value, context))
  if (quote !== undefined) described.quote = quote
  for (const attribute of attributes) {
    const [name, value] = attribute
    const role = getRole(name)
    if (role === 'score' && typeof value === 'number') described.confidence = value
    else if (!value || isEmptyValue(value) || types.includes(attribute)) continue
    else if ((role === 'link' || role === 'note') && typeof value === 'string') described[role] = value
    else if ((role === 'type' || (typeof value === 'string' && span.isList)) && !isSameText(String(value), surface))
      listener.notice(`The field ${brief(name)} of spans is not read`, place)
  }
  return described
}

function toLabels(value: unknown, { mapping, listener, place }: SpanContext): string[] {
  if (typeof value === 'string') return [value.trim()]
  return [value].flat().flatMap((label): string[] => {
    if (typeof label === 'string') return [label.trim()]
    if (Array.isArray(label)) return convertTaxonomy([label.map(String)])
    if (typeof label === 'number') {
      if (!mapping?.tagNames)
        listener.notice('Labels are given only by number, so the numbers become the names of the types', place)
      else if (mapping.tagNames[label] === undefined)
        throw new MappingError(`the label ${label} has no name. Give all the tag names (--tag-names).`, place)
      return [mapping?.tagNames?.[label] ?? String(label)]
    }
    const name = isObject(label) ? (label.name ?? label.text ?? label.value ?? label.label) : undefined
    if (typeof name === 'string') return [name]
    throw new MappingError(
      `${brief(label)} is not the name of a type. Choose the field of the type (--type-field).`,
      place,
    )
  })
}

/** Label Studio's paths, such as `["person", "athlete"]`, as labels with their ancestors. */
export function convertTaxonomy(paths: string[][]): string[] {
  return Hierarchy.fromLabels(paths.map((path) => `/${path.join('/')}`)).labels
}

/** A flat label that names a level of a taxonomy path on the same span is that type, and not a second one. */
export function mergeFlatLabels({ mentions }: Sentence): void {
  for (const mention of mentions) {
    const levels = new Set(
      mention.labels.filter((label) => label.startsWith('/')).map((path) => path.split('/').at(-1)),
    )
    mention.labels = mention.labels.filter((label) => !levels.has(label))
  }
}

/** Joins the word pieces of a Hugging Face pipeline that ran without aggregation, whose labels are tags. */
export function joinTaggedPieces<S extends FileSpan>(pieces: S[], text: string): S[] {
  const spans: S[] = []
  for (const piece of pieces) {
    const [, position, type = piece.labels[0] ?? ''] = /^([BIESLU])-(.+)/.exec(piece.labels[0] ?? '') ?? []
    if (type === 'O') continue
    const last = spans.at(-1)
    const gap = last && piece.start >= last.end && piece.start - last.end < 10 ? text.slice(last.end, piece.start) : '?'
    const continues = gap === '' || (!gap.trim() && !/[BSU]/.test(position ?? ''))
    if (last?.labels[0] === type && continues) last.end = piece.end
    else spans.push({ ...piece, labels: [type], quote: undefined })
  }
  return spans
}
