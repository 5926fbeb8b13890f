// Infers from a sample of records which field is the text, which hold annotations, and what offsets count.
import type { Place } from '@shared/errors'
import type { ReadSettings } from '../format'
import { MAX_RECORD_FIELDS } from '../limits'
import { cacheByName, hasName, listNames, MappingError, normalizeName, resolveField, resolveFields } from '../mapping'
import { isObject, isStringList } from '../shape'
import {
  forceTagColumn,
  inferTagColumn,
  pairTypeColumns,
  selectTagColumns,
  type Column,
  type TagColumn,
} from '../table/tag-columns'
import { getLeafName, isAnnotationName, isTextName, splitTagSequence, TEXT_NAMES, type Fields } from './fields'
import { hasTypeField, isSameText, parseSpan, type RawSpan } from './spans'

/** Where a span's offsets point. */
export interface Anchor {
  /** The field with the text or the tokens. */
  field: string
  countsTokens: boolean
  isInclusive: boolean
}

export interface RecordLayout {
  names: string[]
  /** Absent if no field could be the text. */
  anchor?: Anchor
  /** The user's choice. Without it every field that holds spans is read. */
  chosenFields?: string[]
  /** The fields that hold spans in the sample. */
  spanFields: string[]
  tagColumns: TagColumn[]
}

/** Lists of other things than entities that have offsets, and sometimes labels. */
const OTHER_LIST =
  /(^|_)(relations?|rels|events?|clusters|corefs?|sents|sentences|segments|(noun_)?chunks|brackets|(hyper)?links|offsets|srl|comments|drafts|hashtags|urls|user_mentions)$/
export const isOtherList = cacheByName((name) => OTHER_LIST.test(normalizeName(name)))
const METADATA =
  /(^|_)(id|uuid|key|at|date|time|annotator|user|url|lang|language|split|hash|title|file|filename)$|^meta|_metadata(_|$)/
const MAX_SCORED_SPANS = 30
const MAX_SAMPLED_TAGS = 3000

export function isSpanField(name: string, value: unknown): value is unknown[] {
  if (!Array.isArray(value) || isOtherList(name)) return false
  const opening = value.slice(0, 3)
  if (opening.some((item) => parseSpan(item)?.hasType)) return true
  if (opening.length > 0 && opening.every((item) => typeof item !== 'object')) return false
  // Label Studio writes a taxonomy of the whole document as a span with nothing else.
  if (opening.some((item) => isObject(item) && Object.keys(item).join() === 'taxonomy')) return false
  // SageMaker lists the job's labels, and each span's confidence, as objects with one field.
  const isSingleValue = (item: unknown) => isObject(item) && /^(label|confidence)$/.test(Object.keys(item).join())
  if (name.includes('.') && opening.length > 0 && opening.every(isSingleValue)) return false
  return isAnnotationName(name) || opening.some(hasTypeField)
}

/** CLUENER groups spans by type and then by their text, as in `{"label": {"city": {"Oslo": [[0, 3]]}}}`. */
export function parseFieldSpan(field: string, item: unknown): RawSpan | undefined {
  const span = parseSpan(item)
  if (span && !span.hasType) span.quote ??= /^label\.[^.]+\.(.+)/s.exec(field)?.[1]
  return span
}

/** The fields with spans. Where some hold gold and some predictions, only one kind is taken. */
export function findSpanFields(fields: Fields, chosen: string[] | undefined, { column }: ReadSettings): string[] {
  const names = (chosen ?? [...fields.keys()]).filter((name) => {
    const value = fields.get(name)
    return chosen
      ? Array.isArray(value) && (value.length === 0 || typeof value[0] === 'object')
      : isSpanField(name, value)
  })
  if (chosen || names.length < 2) return names
  const ofKind = names.filter((name) => hasName(name, 'prediction') === (column === 'predicted'))
  return ofKind.length > 0 ? ofKind : names
}

/** A list of tokens or of tags as strings. A text is cut at white space. */
export function toCells(value: unknown): string[] | undefined {
  if (typeof value === 'string') return splitTagSequence(value) ?? value.split(/\s+/).filter(Boolean)
  if (!Array.isArray(value) || value.some((item) => typeof item === 'object' && item !== null)) return undefined
  return value.map((item) => String(item ?? ''))
}

/** Lower is likelier; `Infinity` for a name that says nothing. */
function getNameRank(name: string, isList: boolean): number {
  const leaf = normalizeName(getLeafName(name))
  if (isList) return hasName(leaf, 'token') ? TEXT_NAMES.length : Infinity
  return isTextName(name) && !/^meta/.test(name) ? TEXT_NAMES.indexOf(leaf) : Infinity
}

/** The field that holds the text or the tokens of a record, going by names alone. */
export function findNamedContent(fields: Fields): string | undefined {
  const ranked = [...fields]
    .filter(([, value]) => typeof value === 'string' || isStringList(value))
    .map(([name, value]) => ({ name, rank: getNameRank(name, typeof value !== 'string') }))
  return ranked.filter(({ rank }) => rank < Infinity).sort((a, b) => a.rank - b.rank)[0]?.name
}

export function inferRecordLayout(sample: Fields[], settings: ReadSettings, place: Place): RecordLayout {
  const { textField, annotationFields } = settings.mapping ?? {}
  const names = [...new Set(sample.flatMap((fields) => [...fields.keys()]))].slice(0, MAX_RECORD_FIELDS)
  const chosenFields = resolveFields(annotationFields, names, place)?.map((index) => names[index]!)
  const chosenText = names[resolveField(textField, names, place) ?? -1]

  const spanFields = new Set<string>()
  const spanLists = sample.map((fields) =>
    findSpanFields(fields, chosenFields, settings).flatMap((name) => {
      const spans = (fields.get(name) as unknown[])
        .slice(0, MAX_SCORED_SPANS)
        .flatMap((item) => parseFieldSpan(name, item) ?? [])
      if (spans.length > 0) spanFields.add(name)
      return spans
    }),
  )
  // Tags have types, so they take precedence over spans that have none.
  const usesSpans = spanLists.some((spans) => spans.some(({ hasType }) => hasType || chosenFields))
  const tagColumns = usesSpans ? [] : findTagColumns(sample, chosenFields ?? names, chosenText, settings)
  if (tagColumns.length > 0) spanFields.clear()
  const holds = (name: string, test: (value: unknown) => boolean) => sample.some((fields) => test(fields.get(name)))
  const isList = (name: string) => holds(name, (value) => isStringList(value) && value.length > 0)
  let contents = names.filter(
    (name) =>
      (isList(name) || holds(name, (value) => typeof value === 'string')) &&
      !tagColumns.some((column) => column.name === name || column.typeColumn?.name === name),
  )
  if (chosenText !== undefined) contents = [chosenText]
  else if (tagColumns.length > 0)
    contents = contents.filter((name) => isParallel(sample, name, tagColumns[0]!.name!, contents))

  const getRank = (name: string) => getNameRank(name, isList(name)) - (tagColumns.length > 0 && isList(name) ? 100 : 0)
  const named = contents.filter((name) => getRank(name) < Infinity).sort((a, b) => getRank(a) - getRank(b))
  const unnamed = contents.filter((name) =>
    name === chosenText
      ? !named.includes(name)
      : !named.includes(name) && !METADATA.test(normalizeName(name)) && !isAnnotationName(name),
  )
  const layout = { names, chosenFields, spanFields: [...spanFields], tagColumns }
  if (spanFields.size === 0) {
    // Parallel lists have the tokens first; otherwise only prose is a sign of the text.
    const isProse = (name: string) => holds(name, (value) => typeof value === 'string' && value.includes(' '))
    const prose = tagColumns.length > 0 ? unnamed.slice(0, 1) : unnamed.filter(isProse)
    const field = chosenText ?? named[0] ?? (prose.length === 1 ? prose[0] : undefined)
    return {
      ...layout,
      anchor: field === undefined ? undefined : { field, countsTokens: isList(field), isInclusive: false },
    }
  }

  const isGliner = named.includes('tokenized_text')
  const allSpans = spanLists.flat()
  const attributeNames = new Set(allSpans.flatMap(({ attributes }) => attributes.map(([name]) => name)))
  // Lists have no names, so a type field that was meant for another file does not apply to them.
  if (allSpans.some(({ isList }) => !isList)) resolveField(settings.mapping?.typeField, [...attributeNames], place)
  const prefersTokens = isGliner || allSpans.every((span) => span.hasTokenOffsets)
  const prefersInclusive = prefersTokens || spanFields.has('ner') || attributeNames.has('end_ix')
  const fields = [...named, ...unnamed].sort((a, b) => (prefersTokens ? Number(isList(b)) - Number(isList(a)) : 0))
  const scored = fields.flatMap((field) =>
    listAnchors(field, isList(field), prefersInclusive, settings).map(({ anchor, weigh }) => {
      // A field with a usual name gives way only to one in which the quotations match.
      const needsQuote = named.length > 0 && !named.includes(field)
      const fits = sample.map((record, index) => scoreSpans(spanLists[index]!, record.get(field), anchor, needsQuote))
      return { anchor, score: weigh(fits.reduce((sum, fit) => sum + fit, 0)) }
    }),
  )
  const best = scored.reduce((leader, next) => (next.score > leader.score ? next : leader), scored[0]!)
  const tied = new Set(scored.filter(({ score }) => score === best.score).map(({ anchor }) => anchor.field))
  if (tied.size > 1 && named.length === 0)
    throw new MappingError(
      `it is not clear which of ${listNames(tied)} is the text. Choose the field (--text-field).`,
      place,
    )
  return { ...layout, anchor: best?.anchor }
}

/** Whether `name` has as many tokens as `tagField` has tags. If no field has, the reader reports the records. */
function isParallel(sample: Fields[], name: string, tagField: string, contents: string[]): boolean {
  const matches = (field: string) =>
    sample.some((fields) => toCells(fields.get(field))?.length === toCells(fields.get(tagField))?.length)
  return matches(name) || !contents.some(matches)
}

function findTagColumns(sample: Fields[], names: string[], textField: string | undefined, settings: ReadSettings) {
  const isChosen = settings.mapping?.annotationFields !== undefined
  const columns: Column[] = []
  const candidates = names.flatMap((name, index) => {
    const leaf = getLeafName(name)
    if (name === textField || (!isChosen && (hasName(leaf, 'token') || isTextName(leaf)))) return []
    const lists = sample.map((fields) => fields.get(name))
    const isSequence = (value: unknown) =>
      typeof value === 'string' &&
      (isChosen ||
        (splitTagSequence(value)?.length ?? 0) > 1 ||
        (hasName(leaf, 'tag') && /\S ([O0]) \1( |$)/.test(value)))
    if (!lists.some((value) => Array.isArray(value) || isSequence(value))) return []
    const values = lists.flatMap((value) => toCells(value)?.slice(0, MAX_SAMPLED_TAGS) ?? [])
    const column = { name: leaf, values }
    columns[index] = { name, values }
    const inferred = isChosen
      ? forceTagColumn(column, index)
      : inferTagColumn(column, index, !/\.|ids?$|mask$/.test(name))
    // A document's own labels, such as [3], are numbers too, but not one for each token.
    const isPerToken = lists.some((value) => Array.isArray(value) && value.length > 2) || /ner|tags/i.test(name)
    return inferred && (isChosen || isPerToken || !inferred.scheme.isNumbered) ? [{ ...inferred, name }] : []
  })
  const paired = pairTypeColumns(candidates, columns)
  return isChosen ? paired : selectTagColumns(paired, settings, false).selected
}

/** The ways to read offsets into `field`, the likeliest first. `weigh` discounts the score of an unlikely one. */
function listAnchors(field: string, isList: boolean, prefersInclusive: boolean, { mapping, unit }: ReadSettings) {
  return (unit && !isList ? [false] : [isList, !isList]).flatMap((countsTokens) => {
    const usual = countsTokens && prefersInclusive
    return (mapping?.spanEnd ? [mapping.spanEnd === 'inclusive'] : [usual, !usual]).map((isInclusive, index) => ({
      anchor: { field, countsTokens, isInclusive },
      // A few faulty spans must not change how all the others are read.
      weigh(score: number) {
        // Offsets into a text seldom count its words.
        if (countsTokens && !isList) return (score - 2) / (index === 0 ? 3 : 3.1)
        return index === 0 ? score : countsTokens ? 0.95 * score : (score - 1) / 2
      },
    }))
  })
}

/** `content` in the form that offsets index: as tokens or as one text. */
export function getIndexedContent(content: string | string[], countsTokens: boolean): string | string[] {
  if (typeof content !== 'string') return countsTokens ? content : content.join(' ')
  return countsTokens ? content.split(/\s+/).filter(Boolean) : content
}

/** The text of a span whose `end` is exclusive, or `undefined` if it lies outside `content` or is very long. */
export function getSurface(content: string | string[], start: number, end: number): string | undefined {
  if (start < 0 || start >= end || end > content.length) return undefined
  const slice = content.slice(start, Math.min(end, start + 200))
  return typeof slice === 'string' ? slice : slice.join(' ')
}

function scoreSpans(spans: RawSpan[], value: unknown, anchor: Anchor, needsQuote: boolean): number {
  if (spans.length === 0 || (typeof value !== 'string' && !isStringList(value))) return 0
  const content = getIndexedContent(value, anchor.countsTokens)
  // Where units differ, an offset that is one too low is no sign of an inclusive end.
  const isComparable = typeof content !== 'string' || !/[\r\u{10000}-\u{10ffff}\p{M}]/u.test(content)
  // In scripts without letter case, a mention often ends inside a word, as before a Korean particle.
  const isBoundary = (index: number) => !/^[\p{LC}\p{N}]{2}$/u.test(content.slice(index - 1, index + 1) as string)
  let score = 0
  for (const { start, end: given, quote, attributes } of spans) {
    const end = given + Number(anchor.isInclusive && isComparable)
    const surface = getSurface(content, start, end)
    // Small character offsets also fit the words of a text, so a single misfit rules those out.
    if (surface === undefined && anchor.countsTokens && typeof value === 'string') return -Infinity
    if (surface === undefined) continue
    const quotes = quote === undefined ? attributes.map(([, attribute]) => attribute) : [quote]
    if (quotes.some((text) => typeof text === 'string' && isSameText(text, surface))) score += 4
    else if (quote !== undefined) score += Number(typeof content === 'string' && content.includes(quote))
    else if (!needsQuote)
      score += Number(
        typeof content !== 'string' || (surface.trim() === surface && isBoundary(start) && isBoundary(end)),
      )
  }
  return score
}
