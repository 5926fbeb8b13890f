import { splitPoints } from '@shared/tokenisation'
import type { Editor } from './use-editor'

export interface SplitRequest {
  title: string
  /** A split can fall between any two. */
  pieces: string[]
  /** Where to start, counted in pieces. */
  at: number
  split: (at: number) => void
}

export function spanSplit({ enclosing, span, tokens, refusal, splitSpan }: Editor): SplitRequest | undefined {
  const target = enclosing.value
  if (!target || target.end - target.start < 2) return void (refusal.value = 'Select a span of two words or more.')
  return {
    title: 'Split the span',
    pieces: tokens.value.slice(target.start, target.end),
    at: Math.max(1, span.value!.start - target.start),
    split: (at) => splitSpan(target, target.start + at),
  }
}

/** Splits the last word of the selection. */
export function wordSplit({ span, tokens, refusal, splitWord }: Editor): SplitRequest | undefined {
  const index = (span.value?.end ?? 0) - 1
  const word = tokens.value[index] ?? ''
  const points = splitPoints(word)
  if (points.length === 0) return void (refusal.value = 'Select a word of two characters or more.')
  const pieces = [0, ...points].map((from, place) => word.slice(from, points[place]))
  // A hyphen or a slash is the likeliest place.
  const at = Math.max(
    1,
    pieces.findIndex((piece) => /\p{P}/u.test(piece)),
  )
  return { title: 'Split the word', pieces, at, split: (chosen) => splitWord(index, points[chosen - 1]!) }
}
