import type { Hierarchy } from './hierarchy'
import type { Mention } from './sentence'

/** How the labels of one hierarchy carry over into another. */
export interface Carryover {
  before: Hierarchy
  after: Hierarchy
  /** The types in `after` that a label stands for. */
  successorsOf: (label: string) => readonly string[]
}

/**
 * Turns a type set into what it has become. Only the most specific types are carried over, since the rest were
 * implied: a coach that moves out of /person stops making its mentions people.
 */
export function labelCarrier({ before, after, successorsOf }: Carryover): (labels: readonly string[]) => string[] {
  const known = new Map<string, string[]>()
  return (labels) => {
    const key = labels.join('\n')
    if (!known.has(key)) {
      const specific = before.mostSpecific(labels)
      // Nothing is most specific among types that have each, at some time, been below the other.
      known.set(key, after.withAncestors((specific.length > 0 ? specific : labels).flatMap(successorsOf)))
    }
    return [...known.get(key)!]
  }
}

/** Carries over a mention's labels and its scores. Merged types keep the higher score. */
export function mentionCarrier(carryover: Carryover): <M extends Mention>(mention: M) => M {
  const carry = labelCarrier(carryover)
  return (mention) => {
    const labels = carry(mention.labels)
    if (!mention.scores) return { ...mention, labels }
    const scores = new Map<string, number>()
    for (const [old, score] of Object.entries(mention.scores))
      for (const label of carryover.successorsOf(old)) scores.set(label, Math.max(score, scores.get(label) ?? 0))
    return { ...mention, labels, scores: Object.fromEntries(scores) }
  }
}
