import type { Versions } from './agreement'
import { sameLabels, sameMentions, sameSpan, type GoldMention } from './annotation'
import { compareSpans, type Span } from './sentence'

/** One way of marking the words of a dispute. It has no mentions when its annotators marked nothing there. */
export interface Reading {
  annotators: string[]
  mentions: GoldMention[]
}

/** Words that annotators marked differently. In a dispute over `types` all of them marked the same span. */
export interface Dispute extends Span {
  kind: 'boundary' | 'types'
  /** The most widely held first. */
  readings: Reading[]
}

export interface Comparison {
  /** Mentions that everyone gave the same span and the same type set. */
  agreed: GoldMention[]
  /** In reading order. A choice in one never conflicts with a choice in another. */
  disputes: Dispute[]
}

export function compareVersions(versions: Versions): Comparison {
  const all = [...versions.values()].flatMap(({ mentions }) => mentions).sort(compareSpans)
  const agreed: GoldMention[] = []
  const disputes: Dispute[] = []
  const stretches: (Span & { mentions: Set<GoldMention> })[] = []

  for (const [index, mention] of all.entries()) {
    const same = all.filter((other) => sameSpan(other, mention))
    if (same.length < versions.size) {
      // Overlapping spans that not everyone has are one question: choosing one rules out the others.
      const last = stretches.at(-1)
      if (last && mention.start < last.end) {
        last.end = Math.max(last.end, mention.end)
        last.mentions.add(mention)
      } else stretches.push({ start: mention.start, end: mention.end, mentions: new Set([mention]) })
    } else if (all.indexOf(same[0]!) === index) {
      const readings = readingsOf(versions, new Set(same))
      if (readings.length === 1) agreed.push(...readings[0]!.mentions)
      else disputes.push({ start: mention.start, end: mention.end, kind: 'types', readings })
    }
  }
  for (const { start, end, mentions } of stretches)
    disputes.push({ start, end, kind: 'boundary', readings: readingsOf(versions, mentions) })
  return { agreed, disputes: disputes.sort(compareSpans) }
}

/** For a dispute over types, the span with every type that anyone gave it, and with only those that all gave it. */
export function compromises({ kind, readings }: Dispute): { union?: GoldMention; intersection?: GoldMention } {
  if (kind !== 'types') return {}
  const versions = readings.map(({ mentions }) => mentions[0]!)
  const union = [...new Set(versions.flatMap(({ labels }) => labels))].sort()
  const intersection = union.filter((label) => versions.every(({ labels }) => labels.includes(label)))
  const ifNew = (labels: string[]) =>
    labels.length > 0 && !versions.some((version) => sameLabels(version.labels, labels))
      ? withLabels(mergeMentions(versions), labels)
      : undefined
  return { union: ifNew(union), intersection: ifNew(intersection) }
}

/** A span that came from a suggestion stays credited to it, as one whose types were changed. */
export function withLabels(mention: GoldMention, labels: string[]): GoldMention {
  return { ...mention, labels, ...(mention.accepted && { retyped: true }) }
}

function readingsOf(versions: Versions, among: ReadonlySet<GoldMention>): Reading[] {
  const readings: Reading[] = []
  for (const [name, version] of versions) {
    const mentions = version.mentions.filter((mention) => among.has(mention))
    const known = readings.find((reading) => sameMentions(reading.mentions, mentions))
    if (!known) {
      readings.push({ annotators: [name], mentions })
      continue
    }
    known.annotators.push(name)
    known.mentions = known.mentions.map((held) => mergeMentions([held, ...mentions.filter((m) => sameSpan(m, held))]))
  }
  return readings.sort((a, b) => b.annotators.length - a.annotators.length)
}

/** The first of several versions of a span, with a link and a note from whoever gave one. */
function mergeMentions(versions: GoldMention[]): GoldMention {
  const link = versions.find((version) => version.link)?.link
  // A ruling's note already holds the annotators' notes.
  const note = versions
    .flatMap((version) => version.note || [])
    .reduce(
      (joined, added) => (`\n${joined}\n`.includes(`\n${added}\n`) ? joined : joined ? `${joined}\n${added}` : added),
      '',
    )
  return { ...versions[0]!, ...(link && { link }), ...(note && { note }) }
}
