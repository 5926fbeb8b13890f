import type { Consistency, ConsistencyCount } from '@shared/analysis/report'
import type { Hierarchy } from '@shared/hierarchy'
import { MeasureTally } from '@shared/metrics/measure'
import { expectedHierarchy, isUfet } from './levels'

/** How often a predicted subtype comes with its supertype. Gold plays no part. */
export class ConsistencyTally {
  private readonly expected: Hierarchy
  private readonly bySupertype = new Map<string, MeasureTally>()
  private readonly overall = new MeasureTally()

  constructor(private readonly hierarchy: Hierarchy) {
    this.expected = expectedHierarchy(hierarchy)
  }

  /** Takes the chosen labels of each mention of one sentence. */
  add(mentions: readonly (readonly string[])[]): void {
    const pairs = mentions.flatMap((chosen) =>
      chosen
        .flatMap((label) => this.expected.parentsOf(label))
        .map((supertype) => ({ supertype, isConsistent: chosen.includes(supertype) })),
    )
    const addPairs = (tally: MeasureTally, some: typeof pairs) =>
      tally.addShare(some.filter(({ isConsistent }) => isConsistent).length, some.length)
    addPairs(this.overall, pairs)
    for (const [label, some] of Map.groupBy(pairs, ({ supertype }) => supertype))
      addPairs(
        this.bySupertype.getOrInsertComputed(label, () => new MeasureTally()),
        some,
      )
  }

  /** Nothing for a flat list of types. */
  get consistency(): Consistency | undefined {
    const pairs = this.expected.entries.reduce((sum, { parents }) => sum + parents.length, 0)
    if (!pairs) return undefined
    const supertypes = Array.from(this.bySupertype, ([label, tally]) => ({ label, ...summarizeTally(tally) })).sort(
      (a, b) => b.predicted - a.predicted,
    )
    const source = isUfet(this.hierarchy) ? 'ufet' : 'hierarchy'
    return { source, pairs, ...summarizeTally(this.overall), supertypes }
  }
}

function summarizeTally({ totals: [consistent, predicted], measure }: MeasureTally): ConsistencyCount {
  return { predicted, consistent, share: predicted ? measure.precision : null, interval: measure.intervals.precision }
}
