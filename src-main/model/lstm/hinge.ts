// The typer's loss (Abhishek et al., 2017).
import * as tf from '@tensorflow/tfjs-core'
import { IMPOSSIBLE } from '../crf'

/**
 * Asks each of `scores` [mentions, types] to be above 1 where `targets` is 1 and under −1 where it is 0, and sums the
 * shortfalls. Where `doubtful` [mentions] is 1, not all of the labels need fit the context, and only the best counts.
 */
export function hingeLoss(scores: tf.Tensor, targets: tf.Tensor, doubtful: tf.Tensor): tf.Tensor {
  const absent = tf.sub(1, targets)
  const shortfall = (x: tf.Tensor) => tf.relu(tf.sub(1, x))
  const ofAbsent = tf.sum(tf.mul(absent, shortfall(tf.neg(scores))), 1)
  const ofAll = tf.sum(tf.mul(targets, shortfall(scores)), 1)
  const ofBest = shortfall(tf.max(tf.add(scores, tf.mul(absent, IMPOSSIBLE)), 1))
  return tf.sum(tf.add(ofAbsent, tf.add(tf.mul(doubtful, ofBest), tf.mul(tf.sub(1, doubtful), ofAll))))
}
