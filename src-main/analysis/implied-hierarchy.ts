import type { Conditionals, ImpliedHierarchy, ImpliedType } from '@shared/analysis/report'
import type { Hierarchy } from '@shared/hierarchy'

/**
 * Training leaves a box's edges free wherever no mention lies, so over a hundred dimensions a subtype seldom has half
 * its volume in its parent. A box therefore holds a type if it is clearly larger, and P(box | type) is both above
 * `least` and at least `ofBest` times that of the best such box.
 */
const HOLDS = { larger: 2, least: 0.01, ofBest: 0.5 }

/**
 * Gives each type the smallest box that holds it. P(a | b) exceeds P(b | a) just when a is the larger, so the
 * result has no cycle. `conditionals` must cover every declared ancestor of its types.
 */
export function impliedHierarchy({ labels, probabilities }: Conditionals, declared: Hierarchy): ImpliedHierarchy {
  let contained = 0
  const types = labels.map((label, type): ImpliedType => {
    const given = (other: number) => ({ label: labels[other]!, probability: probabilities[type]![other]! })
    const relativeSize = (other: number) => probabilities[type]![other]! / probabilities[other]![type]!
    const row = probabilities[type]!
    const larger = [...labels.keys()].filter(
      (other) => row[other]! > HOLDS.least && relativeSize(other) >= HOLDS.larger,
    )
    const best = Math.max(...larger.map((other) => row[other]!))
    const holders = larger.filter((other) => row[other]! >= HOLDS.ofBest * best)
    const [tightest] = holders.sort((a, b) => relativeSize(a) - relativeSize(b))
    const implied = tightest === undefined ? undefined : given(tightest)
    const parents = declared.parentsOf(label)
    contained += holders.filter((other) => parents.includes(labels[other]!)).length
    const isSame = implied ? parents.includes(implied.label) : !parents.length
    const isAncestor = implied && declared.withAncestors(parents).includes(implied.label)
    return {
      label,
      declared: parents.map((parent) => given(labels.indexOf(parent))),
      ...(implied && { implied }),
      verdict: isSame ? 'same' : isAncestor ? 'ancestor' : 'different',
    }
  })
  const edges = types.flatMap((type) => type.declared)
  return { types, outOf: declared.entries.length, edges: { declared: edges.length, contained } }
}
