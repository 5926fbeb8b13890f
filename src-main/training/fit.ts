// The training loop.
import type { Model } from '@main/model/model'
import type { Weights } from '@main/runtime/nd-array'
import { UserError } from '@shared/errors'
import type { Watcher } from '@shared/progress'
import type { TrainOptions, TrainPoint, TrainProgress } from '@shared/training'
import { getCheckpointPosition, type Checkpoint, type Checkpoints } from './checkpoints'
import type { Course } from './course'
import type { TrainingData } from './data'
import { checkOnDev } from './dev-check'
import { EarlyStopping, noiseOf } from './early-stopping'
import { Learner, type TrainingStep } from './learner'
import { limitsOf, Schedule, type SchedulePosition } from './schedule'
import { Syllabus, type Position } from './syllabus'

/** Points on the chart in a whole training, and how many of them are scored on the dev sentences. */
const POINTS = 96
const CHECKS = 12
/** A check costs as much as several steps, so a short training has fewer. */
const STEPS_A_CHECK = 80
/** Against the clock, checks are skipped rather than take more of the time than this. */
const CHECKING_SHARE = 0.06
/** For the last step and for saving. */
const SAVING = { ms: 2500, bytesAMs: 200_000 }

export interface FitOptions extends Pick<TrainOptions, 'minutes' | 'epochs' | 'device'> {
  /** When the time budget started, by `performance.now`. */
  began: number
  seed: number
  parts: number
  checkpoints: Checkpoints<FitState>
  from?: Checkpoint<FitState>
}

/** A model that was checked: its config holds its calibration, and its weights are those after `steps`. */
interface Candidate {
  config: Model['config']
  steps: number
}

interface Tally {
  history: TrainPoint[]
  /** Since the last point. */
  recent: { loss: number; sentences: number }
  checkingMs: number
  checkedAt: number
}

/** All that the loop knows between two steps, but for the arrays. */
export interface FitState {
  seconds: number
  position: Position
  schedule: SchedulePosition
  stopping: Partial<EarlyStopping<Candidate>>
  tally: Tally
}

export interface Fitted {
  model: Model
  best: TrainPoint
  history: TrainPoint[]
}

export class LossNotFinite extends UserError {
  constructor() {
    super('Training broke down: the loss is not a number. Try another seed or encoder.')
  }
}

interface ScheduledStep extends TrainingStep<unknown> {
  /** The schedule's progress before this step. */
  progress: number
}

/** Whether progress moves into a later one of `intervalCount` equal intervals of [0, 1]. */
function crossesInterval(progress: number, nextProgress: number, intervalCount: number): boolean {
  return Math.floor(nextProgress * intervalCount) > Math.floor(progress * intervalCount)
}

const weightsAt = (steps: number) => `weights-${steps}`
const optimiserAt = (steps: number) => `optimiser-${steps}`

/**
 * Gives the model with the best weights, and with the calibration and the threshold that suit them. If `signal` aborts,
 * it writes a checkpoint of every step taken before it throws.
 */
export async function fit(
  model: Model,
  course: Course,
  data: TrainingData,
  options: FitOptions,
  { onProgress, signal }: Watcher<TrainProgress>,
): Promise<Fitted> {
  const { began, seed, device, parts, checkpoints, from } = options
  const withWeights = (trained?: Weights): Model => ({ ...model, weights: { ...model.weights, ...trained } })
  const syllabus = new Syllabus(course, data, seed, from?.state.position)
  // Learning the gold's conventions lowers the score on silver, so there the latest model is always the best.
  const tolerance = data.isDevSilver && data.gold.length > 0 ? Infinity : noiseOf(data.dev)
  const stopping = Object.assign(new EarlyStopping<Candidate>(tolerance), from?.state.stopping)
  const tally = from?.state.tally ?? { history: [], recent: { loss: 0, sentences: 0 }, checkingMs: 0, checkedAt: 0 }
  const { history, recent } = tally
  let savedSteps = syllabus.position.steps
  let bestWeights = stopping.best && from?.arrays[weightsAt(stopping.best.kept.steps)]

  const { weights } = withWeights(from?.arrays[weightsAt(syllabus.position.steps)])
  const state = from?.arrays[optimiserAt(syllabus.position.steps)]
  const learner = await Learner.create(course, weights, { device, parts, state })
  const schedule = new Schedule(
    limitsOf(options, syllabus.stepsInPass, data.silver.length > 0),
    began,
    from?.state.schedule,
  )
  const bytes = Object.values(model.weights).reduce((sum, { data }) => sum + data.byteLength, 0)
  const savingMs = SAVING.ms + bytes / SAVING.bytesAMs
  schedule.reserve ||= savingMs

  const reportProgress = (more: Pick<TrainProgress, 'point' | 'checkpoint'>) =>
    onProgress?.({ stage: 'Training', fraction: schedule.progress, secondsLeft: schedule.secondsLeft, ...more })

  async function check(point: TrainPoint): Promise<void> {
    const [start, { steps }] = [performance.now(), syllabus.position]
    const trained = await learner.trained()
    const checked = await checkOnDev(withWeights(trained), data.dev, device)
    stopping.record(Object.assign(point, checked.scores), { config: checked.model.config, steps }, syllabus.passes)
    if (stopping.best!.point === point) bestWeights = trained
    const took = performance.now() - start
    tally.checkingMs += took
    tally.checkedAt = steps
    schedule.reserve = savingMs + 1.3 * took
  }

  async function writeCheckpoint(): Promise<void> {
    const { position } = syllabus
    const arrays = {
      ...(stopping.best && { [weightsAt(stopping.best.kept.steps)]: bestWeights! }),
      [weightsAt(position.steps)]: await learner.trained(),
      [optimiserAt(position.steps)]: await learner.state(),
    }
    const seconds = (performance.now() - began) / 1000
    const state = { seconds, position, schedule: schedule.position, stopping, tally }
    await checkpoints.write({ state, arrays })
    savedSteps = position.steps
    reportProgress({ checkpoint: getCheckpointPosition(state) })
  }

  /** The steps to run together. A dev check needs the weights of its own step, so that step is always the last. */
  function drawSteps(): ScheduledStep[] {
    const steps: ScheduledStep[] = []
    for (;;) {
      const { progress, rateScale } = schedule
      steps.push({ ...syllabus.next(progress), stepNumber: syllabus.position.steps, rateScale, progress })
      const nextProgress = schedule.computeProgress(syllabus.passes)
      if (steps.length === learner.preferredStepCount || crossesInterval(progress, nextProgress, CHECKS)) return steps
      schedule.progress = nextProgress
    }
  }

  /** Adds a finished step to the tally, and returns the chart's point if the step completes one. */
  async function recordStep({ rows, stepNumber, progress }: ScheduledStep, loss: number, nextProgress: number) {
    if (!Number.isFinite(loss)) throw new LossNotFinite()
    recent.loss += loss
    recent.sentences += course.sentencesIn(rows)
    if (!crossesInterval(progress, nextProgress, POINTS)) return undefined

    const spent = performance.now() - began
    const point: TrainPoint = {
      seconds: spent / 1000,
      sentences: (history.at(-1)?.sentences ?? 0) + recent.sentences,
      loss: recent.loss / Math.max(recent.sentences, 1),
    }
    recent.loss = recent.sentences = 0
    const affordable = !schedule.timed || tally.checkingMs <= CHECKING_SHARE * spent
    // The first check also tells how much time to leave for the last.
    const due = stepNumber - tally.checkedAt >= STEPS_A_CHECK || (schedule.timed && !tally.checkedAt)
    if (nextProgress === 1 || (crossesInterval(progress, nextProgress, CHECKS) && affordable && due)) await check(point)
    history.push(point)
    return point
  }

  try {
    while (schedule.progress < 1 && !stopping.exhausted) {
      if (syllabus.position.steps > savedSteps && (signal?.aborted || checkpoints.due)) await writeCheckpoint()
      signal?.throwIfAborted()
      const steps = drawSteps()
      const losses = await learner.learn(steps)
      schedule.advance(syllabus.passes)
      for (const [index, step] of steps.entries())
        reportProgress({ point: await recordStep(step, losses[index]!, (steps[index + 1] ?? schedule).progress) })
    }
    const { kept, point } = stopping.best!
    return { model: { ...withWeights(bestWeights), config: kept.config }, best: point, history }
  } finally {
    await learner.release()
  }
}
