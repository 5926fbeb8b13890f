// Between Handbox's token spans and the character spans of doccano, Label Studio, Prodigy, brat and WebAnno.
import { z } from 'zod'
import { firstIndex } from '@shared/first-index'
import { OFFSET_UNITS, type FormatName } from '@shared/formats'
import type { Mention, Sentence, Span } from '@shared/sentence'
import { isInvisible, tokenOffsets, type Offsets } from '@main/text/tokens'
import type { Entry, Reading } from './format'
import { checkSpanSizes, checkTextSize } from './limits'
import { locateSpans, type SpannedText } from './locate-spans'
import { mergeMentions, restUnknown, withoutPlaceholder } from './mentions'
import { countsOneWay, graphemeEdges } from './offsets'
import { fits, spanShape } from './wfb'

/** What these formats have no field for. It travels as metadata, which their tools keep but do not show. */
const extrasShape = z.object({
  fileid: z.string().optional(),
  pid: z.int().optional(),
  senid: z.int().optional(),
  tokens: z.array(z.string()).optional(),
  unknown: z.array(spanShape).optional(),
  unit: z.enum(OFFSET_UNITS).optional(),
})
export type Extras = z.infer<typeof extrasShape>

/** For formats that write a text that nobody has opened just as one in which nothing was found. */
export const NO_SPANS = 'Texts without spans are read as having no entity; leave out any that nobody has annotated'

export interface CharacterRecord extends SpannedText {
  format: FormatName
  /** The tokens that the annotator saw, if the format has them. */
  tokens?: string[]
  /** Metadata as `toCharacters` made it, if the record came from Handbox. */
  extras?: unknown
  /** The record says nothing about the text outside its spans. */
  isPartial?: boolean
}

/** Keeps the text exactly and the record's own tokens, and splits a token where a span ends inside it. */
export function fromCharacters(record: CharacterRecord, reading: Reading): Entry {
  const { text, place, format } = record
  checkTextSize(text, place)
  checkSpanSizes(record.spans, (offset) => Math.max(0, Math.min(offset, text.length)), place)
  const extras = record.extras === undefined ? undefined : extrasShape.safeParse(record.extras).data
  const { tokens: listed = record.tokens, unknown, unit: statedUnit, ...position } = extras ?? {}
  const given = listed && findTokens(text, listed)
  const whole = given ?? tokenOffsets(text)
  const located = locateSpans({ ...record, statedUnit }, whole, reading)
  const ranges = wholeGraphemes(text, located, whole)
  const offsets = splitAt(
    whole,
    ranges.flatMap((range) => (range && range.start < range.end ? [range.start, range.end] : [])),
    text,
  )
  if (offsets.length > whole.length) reading.listener.notice('Tokens are split where a span ends inside one', place)

  const mentions: Mention[] = []
  record.spans.forEach(({ quote: _quote, isFragmented: _isFragmented, place: own = place, ...span }, index) => {
    const range = ranges[index]
    if (!range) return
    const start = firstIndex(offsets, ([, tokenEnd]) => tokenEnd > range.start)
    const end = firstIndex(offsets, ([tokenStart]) => tokenStart >= range.end)
    if (start < end && range.start < range.end)
      mentions.push({ ...span, start, end, labels: withoutPlaceholder(span.labels, own, reading.listener) })
    else reading.listener.skip(`the span from ${span.start} to ${span.end} is empty. Widen or remove it.`, own)
  })

  const tokens = offsets.map(([start, end]) => text.slice(start, end))
  const sentence: Sentence = { tokens, mentions: mergeMentions(mentions), ...position }
  if (!given || tokens.join(' ') !== text) Object.assign(sentence, { text, offsets })
  const keepsUnknown = offsets.length === listed?.length && unknown?.every((span) => fits(span, tokens))
  if (unknown && keepsUnknown) sentence.unknown = unknown
  // Where a span could not be placed, some token that looks like no entity is one.
  const isPartial = record.isPartial || located.includes(undefined) || (unknown && !keepsUnknown)
  return { sentence: isPartial ? restUnknown(sentence) : sentence, place, format, isDocument: !extras }
}

/** Each token's place in the text; nothing unless the tokens spell out all of its visible characters. */
function findTokens(text: string, tokens: string[]): Offsets[] | undefined {
  const offsets: Offsets[] = []
  let end = 0
  for (const token of tokens.map((token) => token.trim()).filter(Boolean)) {
    const start = text.indexOf(token, end)
    if (start < 0 || !isInvisible(text.slice(end, start))) return undefined
    offsets.push([start, (end = start + token.length)])
  }
  return isInvisible(text.slice(end)) ? offsets : undefined
}

/** Widens any span that would cut a token in the middle of what a reader sees as one character. */
function wholeGraphemes(text: string, ranges: (Span | undefined)[], tokens: Offsets[]): (Span | undefined)[] {
  if (ranges.length === 0 || countsOneWay(text)) return ranges
  const tokenEdges = new Set(tokens.flat())
  let edges: number[] | undefined
  const snap = (index: number, direction: 'back' | 'on') => {
    if (tokenEdges.has(index)) return index
    edges ??= graphemeEdges(text)
    const next = firstIndex(edges, (edge) => edge >= index)
    return edges[direction === 'on' || edges[next] === index ? next : next - 1]!
  }
  return ranges.map((range) =>
    range && range.start < range.end ? { start: snap(range.start, 'back'), end: snap(range.end, 'on') } : range,
  )
}

function splitAt(tokens: Offsets[], cuts: number[], text: string): Offsets[] {
  const ordered = [...new Set(cuts)].sort((a, b) => a - b)
  const pieces: Offsets[] = []
  const add = (start: number, end: number) => {
    // A token may hold a space, as "New York" does in some corpora.
    const piece = text.slice(start, end)
    if (piece.trim()) pieces.push([end - piece.trimStart().length, start + piece.trimEnd().length])
  }
  let next = 0
  for (const [from, to] of tokens) {
    let start = from
    for (; next < ordered.length && ordered[next]! < to; next++)
      if (ordered[next]! > start) add(start, (start = ordered[next]!))
    add(start, to)
  }
  return pieces
}

export interface CharacterView {
  text: string
  offsets: Offsets[]
  /** Each mention with its range in UTF-16 units and the text there. */
  spans: { mention: Mention; start: number; end: number; quote: string }[]
  extras: Extras
}

/** A sentence as text and character ranges. One that has no text of its own gets a space between its tokens. */
export function toCharacters(sentence: Sentence): CharacterView {
  const { fileid, pid, senid, unknown } = sentence
  const { text, offsets } = originalText(sentence)
  const spans = sentence.mentions.map((mention) => {
    const [start, end] = [offsets[mention.start]![0], offsets[mention.end - 1]![1]]
    return { mention, start, end, quote: text.slice(start, end) }
  })
  const tokens = offsets.map(([start, end]) => text.slice(start, end))
  return { text, offsets, spans, extras: { fileid, pid, senid, tokens, unknown } }
}

function originalText({ text, offsets, tokens }: Sentence): { text: string; offsets: Offsets[] } {
  if (text !== undefined && offsets) return { text, offsets }
  let end = -1
  return { text: tokens.join(' '), offsets: tokens.map((token) => [end + 1, (end += 1 + token.length)]) }
}
