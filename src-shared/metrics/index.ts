import { overlaps } from '../annotation'
import type { Hierarchy } from '../hierarchy'
import type { Mention, Sentence, Span } from '../sentence'
import { closeTypes } from './closure'
import { MeasureTally, share, type Counts, type Measure } from './measure'

export type { Measure }

/** Exact-span detection, and the three typing measures of Ling and Weld (2012). */
export const MEASURE_NAMES = ['detection', 'strict', 'macro', 'micro'] as const
export type MeasureName = (typeof MEASURE_NAMES)[number]
export type Scores = Record<MeasureName, Measure>

export function mapMeasures<Value>(getValue: (name: MeasureName) => Value): Record<MeasureName, Value> {
  return Object.fromEntries(MEASURE_NAMES.map((name) => [name, getValue(name)])) as Record<MeasureName, Value>
}

/** Adds up one sentence at a time, so that files of any size can be scored. */
export class Scorer {
  private readonly tallies = mapMeasures(() => new MeasureTally())

  /** Both sides' type sets are closed over their ancestors, by `hierarchies` and by their paths. */
  constructor(private readonly hierarchies: readonly Hierarchy[] = []) {}

  /**
   * Returns the sentence's own counts. A predicted span on tokens that nobody judged is neither right nor wrong, unless
   * it cuts into a gold mention.
   */
  add(gold: Sentence, predicted: Pick<Sentence, 'mentions'>): Record<MeasureName, Counts> {
    const expected = bySpan(closeTypes(gold, this.hierarchies).mentions)
    const spans = { predicted: 0, both: 0, sameLabels: 0 }
    const labels = { gold: 0, predicted: 0, both: 0 }
    const overlap = { ofGold: 0, ofPredicted: 0 }
    for (const match of expected.values()) labels.gold += match.labels.size

    for (const [key, { span, labels: given }] of bySpan(closeTypes(predicted, this.hierarchies).mentions)) {
      const match = expected.get(key)
      if (!match && touches(span, gold.unknown ?? []) && !touches(span, gold.mentions)) continue
      spans.predicted++
      labels.predicted += given.size
      if (!match) continue
      const both = given.intersection(match.labels).size
      const same = both === match.labels.size && both === given.size
      spans.both++
      labels.both += both
      if (same) spans.sameLabels++
      overlap.ofGold += same ? 1 : share(both, match.labels.size)
      overlap.ofPredicted += same ? 1 : share(both, given.size)
    }
    const counts = {
      detection: [spans.both, spans.predicted, spans.both, expected.size],
      strict: [spans.sameLabels, spans.predicted, spans.sameLabels, expected.size],
      macro: [overlap.ofPredicted, spans.predicted, overlap.ofGold, expected.size],
      micro: [labels.both, labels.predicted, labels.both, labels.gold],
    } as const
    for (const name of MEASURE_NAMES) this.tallies[name].add(counts[name])
    return counts
  }

  get counts(): { gold: number; predicted: number; both: number } {
    const [both, predicted, , gold] = this.tallies.detection.totals
    return { gold, predicted, both }
  }

  get scores(): Scores {
    return mapMeasures((name) => this.tallies[name].measure)
  }
}

/** Scores predictions against the gold sentences at the same positions. */
export function score(gold: readonly Sentence[], predicted: readonly Sentence[], hierarchy?: Hierarchy): Scores {
  if (gold.length !== predicted.length) {
    throw new RangeError(`Cannot score ${predicted.length} predicted sentences against ${gold.length} gold ones.`)
  }
  const scorer = new Scorer(hierarchy && [hierarchy])
  gold.forEach((sentence, index) => scorer.add(sentence, predicted[index]!))
  return scorer.scores
}

/** A span that is listed twice counts once, with all its labels. */
function bySpan(mentions: readonly Mention[]): Map<string, { span: Span; labels: Set<string> }> {
  const spans = new Map<string, { span: Span; labels: Set<string> }>()
  for (const span of mentions) {
    const key = `${span.start}-${span.end}`
    spans.set(key, { span, labels: new Set([...(spans.get(key)?.labels ?? []), ...span.labels]) })
  }
  return spans
}

function touches(span: Span, others: readonly Span[]): boolean {
  return others.some((other) => overlaps(span, other))
}
