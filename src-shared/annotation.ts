import type { Mention, Sentence, Span } from './sentence'

export const SPLITS = ['train', 'dev', 'test'] as const
export type Split = (typeof SPLITS)[number]

/** How a sentence came into the project: kept by HAnDS, rejected by it, or read from a file. */
export type PoolSource = 'silver' | 'rejected' | 'imported'

/** In order of precedence, where two suggest overlapping spans. */
export const SUGGESTION_SOURCES = ['import', 'model', 'hands'] as const
export type SuggestionSource = (typeof SUGGESTION_SOURCES)[number]

export const STATUSES = ['in-progress', 'done', 'skipped', 'flagged'] as const
export type Status = (typeof STATUSES)[number]
export type Mark = Extract<Status, 'skipped' | 'flagged'>

/** The layer that settles what annotators dispute. */
export const ADJUDICATED = 'adjudicated'

export interface GoldMention extends Mention {
  /** Whose suggestion the span was. Absent when a person drew or resized it. */
  accepted?: SuggestionSource
  /** The span was accepted, but given other types. */
  retyped?: true
}

/** One layer's version of a sentence. It has its own tokens, since an annotator may split one. */
export interface Annotation extends Sentence {
  status: Status
  /** The sentence was finished when it was flagged or skipped, and is so again once that mark is removed. */
  wasDone?: true
  mentions: GoldMention[]
  /** Suggested spans that the annotator turned down. */
  dismissed?: Span[]
}

export interface PoolSentence extends Sentence {
  id: number
  source: PoolSource
  split?: Split
}

export type Suggestions = Partial<Record<SuggestionSource, Sentence>>

export interface LayerSummary {
  name: string
  done: number
  inProgress: number
  skipped: number
  flagged: number
}

export function sameSpan(a: Span, b: Span): boolean {
  return a.start === b.start && a.end === b.end
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end
}

/** Overlapping, with neither inside the other. */
export function crosses(a: Span, b: Span): boolean {
  return overlaps(a, b) && !contains(a, b) && !contains(b, a)
}

export function sameLabels(a: readonly string[], b: readonly string[]): boolean {
  return a.every((label) => b.includes(label)) && b.every((label) => a.includes(label))
}

/** The same spans with the same type sets. Both lists must count the same tokens. */
export function sameMentions(a: readonly Mention[], b: readonly Mention[]): boolean {
  const within = (some: readonly Mention[], others: readonly Mention[]) =>
    some.every((one) => others.some((other) => sameSpan(one, other) && sameLabels(one.labels, other.labels)))
  return within(a, b) && within(b, a)
}
