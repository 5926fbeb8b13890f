// The update rule, traced into the same graph as the gradients.
import * as tf from '@tensorflow/tfjs-core'
import { floats, type Floats, type Weights } from '@main/runtime/nd-array'
import type { Tensors } from '@main/runtime/trace'

const MOMENTUM = 0.9
const TINY = 1e-16

/**
 * The encoder's matrices use Adafactor's second moments, one number a row and one a column, and no momentum, which
 * spares each step Adam's two further copies of the encoder. Everything else uses Adam.
 */
const isFactored = (name: string, shape: number[]) => name.startsWith('encoder.') && shape.length === 2

export function newOptimiserState(weights: Weights): Weights {
  const state: Weights = {}
  for (const [name, { shape }] of Object.entries(weights)) {
    const [first, second] = isFactored(name, shape) ? [shape.with(1, 1), shape.with(0, 1)] : [shape, shape]
    state[`${name}/first`] = floats(first)
    state[`${name}/second`] = floats(second)
  }
  return state
}

/** The inputs that change with the step, counted from 1. `rateScale` multiplies every learning rate. */
export function optimiserSettings(step: number, rateScale: number): Record<'rateScale' | 'forgetting', Floats> {
  // Starts at 1, so that the second moments need no bias correction.
  return { rateScale: floats([], [rateScale]), forgetting: floats([], [step ** -0.8]) }
}

/** The next value of each weight that has a gradient, and of its state. `current` holds those, and the settings. */
export function optimise(current: Tensors, gradients: Tensors, rateOf: (name: string) => number): Tensors {
  const blend = (old: tf.Tensor, fresh: tf.Tensor, share: tf.Tensor | number) =>
    tf.add(old, tf.mul(tf.sub(fresh, old), share))
  const inverseRoot = (x: tf.Tensor) => tf.rsqrt(tf.add(x, TINY))
  const next: Tensors = {}
  for (const [name, gradient] of Object.entries(gradients)) {
    const rate = tf.mul(current.rateScale!, rateOf(name))
    const squared = tf.square(gradient)
    let [first, second] = [current[`${name}/first`]!, current[`${name}/second`]!]
    let change: tf.Tensor
    if (isFactored(name, gradient.shape)) {
      first = blend(first, tf.sum(squared, 1, true), current.forgetting!)
      second = blend(second, tf.sum(squared, 0, true), current.forgetting!)
      const byRow = tf.mul(inverseRoot(first), tf.mul(tf.sqrt(tf.sum(first)), rate))
      change = tf.mul(tf.mul(gradient, byRow), inverseRoot(second))
    } else {
      first = blend(first, gradient, 1 - MOMENTUM)
      second = blend(second, squared, current.forgetting!)
      change = tf.mul(tf.mul(first, rate), inverseRoot(second))
    }
    Object.assign(next, {
      [name]: tf.sub(current[name]!, change),
      [`${name}/first`]: first,
      [`${name}/second`]: second,
    })
  }
  return next
}
