import type { Place } from '@shared/errors'
import { compareSpans, type Mention, type Sentence, type Span } from '@shared/sentence'
import type { Listener } from './format'

/** Stands for "no type yet" in formats where a span must have a label. */
const UNTYPED = 'UNTYPED'
/** A real type that is spelled like the placeholder is written with one more "_". */
const RESERVED_LABEL = /^UNTYPED_*$/

export function labelsOrPlaceholder({ labels }: Mention): string[] {
  return labels.length > 0 ? labels.map((label) => (RESERVED_LABEL.test(label) ? `${label}_` : label)) : [UNTYPED]
}

/** The inverse of `labelsOrPlaceholder`. The file may come from elsewhere, so each use of the placeholder is reported. */
export function withoutPlaceholder(labels: string[], place: Place, listener: Listener): string[] {
  const restored: string[] = []
  for (const label of labels) {
    if (label === UNTYPED) listener.notice(`The label ${UNTYPED} is read as no type`, place)
    else if (label.startsWith(UNTYPED) && RESERVED_LABEL.test(label)) restored.push(label.slice(0, -1))
    else if (label) restored.push(label)
  }
  return restored
}

/** Deeper paths before shallower ones, otherwise in the order given. */
export function deepestFirst(labels: readonly string[]): string[] {
  return labels.toSorted((a, b) => b.split('/').length - a.split('/').length)
}

/** One mention for each span, in reading order, with the labels of all its entries. */
export function mergeMentions(mentions: readonly Mention[]): Mention[] {
  const merged: { mention: Mention; labels: Set<string> }[] = []
  for (const mention of mentions.toSorted(compareSpans)) {
    const same = merged.length > 0 && compareSpans(merged.at(-1)!.mention, mention) === 0 ? merged.pop() : undefined
    const labels = same?.labels ?? new Set()
    for (const label of mention.labels) labels.add(label)
    merged.push({ mention: { ...mention, ...same?.mention }, labels })
  }
  return merged.map(({ mention, labels }) => ({ ...mention, labels: [...labels] }))
}

/** The sentence with every token outside its mentions marked as not judged. */
export function restUnknown({ unknown: _, ...sentence }: Sentence): Sentence {
  const unknown: Span[] = []
  let start = 0
  for (const mention of sentence.mentions.toSorted(compareSpans)) {
    if (mention.start > start) unknown.push({ start, end: mention.start })
    start = Math.max(start, mention.end)
  }
  if (start < sentence.tokens.length) unknown.push({ start, end: sentence.tokens.length })
  return unknown.length > 0 ? { ...sentence, unknown } : sentence
}

/** Whether a model or HAnDS proposed its mentions, and no person. */
export function isProgramMade({ mentions }: Sentence): boolean {
  return mentions.some(({ origin }) => origin)
}

/** Whether the record is only text: it says nothing about any token. */
export function isUnjudged({ tokens, mentions, unknown = [] }: Sentence): boolean {
  return mentions.length === 0 && unknown.some(({ start, end }) => end - start === tokens.length)
}
