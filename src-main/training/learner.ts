// The training step as graphs, with the weights and the optimiser's state kept on the device between steps.
import * as tf from '@tensorflow/tfjs-core'
import '@main/runtime/gradients'
import { NEXT } from '@main/runtime/executor'
import { floats, mapValues, type NdArray, type Weights } from '@main/runtime/nd-array'
import { Workspace, type Run, type RunSteps } from '@main/runtime/program'
import { specOf, type Tensors } from '@main/runtime/trace'
import { chunks } from '@shared/chunks'
import type { Random } from '@shared/random'
import type { Device } from '@shared/training'
import type { Course } from './course'
import { newOptimiserState, optimise, optimiserSettings } from './optimiser'

export interface LearnerOptions {
  device?: Device
  /** Each batch is fed in this many parts, which takes less memory, and their gradients are added up. */
  parts?: number
  /** The optimiser's state from a checkpoint. */
  state?: Weights
}

export interface TrainingStep<Row> {
  rows: readonly Row[]
  random: Random
  /** Counted from 1. */
  stepNumber: number
  /** Multiplies every learning rate. */
  rateScale: number
}

/** Enough steps to amortize copying the weights to the device and back, and few enough for a prompt cancellation. */
const STEPS_PER_LOOP = 32

export class Learner<Row = unknown> {
  private readonly workspace: Workspace
  private readonly fixed: Weights
  private readonly trainedNames: string[]
  private stateNames: string[] = []
  private learnParts!: RunSteps
  /** Without it, `learnParts` changes the weights itself. */
  private applySums?: Run

  private constructor(
    private readonly course: Course<Row>,
    weights: Weights,
    device: Device | undefined,
    private readonly parts: number,
  ) {
    this.workspace = new Workspace(device)
    this.trainedNames = Object.keys(weights).filter((name) => course.rateOf(name))
    this.fixed = Object.fromEntries(Object.entries(weights).filter(([name]) => !course.rateOf(name)))
  }

  static async create<Row>(course: Course<Row>, weights: Weights, options: LearnerOptions = {}): Promise<Learner<Row>> {
    const learner = new Learner(course, weights, options.device, options.parts ?? 1)
    try {
      await learner.compile(
        Object.fromEntries(learner.trainedNames.map((name) => [name, weights[name]!])),
        options.state,
      )
      return learner
    } catch (error) {
      await learner.release()
      throw error
    }
  }

  /** How many steps `learn` should be given at once on this device. */
  get preferredStepCount(): number {
    return this.workspace.prefersMultipleSteps && this.parts === 1 ? STEPS_PER_LOOP : 1
  }

  /** Takes the steps in order, and returns each batch's summed loss. */
  async learn(steps: readonly TrainingStep<Row>[]): Promise<number[]> {
    const { applySums } = this
    if (!applySums) return this.runForwardAndBackward(steps)
    return Array.fromAsync(steps, async (step) => {
      const parts = chunks(step.rows, Math.ceil(step.rows.length / this.parts))
      const losses = await this.runForwardAndBackward(parts.map((rows) => ({ ...step, rows })))
      await applySums(optimiserSettings(step.stepNumber, step.rateScale))
      return losses.reduce((sum, loss) => sum + loss)
    })
  }

  /** The weights that change. Later steps leave these arrays as they are. */
  trained(): Promise<Weights> {
    return this.workspace.get(this.trainedNames)
  }

  state(): Promise<Weights> {
    return this.workspace.get(this.stateNames)
  }

  release(): Promise<void> {
    return this.workspace.release()
  }

  private async runForwardAndBackward(steps: readonly TrainingStep<Row>[]): Promise<number[]> {
    const inputs = await Array.fromAsync(steps, async ({ rows, random, stepNumber, rateScale }) => ({
      ...this.fixed,
      ...optimiserSettings(stepNumber, rateScale),
      ...(await this.course.feed(rows, random)),
    }))
    return (await this.learnParts(inputs)).map(({ loss }) => loss!.data[0]!)
  }

  private async compile(trained: Weights, state = newOptimiserState(trained)): Promise<void> {
    const { course, workspace, trainedNames } = this
    this.stateNames = Object.keys(state)
    const sums = this.parts > 1 ? mapValues(prefixed(SUM, trained), ({ shape }) => floats(shape)) : {}
    const held = { ...trained, ...state, ...sums }
    await workspace.put(held)
    const arrays: Record<string, NdArray> = { ...this.fixed, ...held, ...optimiserSettings(1, 1) }
    const signature = { ...course.signature, ...mapValues(arrays, specOf) }

    const updated = (inputs: Tensors, gradients: Tensors) => optimise(inputs, gradients, (name) => course.rateOf(name))
    const added = (inputs: Tensors, gradients: Tensors) =>
      mapValues(prefixed(SUM, gradients), (gradient, sum) => tf.add(inputs[sum]!, gradient))
    this.learnParts = await workspace.compileSteps(signature, (inputs) => {
      const { value, grads } = tf.valueAndGrads(() => course.loss(inputs))(trainedNames.map((name) => inputs[name]!))
      const gradients = Object.fromEntries(trainedNames.map((name, at) => [name, grads[at]!]))
      return { loss: value, ...prefixed(NEXT, (this.parts > 1 ? added : updated)(inputs, gradients)) }
    })
    if (this.parts === 1) return
    this.applySums = await workspace.compile(mapValues(arrays, specOf), (inputs) => {
      const gradients = mapValues(trained, (_, name) => inputs[SUM + name]!)
      const emptied = mapValues(sums, (_, sum) => tf.mul(inputs[sum]!, 0))
      return prefixed(NEXT, { ...updated(inputs, gradients), ...emptied })
    })
  }
}

const SUM = 'sum:'

function prefixed<Value>(prefix: string, record: Record<string, Value>): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [prefix + name, value]))
}
