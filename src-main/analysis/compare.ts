// Two models on the same gold, down to the sentences where they differ.
import type { Recogniser } from '@main/inference/recogniser'
import type { Comparison } from '@shared/analysis/report'
import type { Hierarchy } from '@shared/hierarchy'
import { mapMeasures, MEASURE_NAMES, Scorer } from '@shared/metrics'
import { F1DifferenceTally } from '@shared/metrics/measure'
import type { Watcher } from '@shared/progress'
import { compareSpans, type Sentence } from '@shared/sentence'
import {
  batchesOf,
  createNormalizers,
  noGoldError,
  typedSpan,
  usesGoldSpans,
  type ScoringOptions,
  type Sentences,
} from './batches'
import { labelDifference, matchSpans } from './matching'
import { TypeTally } from './type-scores'

const MOST_DIFFERENCES = 3000

/** One model's share of the comparison. */
class Side {
  readonly scorer: Scorer
  readonly types = new TypeTally()

  constructor(hierarchies: readonly Hierarchy[]) {
    this.scorer = new Scorer(hierarchies)
  }

  /** Returns the scorer's counts, the spans that count, and how many spans and labels are missing or in excess. */
  add(gold: Sentence, predicted: Sentence) {
    const counts = this.scorer.add(gold, predicted)
    const matches = matchSpans(gold, predicted)
    this.types.add(matches)
    let faults = 0
    for (const match of matches) {
      const { missing, extra } = labelDifference(match)
      faults += missing.length + extra.length + Number(!match.gold || !match.predicted)
    }
    return { counts, spans: matches.flatMap((match) => match.predicted ?? []).sort(compareSpans), faults }
  }
}

export async function compareModels(
  first: Recogniser,
  second: Recogniser,
  sentences: Sentences,
  options: ScoringOptions = {},
  watcher: Watcher = {},
): Promise<Comparison> {
  const goldSpans = usesGoldSpans([first, second], options.goldSpans)
  const { hierarchies, normalizeGold, normalizePrediction } = createNormalizers([first, second], options)
  const sides = [new Side(hierarchies), new Side(hierarchies)] as const
  const f1Differences = mapMeasures(() => new F1DifferenceTally())
  const counts = { first: 0, second: 0, neither: 0 }
  const differences: Comparison['differences'] = []
  let count = 0
  for await (const batch of batchesOf(sentences, 'Comparing', watcher)) {
    const predictions = [await first.predict(batch, { goldSpans }), await second.predict(batch, { goldSpans })]
    batch.forEach((sentence, row) => {
      const gold = normalizeGold(sentence)
      const outcome = (side: 0 | 1) => sides[side].add(gold, normalizePrediction(predictions[side]![row]!))
      const [one, other] = [outcome(0), outcome(1)]
      for (const name of MEASURE_NAMES) f1Differences[name].add(one.counts[name], other.counts[name])
      if (JSON.stringify(one.spans) === JSON.stringify(other.spans)) return
      const better = one.faults === other.faults ? 'neither' : one.faults < other.faults ? 'first' : 'second'
      counts[better]++
      if (differences.length >= MOST_DIFFERENCES) return
      const spans = { gold: gold.mentions.map(typedSpan), first: one.spans, second: other.spans }
      differences.push({ sentence: gold.sentence, tokens: gold.tokens, ...spans, better })
    })
    count += batch.length
  }
  if (!sides[0].scorer.counts.gold) throw noGoldError()
  const scores = { first: sides[0].scorer.scores, second: sides[1].scorer.scores }
  const changeIntervals = mapMeasures((name) => f1Differences[name].interval)
  return {
    sentences: count,
    goldSpans,
    ...scores,
    changeIntervals,
    counts,
    byType: differingTypes(...sides),
    differences,
  }
}

/** A difference matters by its size and by the type's count in the gold. */
function differingTypes(first: Side, second: Side): Comparison['byType'] {
  const others = new Map(second.types.scores.map((type) => [type.label, type]))
  const weight = (type: Comparison['byType'][number]) => type.gold * Math.abs(type.first - type.second)
  return first.types.scores
    .filter(({ gold }) => gold > 0)
    .map(({ label, gold, f1, intervals }) => {
      const other = others.get(label)!
      return {
        label,
        gold,
        first: f1,
        second: other.f1,
        intervals: { first: intervals.f1, second: other.intervals.f1 },
      }
    })
    .filter(weight)
    .sort((a, b) => weight(b) - weight(a))
}
