// Whether the cosine of two mentions' type probabilities tells that they name one entity, as in Onoe et al. (2021).
import { calibrate, type Calibration } from '@shared/analysis/calibration'
import type { Coreference } from '@shared/analysis/report'
import { MeasureTally } from '@shared/metrics/measure'
import { seededRandom } from '@shared/random'

const THRESHOLD = 0.5
/** How far back a mention's partners are sought, in linked mentions. That is 8 MB with UFET's types. */
const WINDOW = 200
/** Of each kind. More would not move the figures. */
const MOST_PAIRS = 50_000

export interface LinkedMention {
  link: string
  article?: string
  logProbabilities: Float32Array
}

type Remembered = Omit<LinkedMention, 'logProbabilities'> & { direction: Float32Array }

/**
 * Pairs a mention with an earlier one of its entity and with one of another entity, or with neither. Both partners are
 * from one article, so that its topic does not give the answer away.
 */
export class CoreferenceTally {
  private readonly recent: Remembered[] = []
  private readonly cosines = { same: [] as number[], different: [] as number[] }
  /** The entity of the mention that each index of `cosines` was drawn for. */
  private readonly links: string[] = []
  private readonly random = seededRandom(1)

  constructor(private readonly calibration: Calibration) {}

  add({ link, article, logProbabilities }: LinkedMention): void {
    if (this.cosines.same.length >= MOST_PAIRS) return
    const direction = unit(logProbabilities.map((logProbability) => calibrate(logProbability, this.calibration)))
    const same = this.draw((other) => other.link === link)
    const different = same && this.draw((other) => other.link !== link && other.article === same.article)
    if (same && different) {
      this.links.push(link)
      this.cosines.same.push(dot(direction, same.direction))
      this.cosines.different.push(dot(direction, different.direction))
    }
    if (this.recent.push({ link, article, direction }) > WINDOW) this.recent.shift()
  }

  get coreference(): Coreference | undefined {
    return this.cosines.same.length ? scoreCosines(this.cosines.same, this.cosines.different, this.links) : undefined
  }

  private draw(fits: (other: Remembered) => boolean): Remembered | undefined {
    const fitting = this.recent.filter(fits)
    return fitting[Math.floor(this.random() * fitting.length)]
  }
}

/** The three arrays are parallel. Pairs of one entity are correlated, so the entity is the interval's sampling unit. */
export function scoreCosines(same: number[], different: number[], links: string[]): Coreference {
  const tally = new MeasureTally()
  for (const indices of Map.groupBy(links.keys(), (index) => links[index]).values()) {
    const hits = indices.filter((index) => same[index]! > THRESHOLD)
    const rejections = indices.filter((index) => different[index]! <= THRESHOLD)
    tally.addShare(hits.length + rejections.length, 2 * indices.length)
  }
  const { precision, intervals, counts } = tally.measure
  const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length
  const rivals = Float64Array.from(different).sort()
  let [below, notAbove, wins] = [0, 0, 0]
  for (const cosine of Float64Array.from(same).sort()) {
    while (below < rivals.length && rivals[below]! < cosine) below++
    while (notAbove < rivals.length && rivals[notAbove]! <= cosine) notAbove++
    // A tie counts half.
    wins += (below + notAbove) / 2
  }
  return {
    pairs: counts.predicted,
    accuracy: precision,
    interval: intervals.precision,
    areaUnderCurve: (100 * wins) / (same.length * different.length),
    meanCosine: { same: mean(same), different: mean(different) },
  }
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0
  for (let at = 0; at < a.length; at++) sum += a[at]! * b[at]!
  return sum
}

function unit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1
  return vector.map((value) => value / length)
}
