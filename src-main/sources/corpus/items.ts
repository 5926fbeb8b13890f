import type { SkipReason } from '@shared/build'
import type { Place } from '@shared/errors'

export interface Link {
  /** UTF-16 offsets into the text; the end is exclusive. */
  start: number
  end: number
  /** A normalised title. Redirects are not resolved. */
  target: string
}

export interface LinkedDocument {
  kind: 'document'
  /** Normalised, like a link's target. */
  title: string
  /** One paragraph a line. */
  text: string
  /** In order, and not overlapping. */
  links: Link[]
}

export interface Redirect {
  kind: 'redirect'
  from: string
  to: string
}

export interface Disambiguation {
  kind: 'disambiguation'
  title: string
}

/** A page or a file that was left out. It is reported so that it can be counted. */
export interface Skipped {
  kind: 'skipped'
  reason: SkipReason
  title: string
  place: Place
}

export type CorpusItem = LinkedDocument | Redirect | Disambiguation | Skipped
