// Cuts a sentence into windows that fit the encoder. Most sentences are one window.
import { compareSpans, type Span } from '@shared/sentence'
import { MARKS, passageOf, pieceStarts, type Focus, type Passage } from './passage'
import type { WordPieces } from './word-pieces'

/** The sentence's words `start` to `end`. */
export interface Window extends Span, Passage {
  /** The window answers for the mentions that start here. These parts cover the sentence exactly once. */
  own: Span
}

/** Neighbouring windows share about half their pieces, so every word is owned with context on both sides. */
export function windowsOf(tokens: readonly string[], tokenizer: Pick<WordPieces, 'word'>, maxLength: number): Window[] {
  const words = tokens.map((token) => tokenizer.word(token))
  const before = pieceStarts(passageOf(words))
  /** The end of the longest run from `start` within `budget` pieces; at least one word. */
  const reach = (start: number, budget: number) => {
    let end = start + 1
    while (end < words.length && before[end + 1]! - before[start]! <= budget) end++
    return end
  }

  const windows: Window[] = []
  const room = maxLength - MARKS
  for (let start = 0, owned = 0; owned < words.length;) {
    const end = reach(start, room)
    const next = reach(start, room / 2)
    const own = { start: owned, end: end === words.length ? end : Math.ceil((next + end) / 2) }
    windows.push({ start, end, own, ...passageOf(words.slice(start, end)) })
    ;[start, owned] = [next, own.end]
  }
  return windows
}

/** For each window, the spans that reach into it. Windows are in the order of their starts. */
export function spansByWindow<S extends Span>(windows: readonly Span[], spans: readonly S[]): S[][] {
  const result = windows.map((): S[] => [])
  let first = 0
  for (const span of spans.toSorted(compareSpans)) {
    while (first < windows.length && windows[first]!.end <= span.start) first++
    for (let at = first; at < windows.length && windows[at]!.start < span.end; at++) {
      if (windows[at]!.end > span.start) result[at]!.push(span)
    }
  }
  return result
}

/** The spans that the window answers for, each with its pieces as far as the window holds them. */
export function ownedSpans<S extends Span>(window: Window, spans: readonly S[]): { span: S; focus: Focus }[] {
  const starts = pieceStarts(window)
  const pieceOf = (word: number) => starts[Math.min(word, window.end) - window.start]!
  return spans
    .filter(({ start }) => window.own.start <= start && start < window.own.end)
    .map((span) => ({ span, focus: [{ start: pieceOf(span.start), end: pieceOf(span.end) }] }))
}
