import type { Sentence } from '@shared/sentence'
import type { TrainPoint } from '@shared/training'

/** Training stops when both have gone by with scores clearly under the peak. */
const PATIENCE = { checks: 5, passes: 5 }

/** Two standard errors of a percentage near 50, since the merit sums two scores and the peak is the luckiest. */
export function noiseOf(dev: readonly Sentence[]): number {
  return 100 / Math.sqrt(dev.reduce((count, { mentions }) => count + mentions.length, 0))
}

/**
 * Remembers the latest model that scored as well as any, within a tolerance. Later weights are better settled, so a
 * lucky early score should not outrank them.
 */
export class EarlyStopping<Kept> {
  best?: { point: TrainPoint; kept: Kept; passes: number }
  exhausted = false
  peak = 0
  checksSinceBest = 0
  /** Kept out of a checkpoint's JSON, which cannot hold Infinity. */
  readonly #tolerance: number

  constructor(tolerance: number) {
    this.#tolerance = tolerance
  }

  record(point: TrainPoint, kept: Kept, passes: number): void {
    const merit = (point.detectionF1 ?? 0) + (point.microF1 ?? 0)
    this.peak = Math.max(this.peak, merit)
    if (merit >= this.peak - this.#tolerance) {
      this.best = { point, kept, passes }
      this.checksSinceBest = 0
    } else {
      this.exhausted = ++this.checksSinceBest >= PATIENCE.checks && passes - this.best!.passes >= PATIENCE.passes
    }
  }
}
