import type { SpanInSentence } from '@shared/api/review'
import type { Verdict } from '@shared/decisions'

/** What a verdict would be given on at one moment. A dialog keeps the target that it was opened on. */
export interface VerdictTarget {
  /** Identifies the span. */
  key: string
  name: string
  entity: string
  /** Undefined while it is loading. */
  span?: SpanInSentence
  /** Applies to this span and the scope of that moment, whatever is selected when it is called. */
  submit: (verdict: Verdict) => Promise<unknown>
}
