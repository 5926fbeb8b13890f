// The linear-chain CRF over untyped BIO tags. Decoding is in inference/decode-spans.ts.
import * as tf from '@tensorflow/tfjs-core'

export const OUTSIDE = 0
export const BEGIN = 1
export const INSIDE = 2
export const TAGS = 3

/** Added to a score to rule it out. Finite, so that no gradient is NaN. */
export const IMPOSSIBLE = -1e4

/** The learned scores [from, to], with a mention that has no beginning ruled out. */
export function legalTransitions(learned: tf.Tensor): tf.Tensor {
  const penalties = new Float32Array(TAGS * TAGS)
  penalties[OUTSIDE * TAGS + INSIDE] = IMPOSSIBLE
  return tf.add(learned, tf.tensor(penalties, [TAGS, TAGS]))
}

/**
 * ln Σ exp(score) over every tag path of each chain, starting from OUTSIDE: [chains]. `emissions` is
 * [chains, length, TAGS], the length a power of two. Neighbouring steps are multiplied in pairs, so that the graph
 * has log₂(length) stages instead of one for each word.
 */
function logPartition(emissions: tf.Tensor, transitions: tf.Tensor): tf.Tensor {
  const [chains, length] = emissions.shape as [number, number]
  let steps = tf.add(tf.expandDims(emissions, 2), transitions) // [chains, length, from, to]
  for (let pairs = length / 2; pairs >= 1; pairs /= 2) {
    const [first, second] = tf.split(tf.reshape(steps, [chains, pairs, 2, TAGS, TAGS]), 2, 2)
    const paths = tf.add(tf.reshape(first!, [chains, pairs, TAGS, TAGS, 1]), second!) // [chains, pairs, from, via, to]
    steps = tf.logSumExp(paths, 3)
  }
  const fromOutside = tf.split(tf.reshape(steps, [chains, TAGS * TAGS]), [TAGS, TAGS * (TAGS - 1)], 1)[0]!
  return tf.logSumExp(fromOutside, 1)
}

/**
 * −ln p(the paths that `goldMask` allows | those that `freeMask` allows), summed. The masks hold 0 or IMPOSSIBLE.
 * A word that nobody judged allows every tag, so the loss marginalises over it.
 */
export function crfLoss(
  emissions: tf.Tensor,
  transitions: tf.Tensor,
  freeMask: tf.Tensor,
  goldMask: tf.Tensor,
): tf.Tensor {
  const partition = (mask: tf.Tensor) => logPartition(tf.add(emissions, mask), transitions)
  return tf.sum(tf.sub(partition(freeMask), partition(goldMask)))
}
