// Precision, recall and F1 with 95% intervals, accumulated one sentence at a time in constant memory.
//
// Mentions of one sentence are correlated, so the sentence is the sampling unit: the variance is the delta method's,
// from the second moments of the per-sentence counts. As in the Agresti–Coull interval, pseudo-observations are added
// first, here whole sentences. Without them a perfect score would have an interval of zero width.
import { Z_95, type Interval } from './interval'

/** In percent. A share of nothing is 0, as in conlleval. */
export interface Measure {
  precision: number
  recall: number
  f1: number
  intervals: Record<'precision' | 'recall' | 'f1', Interval>
  /** What was scored. `predicted` and `gold` are the denominators of precision and recall. */
  counts: { sentences: number; gold: number; predicted: number }
}

/** One sentence's numerator and denominator of precision, and then those of recall. */
export type Counts = readonly [predictedHits: number, predicted: number, goldHits: number, gold: number]

const PREDICTED_INDEX = 1
const GOLD_INDEX = 3

/** Of each kind: all correct and all wrong. */
const PSEUDO_SENTENCES = Z_95 ** 2 / 2

export function share(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole
}

/** Whether a score is a share of nothing, such as the precision of a type that was never predicted. */
export function isScoreUndefined({ gold, predicted }: Measure['counts'], name: keyof Measure['intervals']): boolean {
  return { precision: predicted, recall: gold, f1: gold + predicted }[name] === 0
}

/** The sums of vectors and of their outer products. */
class Moments {
  constructor(
    dimension: number,
    readonly sums: number[] = Array(dimension).fill(0),
    private readonly products: number[] = Array(dimension ** 2).fill(0),
  ) {}

  add(vector: readonly number[], weight = 1): this {
    vector.forEach((value, row) => {
      this.sums[row]! += weight * value
      vector.forEach((other, column) => (this.products[row * vector.length + column]! += weight * value * other))
    })
    return this
  }

  clone(): Moments {
    return new Moments(this.sums.length, [...this.sums], [...this.products])
  }

  /** The all-correct and all-wrong `Counts` at `offset`. */
  getPseudoSentences(offset = 0): Record<'correct' | 'wrong', Counts> {
    const [predicted, gold] = [
      this.getWeightedMean(offset + PREDICTED_INDEX),
      this.getWeightedMean(offset + GOLD_INDEX),
    ]
    return { correct: [predicted, predicted, gold, gold], wrong: [0, predicted, 0, gold] }
  }

  /** Student's t to first order, on Kish's effective number of sentences, since the variance is itself estimated. */
  private get quantile(): number {
    const effectiveCount = this.sums[GOLD_INDEX]! / this.getWeightedMean(GOLD_INDEX)
    return Z_95 + (Z_95 ** 3 + Z_95) / (4 * effectiveCount)
  }

  /** The mean of a count, weighted by itself, so that a few large records dominate it as they do the score. */
  private getWeightedMean(index: number): number {
    return Math.max(1, share(this.products[index * (this.sums.length + 1)]!, this.sums[index]!))
  }

  /**
   * The interval of `statistic`, a ratio of the sums, widened to contain `observed`. A ratio's gradient is orthogonal to
   * the sums, so the moments need no centering.
   */
  getInterval({ value, gradient }: Statistic, observed: number, minimum = 0): Interval {
    let variance = 0
    gradient.forEach((slope, row) =>
      gradient.forEach((other, column) => (variance += slope * other * this.products[row * gradient.length + column]!)),
    )
    const margin = this.quantile * Math.sqrt(Math.max(variance, 0))
    return {
      low: 100 * Math.max(minimum, Math.min(value - margin, observed)),
      high: 100 * Math.min(1, Math.max(value + margin, observed)),
    }
  }
}

/** A share from 0 to 1, with its gradient with respect to the summed counts. */
interface Statistic {
  value: number
  gradient: number[]
}

function computeStatistics(sums: readonly number[]): Record<keyof Measure['intervals'], Statistic> {
  const [predictedHits, predicted, goldHits, gold] = sums as Counts
  const [p, r] = [share(predictedHits, predicted), share(goldHits, gold)]
  const precision = { value: p, gradient: [1 / predicted, -p / predicted, 0, 0] }
  const recall = { value: r, gradient: [0, 0, 1 / gold, -r / gold] }
  const gradient = precision.gradient.map(
    (slope, index) => (2 * (r ** 2 * slope + p ** 2 * recall.gradient[index]!)) / (p + r) ** 2,
  )
  return { precision, recall, f1: { value: share(2 * p * r, p + r), gradient } }
}

export class MeasureTally {
  private readonly moments = new Moments(4)
  private sentenceCount = 0

  /** Call it once for each sentence. A sentence whose counts are all 0 may be omitted. */
  add(counts: Counts): void {
    this.moments.add(counts)
    this.sentenceCount++
  }

  /** For a single share, which is then read as the precision. */
  addShare(hits: number, trials: number): void {
    this.add([hits, trials, hits, trials])
  }

  get totals(): Counts {
    return this.moments.sums as readonly number[] as Counts
  }

  get measure(): Measure {
    const { correct, wrong } = this.moments.getPseudoSentences()
    const padded = this.moments.clone().add(correct, PSEUDO_SENTENCES).add(wrong, PSEUDO_SENTENCES)
    const [observed, adjusted] = [computeStatistics(this.moments.sums), computeStatistics(padded.sums)]
    const getInterval = (name: keyof typeof observed) => padded.getInterval(adjusted[name], observed[name].value)
    return {
      precision: 100 * observed.precision.value,
      recall: 100 * observed.recall.value,
      f1: 100 * observed.f1.value,
      intervals: { precision: getInterval('precision'), recall: getInterval('recall'), f1: getInterval('f1') },
      counts: { sentences: this.sentenceCount, gold: this.totals[GOLD_INDEX], predicted: this.totals[PREDICTED_INDEX] },
    }
  }
}

/** The interval of the second F1 minus the first, for two models that are scored on the same sentences. */
export class F1DifferenceTally {
  private readonly moments = new Moments(8)

  add(first: Counts, second: Counts): void {
    this.moments.add([...first, ...second])
  }

  get interval(): Interval {
    const [first, second] = [this.moments.getPseudoSentences(0), this.moments.getPseudoSentences(4)]
    // One pseudo-sentence in favor of each model, as in Bonett and Price's interval for paired proportions.
    const padded = this.moments
      .clone()
      .add([...first.correct, ...second.wrong])
      .add([...first.wrong, ...second.correct])
    return padded.getInterval(subtractF1(padded.sums), subtractF1(this.moments.sums).value, -1)
  }
}

function subtractF1(sums: readonly number[]): Statistic {
  const [first, second] = [computeStatistics(sums.slice(0, 4)).f1, computeStatistics(sums.slice(4)).f1]
  return { value: second.value - first.value, gradient: [...first.gradient.map((slope) => -slope), ...second.gradient] }
}
