import {
  crosses,
  overlaps,
  sameLabels,
  sameSpan,
  SUGGESTION_SOURCES,
  type Annotation,
  type GoldMention,
  type Mark,
  type SuggestionSource,
  type Suggestions,
} from './annotation'
import { UserError } from './errors'
import type { Hierarchy } from './hierarchy'
import { compareSpans, surfaceOf, type Mention, type Sentence, type Span } from './sentence'
import { alignTokens, tokenisationOf } from './tokenisation'

export interface Suggested extends Mention {
  source: SuggestionSource
}

/** A sentence as an annotator sees it: their own work, and on the same tokens what is suggested. */
export interface Draft {
  annotation: Annotation
  /** Everything that any source says, for ranking types. */
  hints: Suggested[]
  /** The suggestions that wait for a decision. */
  pending: Suggested[]
}

export function blankAnnotation(sentence: Sentence): Annotation {
  return { ...tokenisationOf(sentence), mentions: [], status: 'in-progress' }
}

/** Suggested types gain their ancestors, and those that the hierarchy lacks are left out. */
export function openDraft(
  sentence: Sentence,
  saved: Annotation | null,
  suggestions: Suggestions,
  hierarchy: Hierarchy,
): Draft {
  const own = saved ?? blankAnnotation(sentence)
  const known = (labels: string[]) => hierarchy.withAncestors(labels.filter((label) => hierarchy.get(label)))
  const sources = SUGGESTION_SOURCES.filter((source) => suggestions[source])
  const [annotation, ...aligned] = alignTokens([own, ...sources.map((source) => suggestions[source]!)] as const)
  const hints = sources.flatMap((source, index) =>
    aligned[index]!.mentions.map((one) => ({ ...one, labels: known(one.labels), source })),
  )
  return {
    annotation,
    hints,
    pending: annotation.status === 'done' || annotation.wasDone ? [] : pendingOf(annotation, hints),
  }
}

function pendingOf({ mentions, dismissed = [] }: Annotation, hints: Suggested[]): Suggested[] {
  const offered: Suggested[] = []
  for (const hint of hints) {
    const clashes = (other: Suggested) =>
      other.source === hint.source ? sameSpan(other, hint) || crosses(other, hint) : overlaps(other, hint)
    if (offered.some(clashes)) continue
    const link = hint.link || hints.find((other) => other.link && sameSpan(other, hint))?.link
    offered.push(link ? { ...hint, link } : hint)
  }
  // Accepting one of two nested suggestions leaves the other open. A span drawn over a suggestion replaces it.
  const settles = (mention: Span, hint: Span) =>
    sameSpan(mention, hint) ||
    crosses(mention, hint) ||
    (overlaps(mention, hint) && !offered.some((other) => sameSpan(other, mention)))
  return offered
    .filter((hint) => !dismissed.some((span) => sameSpan(span, hint)))
    .filter((hint) => !mentions.some((mention) => settles(mention, hint)))
    .sort(compareSpans)
}

/** Gold and pending spans together, in reading order. */
export function spansOf({ annotation, pending }: Draft): (GoldMention | Suggested)[] {
  return [...annotation.mentions, ...pending].sort(compareSpans)
}

export function mentionAt(draft: Draft, span: Span): GoldMention | Suggested | undefined {
  return spansOf(draft).find((mention) => sameSpan(mention, span))
}

export function isSuggested(mention: Mention): mention is Suggested {
  return 'source' in mention
}

function asGold(mention: GoldMention | Suggested): GoldMention {
  if (!isSuggested(mention)) return mention
  const { start, end, labels, link, note, source } = mention
  return { start, end, labels, ...(link && { link }), ...(note && { note }), accepted: source }
}

function checkTyped({ tokens }: Annotation, mention: Mention): void {
  if (mention.labels.length === 0) {
    throw new UserError(`“${surfaceOf(tokens, mention)}” has no type. Give it one, or delete it.`)
  }
}

function withMention(annotation: Annotation, mention: GoldMention): Annotation {
  checkTyped(annotation, mention)
  const crossed = annotation.mentions.find((other) => crosses(other, mention))
  if (crossed) {
    const name = surfaceOf(annotation.tokens, crossed)
    throw new UserError(`Spans may nest but not cross. Resize or delete “${name}” first.`)
  }
  const others = annotation.mentions.filter((other) => !sameSpan(other, mention))
  return { ...annotation, mentions: [...others, mention].sort(compareSpans) }
}

/** Gives a span its types, drawing it if it is new. `labels` must include their ancestors. */
export function labelSpan(draft: Draft, { start, end }: Span, labels: string[]): Annotation {
  const found = mentionAt(draft, { start, end })
  const mention = found ? asGold(found) : { start, end, labels }
  const retyped = mention.accepted && !sameLabels(mention.labels, labels)
  return withMention(draft.annotation, { ...mention, labels, ...(retyped && { retyped: true }) })
}

/** Changes the link or the note of a span; an empty one is removed. A suggestion is accepted by this. */
export function describeSpan(draft: Draft, span: Span, details: Pick<Mention, 'link' | 'note'>): Annotation {
  const found = mentionAt(draft, span)
  if (!found) return draft.annotation
  const { link, note, ...rest } = { ...asGold(found), ...details }
  return withMention(draft.annotation, { ...rest, ...(link && { link }), ...(note && { note }) })
}

export function acceptSpan(draft: Draft, span: Span): Annotation {
  return describeSpan(draft, span, {})
}

/** Deletes a span or turns a suggestion down. What was suggested there does not come back. */
export function removeSpan({ annotation, hints }: Draft, span: Span): Annotation {
  const { dismissed = [] } = annotation
  const dismiss = hints.some((hint) => sameSpan(hint, span)) && !dismissed.some((other) => sameSpan(other, span))
  return {
    ...annotation,
    mentions: annotation.mentions.filter((mention) => !sameSpan(mention, span)),
    ...(dismiss && { dismissed: [...dismissed, { start: span.start, end: span.end }] }),
  }
}

/** Puts other spans in the place of one, each with its types: one span to resize it, two to split it. */
export function replaceSpan(draft: Draft, span: Span, parts: Span[]): Annotation {
  const found = mentionAt(draft, span)
  if (!found) return draft.annotation
  const { labels, link, note } = found
  const details = parts.length === 1 ? { ...(link && { link }), ...(note && { note }) } : {}
  const rest = removeSpan(draft, span)
  const taken = rest.mentions.find((mention) => parts.some((part) => sameSpan(part, mention)))
  if (taken) throw new UserError(`“${surfaceOf(rest.tokens, taken)}” is a span already. Delete one of the two.`)
  return parts.reduce((result, { start, end }) => withMention(result, { start, end, labels, ...details }), rest)
}

export function acceptAll({ annotation }: Draft, suggestions: Suggested[]): Annotation {
  return suggestions.map(asGold).reduce(withMention, annotation)
}

/** Flags or skips the sentence. If it has that `mark` already, restores the status that it had before. */
export function toggleMark({ wasDone, ...annotation }: Annotation, mark: Mark): Annotation {
  if (annotation.status === mark) return { ...annotation, status: wasDone ? 'done' : 'in-progress' }
  return { ...annotation, status: mark, ...((wasDone || annotation.status === 'done') && { wasDone: true }) }
}

/** Accepts every suggestion that still stands, and says that all other tokens are outside any entity. */
export function finish(draft: Draft): Annotation {
  const { unknown: _unknown, wasDone: _wasDone, ...judged } = acceptAll(draft, draft.pending)
  for (const mention of judged.mentions) checkTyped(judged, mention)
  return { ...judged, status: 'done' }
}
