import { overlaps, sameLabels, sameSpan, type GoldMention } from './annotation'
import type { Interval } from './metrics/interval'
import { MeasureTally } from './metrics/measure'
import type { Sentence } from './sentence'

/** One sentence as each annotator finished it, by name and on common tokens. */
export type Versions = ReadonlyMap<string, Pick<Sentence, 'unknown'> & { mentions: GoldMention[] }>

/** Figures are in percent, except kappa, and null where there is nothing to measure. */
export interface AgreementFigures {
  /** Sentences that were finished by both. */
  sentences: number
  /** Spans that both marked, with exactly the same boundaries. */
  sharedSpans: number
  /** Spans that only one of the two marked. */
  unsharedSpans: number
  /** Shared spans with different type sets. */
  typeDisputes: number
  /** Shared spans that both accepted unchanged from suggestions. They agree without being independent. */
  bothAccepted: number
  /** Exact-span F1 with either annotator taken as gold. Types play no part. */
  boundaryF1: number | null
  /** The share of shared spans whose type sets are the same. */
  typeAgreement: number | null
  /** The mean over shared spans of the type sets' intersection over their union, which credits a shared parent. */
  typeOverlap: number | null
  /** Cohen's kappa over shared spans, each whole type set being one category. */
  typeKappa: number | null
  /** 95% intervals, with the sentence as the sampling unit. Absent for a figure that is null. */
  intervals: Partial<Record<'boundaryF1' | 'typeAgreement' | 'typeOverlap', Interval>>
}

export interface PairAgreement extends AgreementFigures {
  annotators: [string, string]
}

export interface Agreement {
  /** The counts of all pairs together; `sentences` counts each once. Null when no two have a sentence in common. */
  overall: AgreementFigures | null
  pairs: PairAgreement[]
}

/** What two annotators' versions of a sentence share. A span on tokens that the other left unjudged is not compared. */
export function compareTwo(versions: Versions, [one, other]: readonly [string, string]) {
  const [a, b] = [versions.get(one)!, versions.get(other)!]
  const shared = a.mentions.flatMap((mine) => {
    const theirs = b.mentions.find((mention) => sameSpan(mention, mine))
    return theirs ? [[mine, theirs] as const] : []
  })
  const missedBy = (judge: typeof a, { mentions }: typeof a) =>
    mentions.filter((mention) => {
      if (judge.mentions.some((own) => sameSpan(own, mention))) return false
      const touches = (spans: Sentence['unknown'] = []) => spans.some((span) => overlaps(span, mention))
      return !touches(judge.unknown) || touches(judge.mentions)
    })
  return { shared, unshared: missedBy(b, a).length + missedBy(a, b).length }
}

/** Takes one sentence at a time, so that a large project need not be read in one go. */
export class AgreementCount {
  private readonly tallies = new Map<string, Tally>()
  private readonly overallIntervals = new IntervalTally()
  private compared = 0

  add(versions: Versions): void {
    const names = [...versions.keys()].sort()
    if (names.length < 2) return
    this.compared++
    const pairCounts: SpanCounts[] = []
    for (const [index, one] of names.entries())
      for (const other of names.slice(index + 1)) {
        const key = JSON.stringify([one, other])
        if (!this.tallies.has(key)) this.tallies.set(key, new Tally([one, other]))
        pairCounts.push(this.tallies.get(key)!.add(versions))
      }
    this.overallIntervals.add(pairCounts)
  }

  figures(): Agreement {
    const ordered = [...this.tallies.keys()].sort().map((key) => this.tallies.get(key)!)
    return {
      overall: this.compared > 0 ? { ...figuresOf(ordered, this.overallIntervals), sentences: this.compared } : null,
      pairs: ordered.map((tally) => ({ annotators: tally.annotators, ...figuresOf([tally], tally.intervalTally) })),
    }
  }
}

/** Of one pair in one sentence. */
type SpanCounts = Record<'shared' | 'unshared' | 'sameTypes' | 'overlap', number>

class IntervalTally {
  private readonly tallies = {
    boundaryF1: new MeasureTally(),
    typeAgreement: new MeasureTally(),
    typeOverlap: new MeasureTally(),
  }

  /** Call it once for each sentence: the pairs of one sentence are not independent. */
  add(pairCounts: SpanCounts[]): void {
    const sum = (field: keyof SpanCounts) => pairCounts.reduce((total, counts) => total + counts[field], 0)
    this.tallies.boundaryF1.addShare(2 * sum('shared'), 2 * sum('shared') + sum('unshared'))
    this.tallies.typeAgreement.addShare(sum('sameTypes'), sum('shared'))
    this.tallies.typeOverlap.addShare(sum('overlap'), sum('shared'))
  }

  get intervals(): AgreementFigures['intervals'] {
    const measured = Object.entries(this.tallies).filter(([, { totals }]) => totals[1] > 0)
    return Object.fromEntries(measured.map(([name, { measure }]) => [name, measure.intervals.precision]))
  }
}

class Tally {
  readonly intervalTally = new IntervalTally()
  sentences = 0
  shared = 0
  unshared = 0
  sameTypes = 0
  overlap = 0
  bothAccepted = 0
  /** How often each of the two gave each type set. */
  private readonly given = [new Map<string, number>(), new Map<string, number>()] as const

  constructor(readonly annotators: [string, string]) {}

  add(versions: Versions): SpanCounts {
    const { shared, unshared } = compareTwo(versions, this.annotators)
    const spanCounts = { shared: shared.length, unshared, sameTypes: 0, overlap: 0 }
    this.sentences++
    this.unshared += unshared
    for (const both of shared) {
      const [{ labels: a }, { labels: b }] = both
      const union = new Set([...a, ...b]).size
      this.shared++
      spanCounts.sameTypes += Number(sameLabels(a, b))
      spanCounts.overlap += union === 0 ? 1 : a.filter((label) => b.includes(label)).length / union
      this.bothAccepted += Number(both.every(({ accepted, retyped }) => accepted && !retyped))
      this.given.forEach((counts, side) => {
        const key = both[side]!.labels.toSorted().join('\n')
        counts.set(key, (counts.get(key) ?? 0) + 1)
      })
    }
    this.sameTypes += spanCounts.sameTypes
    this.overlap += spanCounts.overlap
    this.intervalTally.add([spanCounts])
    return spanCounts
  }

  /** How many shared spans would get the same type set by chance. */
  get expected(): number {
    const [mine, theirs] = this.given
    return [...mine].reduce((sum, [key, count]) => sum + count * (theirs.get(key) ?? 0), 0) / (this.shared || 1)
  }
}

function figuresOf(tallies: Tally[], { intervals }: IntervalTally): AgreementFigures {
  const sum = (field: Exclude<keyof Tally, 'annotators' | 'add' | 'intervalTally'>) =>
    tallies.reduce((all, one) => all + one[field], 0)
  const ratio = (part: number, whole: number) => (whole === 0 ? null : part / whole)
  const [shared, unshared, same, expected] = [sum('shared'), sum('unshared'), sum('sameTypes'), sum('expected')]
  return {
    sentences: sum('sentences'),
    sharedSpans: shared,
    unsharedSpans: unshared,
    typeDisputes: shared - same,
    bothAccepted: sum('bothAccepted'),
    boundaryF1: ratio(200 * shared, 2 * shared + unshared),
    typeAgreement: ratio(100 * same, shared),
    typeOverlap: ratio(100 * sum('overlap'), shared),
    typeKappa: ratio(same - expected, shared - expected),
    intervals,
  }
}
