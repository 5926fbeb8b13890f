// From a mention's pieces to the probability of each type.
import * as tf from '@tensorflow/tfjs-core'
import { gatherDistinct, log1mexp } from '@main/runtime/fused'
import { floats, type Weights } from '@main/runtime/nd-array'
import type { Tensors } from '@main/runtime/trace'
import type { Random } from '@shared/random'
import { BOX_DIMENSIONS, logConditional, toBoxes } from './boxes'
import type { ModelConfig, TransformerConfig } from './config'
import { dense, newDense, uniform } from './layers'

const HIGHWAY_LAYERS = ['typer.highway.0', 'typer.highway.1']
const VECTOR_DIMENSIONS = 307
/** Type boxes start near the centre of the cube, within a short training's reach of any mention. */
const BOX_SPREAD = 0.5

/** Keeps a wrong "not this type" from pulling without bound on a mention that lies wholly inside the type's box. */
const CERTAINTY_MARGIN = 0.01

export function newTyper(config: TransformerConfig, random: Random): Weights {
  const { width } = config.encoder
  const weights = newTypeHead(config, width, VECTOR_DIMENSIONS, random)
  const size = weights['types.embeddings']!.shape[1]!
  // `nameVectors` fills the table. Its projection starts at zero, so that names count only as far as they help.
  weights['fixed.names'] = floats([config.types.length, width])
  Object.assign(weights, { 'names.project.weight': floats([size, width]), 'names.project.bias': floats([size]) })
  for (const layer of HIGHWAY_LAYERS) {
    Object.assign(
      weights,
      newDense(`${layer}.gate`, width, width, random),
      newDense(`${layer}.value`, width, width, random),
    )
  }
  return weights
}

/** The types' parameters, and the layer that takes `width` numbers about a mention to the same space. */
export function newTypeHead({ head, types }: ModelConfig, width: number, vectorSize: number, random: Random): Weights {
  const size = head === 'box' ? 2 * BOX_DIMENSIONS : vectorSize
  return {
    ...newDense('typer.project', width, size, random),
    'types.embeddings': uniform([types.length, size], head === 'box' ? BOX_SPREAD : size ** -0.5, random),
  }
}

/** From the mean of each mention's states, [mentions, width], to its box's parameters or its vector. */
export function mentionVectors(weights: Tensors, pooled: tf.Tensor): tf.Tensor {
  let mention = pooled
  for (const layer of HIGHWAY_LAYERS) {
    const gate = tf.sigmoid(dense(weights, `${layer}.gate`, mention))
    mention = tf.add(mention, tf.mul(gate, tf.sub(tf.relu(dense(weights, `${layer}.value`, mention)), mention)))
  }
  return dense(weights, 'typer.project', mention)
}

/** The same for the types with these indices, which do not repeat, or else for all. */
export function typeVectors(weights: Tensors, types?: tf.Tensor): tf.Tensor {
  const rowsIn = (table: tf.Tensor) => (types ? gatherDistinct(table, types) : table)
  const [own, names] = [rowsIn(weights['types.embeddings']!), weights['fixed.names']]
  return names ? tf.add(own, dense(weights, 'names.project', rowsIn(names))) : own
}

/** ln p(type | mention), [mentions, types]. */
export function logProbabilities(
  { head }: Pick<ModelConfig, 'head'>,
  mentions: tf.Tensor,
  types: tf.Tensor,
): tf.Tensor {
  if (head === 'box') return logConditional(toBoxes(mentions), toBoxes(types))
  return tf.neg(tf.softplus(tf.neg(tf.matMul(mentions, types, false, true))))
}

/** Binary cross-entropy against `targets` of 0 and 1, summed. `absent` weighs each type's absences. */
export function typingLoss(
  logProbabilities: tf.Tensor,
  targets: tf.Tensor,
  { present = 1, absent = 1 }: { present?: number; absent?: tf.Tensor | number } = {},
): tf.Tensor {
  const logComplements = log1mexp(tf.sub(logProbabilities, CERTAINTY_MARGIN))
  const [yes, no] = [tf.mul(targets, present), tf.mul(tf.sub(1, targets), absent)]
  return tf.neg(tf.sum(tf.add(tf.mul(yes, logProbabilities), tf.mul(no, logComplements))))
}
