// Sorts the differences from gold into four kinds, and keeps sentences to show for them.
import { spansByWindow } from '@main/model/windows'
import { labelsAtFault } from '@shared/analysis/cases'
import type { Cited, ErrorCase, Errors, TypePair } from '@shared/analysis/report'
import { overlaps } from '@shared/annotation'
import type { Hierarchy } from '@shared/hierarchy'
import { compareSpans, type Span } from '@shared/sentence'
import { labelDifference, type Match } from './matching'

/** After the `first` cases, one is kept only while its kind, one of its types or one of its pairs has under `each`. */
const CASES = { first: 3000, each: 5, most: 10_000, mostTokens: 2_000_000 }
/** When more pairs than `counted` have been seen, the rarer half is forgotten. */
const PAIRS = { listed: 100, counted: 200_000 }
/** A mention with more wrong labels, as from an untrained model, says nothing about any one pair. */
const MOST_CONFUSED = 50

type Fault = Omit<ErrorCase, keyof Cited | 'overlapping'>

export class ErrorTally {
  private correct = 0
  private confusionCount = 0
  private citedTokens = 0
  private readonly counts = { missed: 0, spurious: 0, boundary: 0, type: 0 }
  private pairs = new Map<string, TypePair & { count: number }>()
  private readonly cases: ErrorCase[] = []
  private readonly casesOfTopic = new Map<string, number>()

  constructor(private readonly hierarchy: Hierarchy) {}

  add({ sentence, tokens }: Cited, matches: readonly Match[]): void {
    const faults = spanFaults(matches)
    for (const match of matches.filter(({ gold, predicted }) => gold && predicted)) {
      const { missing, extra } = labelDifference(match)
      if (missing.length || extra.length)
        faults.push({ kind: 'type', ...match, confused: this.pairsOf(missing, extra) })
      else this.correct++
    }
    for (const fault of faults.sort((a, b) => compareSpans((a.gold ?? a.predicted)!, (b.gold ?? b.predicted)!))) {
      this.counts[fault.kind]++
      for (const pair of fault.confused) this.countPair(pair)
      this.keep({ sentence, tokens, ...fault }, matches)
    }
  }

  get errors(): Errors {
    const { correct, counts, cases } = this
    return {
      correct,
      counts,
      confusions: this.commonestPairs(PAIRS.listed),
      confusionCount: this.confusionCount,
      cases,
    }
  }

  private pairsOf(missing: string[], extra: string[]): TypePair[] {
    if (missing.length + extra.length > MOST_CONFUSED) return []
    const given = this.hierarchy.mostSpecific(extra)
    return this.hierarchy.mostSpecific(missing).flatMap((gold) => given.map((predicted) => ({ gold, predicted })))
  }

  private countPair(pair: TypePair): void {
    this.confusionCount++
    this.pairs.set(keyOf(pair), { ...pair, count: (this.pairs.get(keyOf(pair))?.count ?? 0) + 1 })
    if (this.pairs.size <= PAIRS.counted) return
    this.pairs = new Map(this.commonestPairs(PAIRS.counted / 2).map((kept) => [keyOf(kept), kept]))
  }

  private commonestPairs(most: number): Errors['confusions'] {
    return [...this.pairs.values()].sort((a, b) => b.count - a.count).slice(0, most)
  }

  private keep(error: Fault & Cited, matches: readonly Match[]): void {
    if (this.cases.length >= CASES.most || this.citedTokens >= CASES.mostTokens) return
    const topics = [`\t${error.kind}`, ...labelsAtFault(error), ...error.confused.map(keyOf)]
    const shown = (topic: string) => this.casesOfTopic.get(topic) ?? 0
    if (this.cases.length >= CASES.first && topics.every((topic) => shown(topic) >= CASES.each)) return
    const { gold, predicted } = error
    const overlapping = matches.flatMap((match) =>
      predicted && match.gold && match.gold !== gold && overlaps(match.gold, predicted) ? match.gold : [],
    )
    this.cases.push({ ...error, overlapping })
    this.citedTokens += error.tokens.length
    for (const topic of topics) this.casesOfTopic.set(topic, shown(topic) + 1)
  }
}

function keyOf({ gold, predicted }: TypePair): string {
  return `${gold}\t${predicted}`
}

/** Spans without an exact partner. Two that overlap make one wrong boundary, the largest overlap first. */
function spanFaults(matches: readonly Match[]): Fault[] {
  const missed = new Set(matches.flatMap(({ gold, predicted }) => (predicted ? [] : gold!)))
  const spurious = new Set(matches.flatMap(({ gold, predicted }) => (gold ? [] : predicted!)))
  const unmatched = [...missed].sort(compareSpans)
  const overlapping = spansByWindow(unmatched, [...spurious])
    .flatMap((near, at) => near.map((predicted) => ({ gold: unmatched[at]!, predicted })))
    .sort((a, b) => sharedTokens(b.gold, b.predicted) - sharedTokens(a.gold, a.predicted))
  const faults: Fault[] = []
  for (const { gold, predicted } of overlapping) {
    if (!missed.has(gold) || !spurious.has(predicted)) continue
    missed.delete(gold)
    spurious.delete(predicted)
    faults.push({ kind: 'boundary', gold, predicted, confused: [] })
  }
  for (const gold of missed) faults.push({ kind: 'missed', gold, confused: [] })
  for (const predicted of spurious) faults.push({ kind: 'spurious', predicted, confused: [] })
  return faults
}

function sharedTokens(a: Span, b: Span): number {
  return Math.min(a.end, b.end) - Math.max(a.start, b.start)
}
