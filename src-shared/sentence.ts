/** A run of tokens; `end` is exclusive. */
export interface Span {
  start: number
  end: number
}

/** Who proposed a mention: a link in the source, HAnDS stage II, or a trained model. */
export type Origin = 'link' | 'added' | 'model'

export interface Mention extends Span {
  /** Type labels, with their ancestors. */
  labels: string[]
  /** The title of the entity in the knowledge base. */
  link?: string
  note?: string
  /** Absent when a person drew the span. */
  origin?: Origin
  /** For an added mention, the candidate name that matched. */
  matchedName?: string
  /** The model's probability for each likely type, including some that were not chosen. */
  scores?: Record<string, number>
  /** The model's probability that exactly this span is a mention. */
  confidence?: number
}

/** The 1k-WFB-g line, extended. Silver, gold and predictions all use it. */
export interface Sentence {
  tokens: string[]
  /** May nest. */
  mentions: Mention[]
  /** The article, and the paragraph and sentence numbers within it. */
  fileid?: string
  pid?: number
  senid?: number
  /** The original text, and each token's [start, end) in it in UTF-16 units. */
  text?: string
  offsets?: [number, number][]
  /** Tokens that nobody judged. Every other token outside a mention is known not to be an entity. */
  unknown?: Span[]
}

/** Identifies a sentence across sources, whose tokenisers may split it differently. */
export function sentenceKey(tokens: readonly string[]): string {
  return tokens.join('').replace(/\s+/g, '')
}

export function surfaceOf(tokens: readonly string[], { start, end }: Span): string {
  return tokens.slice(start, end).join(' ')
}

/** Reading order, an outer span before those inside it. */
export function compareSpans(a: Span, b: Span): number {
  return a.start - b.start || b.end - a.end
}

/** The spans that no other contains, in reading order. Of two that cross, the earlier stays. */
export function outermost<T extends Span>(spans: readonly T[]): T[] {
  const kept: T[] = []
  for (const span of spans.toSorted(compareSpans)) {
    if (span.start >= (kept.at(-1)?.end ?? 0)) kept.push(span)
  }
  return kept
}
