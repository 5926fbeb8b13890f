// How much each silver mention can teach: a rare name or type more, and doubtful labels less.
import type { Hierarchy } from '@shared/hierarchy'
import { surfaceOf, type Sentence } from '@shared/sentence'

/** Of n mentions with one name, or with one type beyond its share, a pass shows about n^(1 − THINNING). */
const THINNING = 0.75
/** A type's share is the median type's count, or this much of the mean where most types are tiny. */
const LEAST_SHARE = 0.25
export const MAX_COPIES = 2
const UNTYPED = ['']

/** How often a pass should show each mention. */
export function mentionWorths(silver: readonly Sentence[], hierarchy: Hierarchy): number[][] {
  const nameCounts = tally(
    silver.flatMap(({ tokens, mentions }) => mentions.map((span) => [surfaceOf(tokens, span), 1] as const)),
  )
  const mentions = silver.map(({ tokens, mentions }) =>
    mentions.map((mention) => ({
      labels: mention.labels.length ? mention.labels : UNTYPED,
      weight: nameCounts.get(surfaceOf(tokens, mention))! ** -THINNING * trustIn(mention.labels, hierarchy),
    })),
  )
  const typeCounts = tally(
    mentions.flat().flatMap(({ labels, weight }) => labels.map((label) => [label, weight] as const)),
  )
  const counts = [...typeCounts.values()].sort((a, b) => a - b)
  const share = Math.max(counts[counts.length >> 1] ?? 0, (LEAST_SHARE * sum(counts)) / counts.length)
  const rarest = (labels: string[]) => Math.min(...labels.map((label) => typeCounts.get(label)!))
  const rarity = (labels: string[]) => Math.min(MAX_COPIES, (share / rarest(labels)) ** THINNING)
  return mentions.map((list) => list.map(({ labels, weight }) => weight * rarity(labels)))
}

/** A knowledge base gives all of an entity's types whatever the context, so the more there are, the fewer hold. */
export function trustIn(labels: readonly string[], hierarchy: Hierarchy): number {
  // Among types without parents, there is no telling which of them only imply each other.
  const isFlat = hierarchy.childrenOf().length === hierarchy.entries.length
  return labels.length > 1 && !isFlat ? hierarchy.mostSpecific(labels).length ** -2 : 1
}

function tally(entries: (readonly [string, number])[]): Map<string, number> {
  const totals = new Map<string, number>()
  for (const [key, amount] of entries) totals.set(key, (totals.get(key) ?? 0) + amount)
  return totals
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0)
}
