import { overlaps, sameLabels, sameSpan, type Annotation, type GoldMention } from './annotation'
import { blankAnnotation } from './draft'
import { compareSpans, type Span } from './sentence'
import { alignTokens, tokenisationOf } from './tokenisation'

export interface Change {
  sentenceId: number
  /** What the window showed, so that the engine can tell this edit from what another window did meanwhile. */
  before: Annotation | null
  after: Annotation
}

/** One act of an annotator: one step of the history, applied whole or not at all. */
export interface Edit {
  /** Chosen by the window. Sending an edit twice applies it once. */
  id: string
  annotator: string
  label: string
  changes: Change[]
  /** Set when the annotator has seen the clash and wants this edit to win. */
  force?: boolean
}

/** The engine's answer: each changed sentence as it now stands, or why nothing was changed. */
export type EditResult = { annotations: [number, Annotation | null][] } | { clash: string }

function sameMention(a: GoldMention | undefined, b: GoldMention | undefined): boolean {
  if (!a || !b) return a === b
  return sameLabels(a.labels, b.labels) && a.link === b.link && a.note === b.note
}

const at = <T extends Span>(spans: T[], span: Span) => spans.find((other) => sameSpan(other, span))

/** The spans that `version` added, altered, deleted or turned down. */
function touched(base: Annotation, version: Annotation): Span[] {
  const differs = (span: Span) => !sameMention(at(base.mentions, span), at(version.mentions, span))
  const dismissed = (version.dismissed ?? []).filter((span) => !at(base.dismissed ?? [], span))
  return [...[...base.mentions, ...version.mentions].filter(differs), ...dismissed]
}

/**
 * Applies a change to a sentence that may have been changed elsewhere since the window read it.
 * Changes to different words both stand. Where they meet, the result has this change's version and `clashes` says so.
 */
export function mergeChange(change: Change, current: Annotation | null): { merged: Annotation; clashes: boolean } {
  const blank = blankAnnotation(change.after)
  const [mine, base, theirs] = alignTokens([change.after, change.before ?? blank, current ?? blank])
  const myTouches = touched(base, mine)
  const agreed = (span: Span) => sameMention(at(mine.mentions, span), at(theirs.mentions, span))
  const contested = touched(base, theirs).filter(
    (span) => !agreed(span) && myTouches.some((own) => overlaps(own, span) && (sameSpan(own, span) || !agreed(own))),
  )
  const fromMine = (span: Span) => at([...myTouches, ...contested], span) !== undefined
  const mentions = [...mine.mentions.filter(fromMine), ...theirs.mentions.filter((span) => !fromMine(span))]
  const dismissed = [...(theirs.dismissed ?? []), ...myTouches.filter((span) => mine.dismissed?.includes(span))]
  const { status, wasDone } = mine.status === base.status ? theirs : mine
  // Finishing a sentence judges all its words, also when an import had marked it as finished already.
  const { unknown } = base.unknown && !mine.unknown ? mine : theirs
  const statusClashes = theirs.status !== base.status && theirs.status !== status
  return {
    merged: {
      ...tokenisationOf(mine),
      mentions: mentions.sort(compareSpans),
      status,
      ...(wasDone && { wasDone }),
      ...(unknown && { unknown }),
      ...(dismissed.length > 0 && {
        dismissed: dismissed.filter((span) => at(dismissed, span) === span),
      }),
    },
    clashes: contested.length > 0 || statusClashes,
  }
}
