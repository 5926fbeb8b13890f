import { sameSpan } from './annotation'
import { compareSpans, type Span } from './sentence'

/** The selected tokens, from `anchor` to `head` inclusive. The head is the end that moves. */
export interface Selection {
  anchor: number
  head: number
}

export function spanOf({ anchor, head }: Selection): Span {
  return { start: Math.min(anchor, head), end: Math.max(anchor, head) + 1 }
}

export function selectionOf({ start, end }: Span): Selection {
  return { anchor: start, head: end - 1 }
}

const within = (index: number, length: number) => Math.max(0, Math.min(index, length - 1))

/** The token beside the selection; with nothing selected, the first or the last. */
export function moveCaret(selection: Selection | undefined, by: 1 | -1, length: number): Selection {
  const span = selection ? spanOf(selection) : { start: length, end: 0 }
  const index = within(by > 0 ? span.end : span.start - 1, length)
  return { anchor: index, head: index }
}

export function extendSelection(selection: Selection | undefined, by: 1 | -1, length: number): Selection {
  if (!selection) return moveCaret(selection, by, length)
  return { anchor: selection.anchor, head: within(selection.head + by, length) }
}

/** Moves one edge by a token, unless that would leave the sentence or empty the span. */
export function moveEdge(span: Span, edge: 'start' | 'end', by: 1 | -1, length: number): Span {
  const moved = { start: span.start, end: span.end, [edge]: span[edge] + by }
  return moved.start >= 0 && moved.start < moved.end && moved.end <= length ? moved : span
}

/** The next or the previous of `spans`, which are in reading order, going round at the ends. */
export function neighbour<T extends Span>(spans: readonly T[], from: Span | undefined, by: 1 | -1): T | undefined {
  const ordered = by > 0 ? spans : spans.toReversed()
  if (!from) return ordered[0]
  const onSpan = spans.some((span) => sameSpan(span, from))
  // From a bare caret, a span that starts at the caret counts as next.
  const beyond = (span: Span) => (by > 0 && !onSpan ? span.start >= from.start : compareSpans(span, from) * by > 0)
  return ordered.find(beyond) ?? ordered[0]
}

/** The keys that stand over tokens in a jump. They repeat in a longer sentence, which is offered a page at a time. */
export const JUMP_KEYS = 'abcdefghijklmnopqrstuvwxyz1234567890'

export function jumpKey(index: number): string {
  return JUMP_KEYS[index % JUMP_KEYS.length]!
}

/** The tokens that a jump can reach when its keys begin at token `from`. */
export function jumpRange(from: number, length: number): Span {
  return { start: from, end: Math.min(from + JUMP_KEYS.length, length) }
}

export function jumpTarget(key: string, { start, end }: Span): number | undefined {
  for (let index = start; index < end; index++) if (jumpKey(index) === key) return index
  return undefined
}
