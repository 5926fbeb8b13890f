// The limits of one record. Below them, reading and writing take linear time and memory.
import { UserError, type Place } from '@shared/errors'
import type { Mention } from '@shared/sentence'
import { formatCount } from '@shared/words'
import { nextToken } from '@main/text/tokens'
import { brief } from './shape'

export const MAX_RECORD_BYTES = 16 << 20
export const MAX_RECORD_TOKENS = 500_000
/** Several formats repeat a span for each of its types, so a mention counts once for each. */
export const MAX_RECORD_MENTIONS = 100_000
export const MAX_RECORD_FIELDS = 1000
/** Writers quote a mention's text for each of its types, so deeply nested mentions would cost quadratic time. */
const MAX_QUOTED_CHARACTERS = 16_000_000

type LabeledSpan = Pick<Mention, 'start' | 'end' | 'labels'>

function createLimitError(limit: string, place: Place): UserError {
  return new UserError(`the record is over the limit of ${limit}. Split it into smaller records.`, place)
}

export const createByteLimitError = (place: Place) => createLimitError(`${MAX_RECORD_BYTES >> 20} MB`, place)

/** A UTF-16 unit takes at most three bytes, so most strings need not be measured. */
const exceedsByteLimit = (text: string) =>
  text.length > MAX_RECORD_BYTES / 3 && Buffer.byteLength(text) > MAX_RECORD_BYTES

export function checkByteCount(source: string, place: Place): void {
  if (exceedsByteLimit(source)) throw createByteLimitError(place)
}

/** Refuses to write `output`, the serialized form of a record with these `tokens`, if no reader would accept it. */
export function checkOutputSize(output: string, { tokens }: { tokens: string[] }): void {
  if (!exceedsByteLimit(output)) return
  throw new UserError(
    `The record that begins ${brief(tokens.slice(0, 8).join(' '))} would be written as more than ${MAX_RECORD_BYTES >> 20} MB, ` +
      'the limit for reading it back. Split it into smaller records.',
  )
}

export function checkTokenCount(tokenCount: number, place: Place): void {
  if (tokenCount > MAX_RECORD_TOKENS) throw createLimitError(`${formatCount(MAX_RECORD_TOKENS)} tokens`, place)
}

export function checkMentionCount(mentionCount: number, place: Place): void {
  if (mentionCount > MAX_RECORD_MENTIONS) throw createLimitError(`${formatCount(MAX_RECORD_MENTIONS)} mentions`, place)
}

export function checkFieldCount(fieldCount: number, place: Place): void {
  if (fieldCount > MAX_RECORD_FIELDS) throw createLimitError(`${formatCount(MAX_RECORD_FIELDS)} fields`, place)
}

/** Checks the bytes and the tokens of `text` without storing any token. */
export function checkTextSize(text: string, place: Place): void {
  checkByteCount(text, place)
  if (text.length <= MAX_RECORD_TOKENS) return
  let tokenCount = 0
  for (let token = nextToken(text, 0); token; token = nextToken(text, token[1])) checkTokenCount(++tokenCount, place)
}

function countTypedSpans(spans: LabeledSpan[]): number {
  return spans.reduce((count, { labels }) => count + (labels.length || 1), 0)
}

/** Checks spans in tokens or in characters. `getOffset` converts their `start` and `end` to character offsets. */
export function checkSpanSizes(spans: LabeledSpan[], getOffset: (index: number) => number, place: Place): void {
  checkMentionCount(countTypedSpans(spans), place)
  let characterCount = 0
  for (const { start, end, labels } of spans)
    characterCount += Math.max(0, getOffset(end) - getOffset(start)) * (labels.length || 1)
  if (characterCount > MAX_QUOTED_CHARACTERS)
    throw createLimitError(`${formatCount(MAX_QUOTED_CHARACTERS)} characters in all its mentions together`, place)
}

/** Checks a sentence whose mentions may still lie outside its tokens. */
export function checkSentenceSize(
  { tokens, mentions }: { tokens: string[]; mentions: LabeledSpan[] },
  place: Place,
): void {
  checkTokenCount(tokens.length, place)
  const spanCount = countTypedSpans(mentions)
  checkMentionCount(spanCount, place)
  // Most records are within the limit even if every mention covers all the tokens.
  if (spanCount * tokens.reduce((length, token) => length + token.length + 1, 0) <= MAX_QUOTED_CHARACTERS) return
  const offsets = [0]
  for (const token of tokens) offsets.push(offsets.at(-1)! + token.length + 1)
  checkSpanSizes(mentions, (index) => offsets[Math.max(0, Math.min(index, tokens.length))]!, place)
}
