import * as tf from '@tensorflow/tfjs-core'
import { gelu, layerNorm, linear } from '@main/runtime/fused'
import { floats, mapValues } from '@main/runtime/nd-array'
import type { Course } from '@main/training/course'
import { Learner } from '@main/training/learner'
import { seededRandom } from '@shared/random'
import type { Device } from '@shared/training'

export interface Timing {
  stepMs: number
  /** After one update, so that it vouches for the gradients and the optimiser too. */
  loss: number
}

const [PIECES, WIDTH, HIDDEN] = [512, 384, 1536]
const TIMED = { steps: 8, ms: 1000 }
const SHAPES = {
  'encoder.expand': [HIDDEN, WIDTH],
  'encoder.contract': [WIDTH, HIDDEN],
  hiddenBias: [HIDDEN],
  bias: [WIDTH],
  gain: [WIDTH],
}

/** Times training steps of one feed-forward block of a small encoder. */
export default async function timeDevice({ device }: { device: Device }): Promise<Timing> {
  const random = seededRandom(1)
  const noise = (shape: number[]) => ({ shape, data: floats(shape).data.map(() => 0.2 * (random() - 0.5)) })
  const states = noise([PIECES, WIDTH])
  const course: Course = {
    signature: { states: { dtype: 'float32', shape: ['pieces', WIDTH] } },
    rateOf: () => 1e-3,
    loss({ states, hiddenBias, bias, gain, ...matrices }) {
      const hidden = gelu(linear(states!, matrices['encoder.expand']!, hiddenBias!))
      const output = layerNorm(linear(hidden, matrices['encoder.contract']!, bias!), gain!, bias!, 1e-5)
      return tf.sum(tf.square(tf.sub(output, states!)))
    },
    batches: () => [],
    sentencesIn: () => 0,
    feed: async () => ({ states }),
    release: async () => {},
  }
  const learner = await Learner.create(course, mapValues(SHAPES, noise), { device })
  let stepNumber = 0
  const learn = (stepCount: number) =>
    learner.learn(
      Array.from({ length: stepCount }, () => ({ rows: [0], random, stepNumber: ++stepNumber, rateScale: 1 })),
    )
  // The first step compiles the GPU's shaders.
  await learn(1)
  const steps: Timing[] = []
  for (const began = performance.now(); steps.length < TIMED.steps && performance.now() - began < TIMED.ms;) {
    const start = performance.now()
    const losses = await learn(learner.preferredStepCount)
    steps.push({ loss: losses[0]!, stepMs: (performance.now() - start) / losses.length })
  }
  await learner.release()
  return { loss: steps[0]!.loss, stepMs: Math.min(...steps.map(({ stepMs }) => stepMs)) }
}
