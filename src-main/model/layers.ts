import type * as tf from '@tensorflow/tfjs-core'
import { linear } from '@main/runtime/fused'
import { floats, type Floats, type Weights } from '@main/runtime/nd-array'
import type { Tensors } from '@main/runtime/trace'
import type { Random } from '@shared/random'

/** Zeroes some of a tensor's entries during training, and is the identity otherwise. */
export type Dropout = (x: tf.Tensor) => tf.Tensor

export function dense(weights: Tensors, name: string, x: tf.Tensor): tf.Tensor {
  return linear(x, weights[`${name}.weight`]!, weights[`${name}.bias`]!)
}

export function newDense(name: string, inputs: number, outputs: number, random: Random): Weights {
  return {
    [`${name}.weight`]: uniform([outputs, inputs], 1 / Math.sqrt(inputs), random),
    [`${name}.bias`]: floats([outputs]),
  }
}

export function uniform(shape: number[], limit: number, random: Random): Floats {
  return { shape, data: floats(shape).data.map(() => (2 * random() - 1) * limit) }
}
