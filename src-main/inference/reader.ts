import type { Sentence, Span } from '@shared/sentence'

export interface ReadMention extends Span {
  /** The detector's probability, where it found the span. */
  confidence?: number
  /** What the type head scores: a box's centre and offset, or a vector. Absent if the model assigns no types. */
  vector?: Float32Array
}

/** The part of a model that reads text. Each kind of encoder has its own. */
export interface Reader {
  /** For each sentence the mentions that the detector finds or, with `goldSpans`, its own, in their order. */
  read(sentences: readonly Sentence[], goldSpans: boolean): Promise<ReadMention[][]>
  release(): Promise<void>
}
