// How long a training runs, and how far along it is.
import type { TrainOptions } from '@shared/training'

/** With no length given: several passes, more where the data is too little to fill `steps`, within `minutes`. */
const DEFAULT = { passes: 7, steps: 250, minutes: 15 }
/** With a time limit. Further passes would only overfit, and sooner on gold alone, as silver is drawn afresh. */
const TIMED = { passes: 40, onGold: { passes: 8, steps: 1200 } }
/** The shares of a training over which the learning rate rises, and falls. */
const [WARM_UP, COOL_DOWN] = [0.05, 0.6]

export type SchedulePosition = Record<'progress' | 'reserve' | 'elapsed', number>

type Limits = Record<'passes' | 'minutes', number>
type Length = Pick<TrainOptions, 'minutes' | 'epochs'>

/** A training ends at whichever comes first. */
export function limitsOf({ minutes, epochs }: Length, stepsInPass: number, hasSilver: boolean): Limits {
  const enough = Math.max(DEFAULT.passes, Math.ceil(DEFAULT.steps / stepsInPass))
  const onGold = Math.max(TIMED.onGold.passes, Math.ceil(TIMED.onGold.steps / stepsInPass))
  const worthwhile = Math.min(TIMED.passes, hasSilver ? Infinity : onGold)
  return {
    passes: epochs ?? (minutes ? Math.max(worthwhile, enough) : enough),
    minutes: minutes ?? (epochs ? Infinity : DEFAULT.minutes),
  }
}

export class Schedule {
  private readonly passes: number
  private readonly deadline: number
  private readonly firstStep: number
  /** Milliseconds to leave for the work after the last step. */
  reserve: number
  /** From 0 to 1, by passes or by time, whichever runs out first. With `epochs` alone it ignores the clock. */
  progress: number

  constructor(limits: Limits, began: number, from?: SchedulePosition) {
    this.firstStep = performance.now() - (from?.elapsed ?? 0)
    this.reserve = from?.reserve ?? 0
    this.progress = from?.progress ?? 0
    this.passes = limits.passes
    this.deadline = began + 60_000 * limits.minutes
  }

  get position(): SchedulePosition {
    return { progress: this.progress, reserve: this.reserve, elapsed: this.elapsed }
  }

  get timed(): boolean {
    return Number.isFinite(this.deadline)
  }

  advance(passesDone: number): void {
    this.progress = this.computeProgress(passesDone)
  }

  /** The value that `progress` should have now, after `passesDone` passes. */
  computeProgress(passesDone: number): number {
    const byTime = this.elapsed / Math.max(this.deadline - this.reserve - this.firstStep, 1)
    return Math.min(1, Math.max(this.progress, passesDone / this.passes, byTime))
  }

  /** Rises quickly, holds, then falls to nothing. Never quite 0, so that the shortest training still takes a step. */
  get rateScale(): number {
    return Math.max(0.02, Math.min(this.progress / WARM_UP, 1, (1 - this.progress) / COOL_DOWN))
  }

  get secondsLeft(): number {
    return ((this.elapsed * (1 - this.progress)) / this.progress + this.reserve) / 1000
  }

  private get elapsed(): number {
    return performance.now() - this.firstStep
  }
}
