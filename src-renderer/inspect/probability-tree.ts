import type { Hierarchy } from '@shared/hierarchy'
import { barFor, type Threshold } from '@shared/threshold'

export interface ProbabilityRow {
  label: string
  depth: number
  probability: number
}

/**
 * The wanted types under their ancestors, as an outline. The branch with the likeliest type comes first, and a type with
 * several parents stands under the first to be reached.
 */
export function probabilityTree(
  hierarchy: Hierarchy,
  probabilities: ReadonlyMap<string, number>,
  wanted: string[],
): ProbabilityRow[] {
  const best = new Map<string, number>()
  for (const label of hierarchy.withAncestors(wanted))
    for (const above of hierarchy.withAncestors([label]))
      best.set(above, Math.max(best.get(above) ?? 0, probabilities.get(label)!))

  const rows = new Map<string, ProbabilityRow>()
  const descend = (parent: string | undefined, depth: number) => {
    const children = hierarchy.childrenOf(parent).filter((label) => best.has(label))
    for (const label of children.sort((a, b) => best.get(b)! - best.get(a)!)) {
      if (rows.has(label)) continue
      rows.set(label, { label, depth, probability: probabilities.get(label)! })
      descend(label, depth + 1)
    }
  }
  descend(undefined, 0)
  return [...rows.values()]
}

/** Types with their probabilities, the likeliest first. */
export type Ranked = [label: string, probability: number][]

export const barAmong = (ranked: Ranked, rule: Threshold): number => barFor(rule, ranked[0]?.[1] ?? 1)

/** The model's own rule: every type above the threshold and always the likeliest, with what they imply. */
export function typesAt(rule: Threshold, hierarchy: Hierarchy, ranked: Ranked) {
  const bar = barAmong(ranked, rule)
  const chosen = ranked.filter(([, probability], rank) => rank === 0 || probability > bar)
  return hierarchy.withAncestors(chosen.map(([label]) => label))
}

export function likeliestFirst(scores: Iterable<[string, number]>): Ranked {
  return [...scores].sort((a, b) => b[1] - a[1])
}
