// Span records, and token tables stored as parallel lists: any record that is of no format with fixed fields.
import { basename } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { UserError, type Place } from '@shared/errors'
import type { FormatName } from '@shared/formats'
import { surfaceOf, type Mention, type Sentence } from '@shared/sentence'
import { fromCharacters, NO_SPANS } from '../characters'
import type { Entry, JsonObject, Reading } from '../format'
import { checkFieldCount, checkMentionCount, checkSentenceSize, checkTokenCount, MAX_RECORD_FIELDS } from '../limits'
import type { FileSpan } from '../locate-spans'
import { hasName, listNames } from '../mapping'
import { mergeMentions, restUnknown, withoutPlaceholder } from '../mentions'
import { brief, isObject, isStringList } from '../shape'
import { applyTagNames, getTagCells } from '../table/tag-columns'
import { TagDecoder } from '../table/tag-decoder'
import { checkInlineMarkup } from '../unsupported'
import { describeMisfit, fits } from '../wfb'
import { flattenFields, getLeafName, isAnnotationName, type Fields } from './fields'
import {
  findNamedContent,
  findSpanFields,
  getIndexedContent,
  getSurface,
  inferRecordLayout,
  parseFieldSpan,
  toCells,
  type RecordLayout,
} from './layout'
import { describeMapping } from './mapping-report'
import { describeSpan, isSameText, joinTaggedPieces, mergeFlatLabels } from './spans'
import { checkUnreadFields } from './unread-fields'

/** Reads the general records of one file. */
export class RecordReader {
  private layout?: RecordLayout
  private decoder?: TagDecoder
  private hasSampledSpans = false

  constructor(
    private readonly file: string,
    private readonly reading: Reading,
    /** The record that is being read and some of those after it. */
    private readonly getSample: () => JsonObject[],
  ) {}

  readRecord(record: JsonObject, place: Place): Entry {
    const fields = flattenFields(record)
    checkFieldCount(fields.size, place)
    let layout = this.layout ?? this.inferLayout(fields)
    const spanFields = findSpanFields(fields, layout.chosenFields, this.reading)
    if (!this.hasSampledSpans && !this.decoder && spanFields.some((name) => (fields.get(name) as []).length > 0)) {
      layout = this.inferLayout(fields)
      this.hasSampledSpans = true
    }
    const content = this.getContent(fields, layout, place)
    const entry =
      this.decoder && layout.tagColumns.some(({ name }) => fields.has(name!))
        ? this.readTags(fields, content, place)
        : this.readSpans(record, fields, spanFields, content, place)
    const idName = Object.keys(record).find((name) => hasName(name, 'documentId'))
    const id = idName === undefined ? undefined : record[idName]
    if (id === 0 || (id && typeof id !== 'object'))
      entry.sentence.fileid ??=
        /^\d+$/.test(String(id)) && !/^(fileid|did|pmid)$/i.test(idName!) ? `${basename(this.file)}#${id}` : String(id)
    return entry
  }

  finishFile(): void {
    this.decoder?.reportRepairs(this.file)
  }

  private inferLayout(current: Fields): RecordLayout {
    const { file, reading } = this
    const sample = this.getSample()
      .map((record) => flattenFields(record))
      .filter(({ size }) => size <= MAX_RECORD_FIELDS)
    if (!isDeepStrictEqual(sample[0], current)) sample.unshift(current)
    this.layout = undefined
    try {
      this.layout = inferRecordLayout(sample, reading, { file })
    } finally {
      reading.listener.reportMapping?.(describeMapping(file, sample, this.layout))
    }
    const { anchor, tagColumns, spanFields } = this.layout
    this.hasSampledSpans = spanFields.length > 0
    if (anchor && !this.hasSampledSpans && tagColumns.length === 0 && !this.layout.chosenFields)
      checkInlineMarkup(
        sample.map((fields) => fields.get(anchor.field)),
        file,
      )
    const schemes = applyTagNames(tagColumns, reading, { file }).map(({ scheme }) => scheme)
    if (schemes.length > 0) this.decoder = new TagDecoder(schemes, reading.listener)
    if (anchor && this.hasSampledSpans && (anchor.countsTokens || anchor.isInclusive) && !reading.mapping?.spanEnd) {
      const [unit, end] = [
        anchor.countsTokens ? 'tokens' : 'characters',
        anchor.isInclusive ? 'inclusive' : 'exclusive',
      ]
      reading.listener.notice(`Offsets are read as ${unit}, with an ${end} end`, { file })
    }
    return this.layout
  }

  private getContent(fields: Fields, { anchor }: RecordLayout, place: Place): string | string[] {
    const name =
      anchor && (fields.has(anchor.field) || this.reading.mapping?.textField) ? anchor.field : findNamedContent(fields)
    const value = fields.get(name ?? '')
    if (typeof value === 'string') return value
    if (Array.isArray(value)) checkTokenCount(value.length, place)
    const tokens = Array.isArray(value) ? toCells(value) : undefined
    if (tokens) return tokens
    if (!anchor)
      throw new UserError(
        `the fields ${listNames(fields.keys())} are of no format that Handbox reads. A record needs "tokens" or "text"; or choose the field of the text (--text-field).`,
        place,
      )
    const fault = value === undefined ? 'is missing' : `should be a text or a list of tokens, not ${brief(value)}`
    throw new UserError(`${brief(anchor.field)} ${fault}. Mend or remove the record.`, place)
  }

  private readTags(fields: Fields, content: string | string[], place: Place): Entry {
    const tokens = typeof content === 'string' ? content.split(/\s+/).filter(Boolean) : content
    checkTokenCount(tokens.length, place)
    const getCells = ({ name }: { name?: string }) => {
      const cells = toCells(fields.get(name!))
      if (cells?.length === tokens.length) return cells
      const fault = cells ? `has ${cells.length} tags for ${tokens.length} tokens` : 'is not a list of tags'
      throw new UserError(`${brief(name)} ${fault}. Mend or remove the record.`, place)
    }
    const columns = this.layout!.tagColumns.map((column) => getTagCells(column, getCells))
    return {
      sentence: this.decoder!.decodeSentence({ tokens, columns, getPlace: () => place }),
      place,
      format: 'table',
    }
  }

  private readSpans(
    record: JsonObject,
    fields: Fields,
    names: string[],
    content: string | string[],
    place: Place,
  ): Entry {
    const { reading } = this
    const { listener, mapping } = reading
    const layout = this.layout!
    const isText = typeof content === 'string'
    // A record whose content is not in the anchor's field has no reason to count words.
    const isAnchored = layout.anchor && layout.spanFields.length > 0 && fields.has(layout.anchor.field)
    const indexed = getIndexedContent(content, isAnchored ? layout.anchor!.countsTokens : !isText)
    const shift = layout.anchor?.isInclusive ? 1 : 0
    const lists = names.map((name) => fields.get(name) as unknown[])
    checkMentionCount(
      lists.reduce((count, { length }) => count + length, 0),
      place,
    )
    if (!layout.chosenFields) checkUnreadFields({ fields, spanFields: names, content, place }, layout, listener)

    if (content === '' && names.length === 0 && layout.spanFields.length > 0)
      throw new UserError('the record has neither a text nor spans. Remove it.', place)

    // Label Studio leaves out the field of a control that the annotator did not use.
    const isSubmitted = Boolean(record.annotation_id)
    let isPartial = names.length === 0 && !(isSubmitted && layout.spanFields.length > 0)
    const context = { mapping, listener, place }
    let spans: FileSpan[] = []
    for (const name of names) {
      const items = fields.get(name) as unknown[]
      const isPredicted = hasName(name, 'prediction')
      const described: FileSpan[] = []
      for (const [index, item] of items.entries()) {
        const raw = parseFieldSpan(name, item)
        if (!raw) {
          listener.skip(
            `${brief(item)} in ${brief(name)} is not a span with offsets. Write it as [start, end, "label"].`,
            place,
          )
          isPartial = true
          continue
        }
        raw.end += shift
        const surface = getSurface(indexed, raw.start, raw.end) ?? ''
        if (!raw.hasType) raw.attributes.push(...getParallelTypes(fields, items.length, index))
        const span = describeSpan(raw, surface, context)
        if (!raw.hasType && span.labels.length === 0) span.labels = getGroupLabels(name)
        if (isSubmitted) delete span.confidence
        if (isPredicted || span.confidence !== undefined) span.origin = 'model'
        described.push(span)
      }
      const [first] = items
      const isTagged = isObject(first) && 'word' in first && /^(O$|[BIESLU]-.)/.test(String(first.entity))
      const isPieces = isTagged && typeof indexed === 'string'
      spans = spans.concat(isPieces ? joinTaggedPieces(described, indexed) : described)
    }

    const format = getFormatName(record, names)
    if (typeof indexed !== 'string') {
      const { sentence, isComplete } = this.placeTokenSpans(indexed, spans, place)
      return { sentence: isPartial || !isComplete ? restUnknown(sentence) : sentence, place, format }
    }
    const extras = record.handbox ?? [record.meta, record.metadata].find(isObject)?.handbox
    if (!extras && !isPartial && spans.length === 0) listener.notice(NO_SPANS, place)
    const tokens = isText ? findTokens(fields, content) : content
    const entry = fromCharacters({ format, text: indexed, tokens, spans, place, extras, isPartial }, reading)
    if (lists.some(([first]) => isObject(first) && 'taxonomy' in first)) mergeFlatLabels(entry.sentence)
    return entry
  }

  private placeTokenSpans(tokens: string[], spans: FileSpan[], place: Place) {
    const { listener } = this.reading
    checkSentenceSize({ tokens, mentions: spans }, place)
    const mentions = spans.flatMap(({ quote, ...span }): Mention[] => {
      if (!fits(span, tokens)) listener.skip(describeMisfit('mention', span, tokens), place)
      else if (quote !== undefined && !isSameText(quote, surfaceOf(tokens, span)))
        listener.skip(`the span ${brief(quote)} points at ${brief(surfaceOf(tokens, span))}. Mend its offsets.`, place)
      else return [{ ...span, labels: withoutPlaceholder(span.labels, place, listener) }]
      return []
    })
    const sentence: Sentence = { tokens, mentions: mergeMentions(mentions) }
    return { sentence, isComplete: mentions.length === spans.length }
  }
}

/** The item `index` of each list of types that is parallel to `spanCount` spans, as in `{"spans": […], "types": […]}`. */
function getParallelTypes(fields: Fields, spanCount: number, index: number): [name: string, value: unknown][] {
  return ['types', 'labels', 'entity_types', 'span_labels', 'span_types'].flatMap((name) => {
    const types = fields.get(name)
    return Array.isArray(types) && types.length === spanCount && typeof types[0] !== 'object'
      ? [['type', types[index]]]
      : []
  })
}

/** Spans without a type of their own may be grouped by type, as in `{"entities": {"PER": [[0, 3]]}}`. */
function getGroupLabels(field: string): string[] {
  const groups = field.split('.').slice(1)
  return groups.filter((group) => !isAnnotationName(group) && group !== 'sc').slice(0, 1)
}

/** The tokens that a record lists beside its text; spaCy's `Doc.to_json` gives only their offsets, in code points. */
function findTokens(fields: Fields, text: string): string[] | undefined {
  for (const [name, value] of fields) if (isStringList(value) && hasName(getLeafName(name), 'token')) return value
  const [starts, ends] = [fields.get('tokens.start'), fields.get('tokens.end')]
  if (!Array.isArray(starts) || !Array.isArray(ends)) return undefined
  const characters = Array.from(text)
  const isOrdered = starts.every((start, index) => start >= (ends[index - 1] ?? 0) && ends[index] >= start)
  return isOrdered ? starts.map((start, index) => characters.slice(start, ends[index]).join('')) : undefined
}

/** The tool whose dialect the record is in, where its fields show that. */
function getFormatName(record: JsonObject, spanFields: string[]): FormatName {
  if ('annotation_id' in record) return 'label-studio'
  if (typeof (record.text ?? record.data) !== 'string') return 'spans'
  if (spanFields.join() === 'spans' && 'tokens' in record) return 'prodigy'
  const isDoccano = (name: string) => {
    if (!/^(label|labels|entities|annotations)$/.test(name)) return false
    const list = record[name]
    const first: unknown = Array.isArray(list) ? (list[0] ?? []) : list
    return Array.isArray(first) || (isObject(first) && 'start_offset' in first)
  }
  return spanFields.every(isDoccano) ? 'doccano' : 'spans'
}
