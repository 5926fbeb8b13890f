// The BERT-family transformer, over rows that may each hold several passages.
import * as tf from '@tensorflow/tfjs-core'
import { gelu, layerNorm } from '@main/runtime/fused'
import type { Tensors } from '@main/runtime/trace'
import type { EncoderConfig } from './config'
import { dense, type Dropout } from './layers'

/** Each is [rows, length]. */
export interface EncoderInputs {
  pieces: tf.Tensor
  /** Restart at each passage. */
  positions: tf.Tensor
  /** 1 in the second text of a pair. */
  segments: tf.Tensor
  /** The letter case of each piece's word, which an uncased vocabulary would lose. */
  cases: tf.Tensor
  /** Pieces attend only to those with the same number here. Without it, to their whole row. */
  passages?: tf.Tensor
}

/** The final state of each piece, [rows × length, width]. `inputs` holds the weights and the `EncoderInputs`. */
export function encode(config: EncoderConfig, inputs: Tensors): tf.Tensor {
  return encodeTrained(config, inputs, encodeFrozen(config, inputs))
}

/** The part that training never changes: the embeddings, and the frozen layers if there are any. */
export function encodeFrozen(config: EncoderConfig, inputs: Tensors): tf.Tensor {
  const embedded = ['pieces', 'positions', 'segments'].map((name) => embed(inputs, `embeddings.${name}`, name))
  const sum = embedded.reduce((a, b) => tf.add(a, b))
  return config.frozenLayers ? runLayers(config, inputs, sum, [0, config.frozenLayers]) : sum
}

/** The rest, from what `encodeFrozen` gives. Letter case enters here, so that it needs no gradient from below. */
export function encodeTrained(config: EncoderConfig, inputs: Tensors, frozen: tf.Tensor, dropout?: Dropout): tf.Tensor {
  const x = tf.add(frozen, embed(inputs, 'cases.embeddings', 'cases'))
  return runLayers(config, inputs, x, [config.frozenLayers, config.layers], dropout)
}

export function isFrozen({ frozenLayers }: EncoderConfig, weight: string): boolean {
  const [group, layer] = weight.split('.')
  return group === 'embeddings' || (group === 'encoder' && (layer === 'inputNorm' ? 0 : Number(layer)) < frozenLayers)
}

function embed(inputs: Tensors, table: string, ids: string): tf.Tensor {
  return tf.gather(inputs[table]!, tf.reshape(inputs[ids]!, [-1]))
}

function runLayers(
  config: EncoderConfig,
  inputs: Tensors,
  x: tf.Tensor,
  [from, to]: [number, number],
  dropout: Dropout = (x) => x,
): tf.Tensor {
  const normalise = (name: string, x: tf.Tensor) =>
    layerNorm(x, inputs[`${name}.weight`]!, inputs[`${name}.bias`]!, config.epsilon)
  const mask = inputs.passages && attentionMask(inputs.passages)
  if (from === 0) x = dropout(normalise('encoder.inputNorm', x))
  for (let index = from; index < to; index++) {
    const layer = `encoder.${index}`
    const attended = dense(inputs, `${layer}.attended`, attend(config, inputs, layer, x, mask))
    x = normalise(`${layer}.attentionNorm`, tf.add(x, dropout(attended)))
    const hidden = gelu(dense(inputs, `${layer}.expand`, x))
    x = normalise(`${layer}.outputNorm`, tf.add(x, dropout(dense(inputs, `${layer}.contract`, hidden))))
  }
  return x
}

function attentionMask(passages: tf.Tensor): tf.Tensor {
  const [rows, length] = passages.shape as [number, number]
  const same = tf.equal(tf.reshape(passages, [rows, 1, length, 1]), tf.reshape(passages, [rows, 1, 1, length]))
  return tf.mul(tf.sub(tf.cast(same, 'float32'), 1), 1e9)
}

function attend({ width, heads }: EncoderConfig, inputs: Tensors, layer: string, x: tf.Tensor, mask?: tf.Tensor) {
  const [rows, length] = inputs.pieces!.shape as [number, number]
  const byHead = (x: tf.Tensor) => tf.transpose(tf.reshape(x, [rows, length, heads, width / heads]), [0, 2, 1, 3])
  const query = byHead(tf.mul(dense(inputs, `${layer}.query`, x), Math.sqrt(heads / width)))
  const key = byHead(dense(inputs, `${layer}.key`, x))
  const value = byHead(dense(inputs, `${layer}.value`, x))
  const scores = tf.matMul(query, key, false, true) // [rows, heads, length, length]
  const attention = tf.softmax(mask ? tf.add(scores, mask) : scores)
  return tf.reshape(tf.transpose(tf.matMul(attention, value), [0, 2, 1, 3]), [-1, width])
}
