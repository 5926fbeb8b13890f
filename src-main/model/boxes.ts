// Gumbel boxes, as Onoe et al. (2021) compute them in their code, which the published settings belong to.
import * as tf from '@tensorflow/tfjs-core'

export const BOX_DIMENSIONS = 109
/** β: how blurred a box's edges are. */
const GUMBEL_SCALE = 0.00036026464
/** t: how softly a side's length is floored. */
const VOLUME_SHARPNESS = 1.24710854
const OFFSET_SHARPNESS = 10
const EULER_GAMMA = 0.5772156649

/** Both are [boxes, dimensions], inside the unit cube. */
export interface Boxes {
  low: tf.Tensor
  high: tf.Tensor
}

/** From [boxes, 2 × dimensions]: the centres, then the offsets. */
export function toBoxes(parameters: tf.Tensor): Boxes {
  const [centre, offset] = tf.split(parameters, 2, 1) as [tf.Tensor, tf.Tensor]
  const half = tf.mul(tf.softplus(tf.mul(offset, OFFSET_SHARPNESS)), 1 / OFFSET_SHARPNESS)
  return { low: tf.sigmoid(tf.sub(centre, half)), high: tf.sigmoid(tf.add(centre, half)) }
}

/** ln p(y | x) = ln volume(x ∩ y) − ln volume(x), [x's boxes, y's boxes]. */
export function logConditional({ low, high }: Boxes, y: Boxes): tf.Tensor {
  return logConditionalOfPairs({ low: tf.expandDims(low, 1), high: tf.expandDims(high, 1) }, y)
}

/** The same for each box of x with the box of y in its row, or however else their shapes broadcast. */
export function logConditionalOfPairs(x: Boxes, y: Boxes): tf.Tensor {
  // All scaling is done before the two sets meet, since what follows is as large as their product.
  const inScale = (corner: tf.Tensor) => tf.mul(corner, 1 / GUMBEL_SCALE)
  const side = sideOf(x)
  // The Gumbel maximum of a and b is a + β·softplus((b − a)/β), so these are what y cuts off each end of x.
  const cutLow = tf.softplus(tf.sub(inScale(y.low), inScale(x.low)))
  const cutHigh = tf.softplus(tf.sub(inScale(x.high), inScale(y.high)))
  const sharedSide = tf.sub(side, tf.mul(tf.add(cutLow, cutHigh), GUMBEL_SCALE * VOLUME_SHARPNESS))
  // Each volume lacks a factor 1/t a dimension, which cancels. A side is never under −1, so no logarithm underflows.
  const logVolume = (sides: tf.Tensor) => tf.sum(tf.log(tf.softplus(sides)), -1)
  return tf.minimum(tf.sub(logVolume(sharedSide), logVolume(side)), 0)
}

/**
 * Both are [boxes, 2 × dimensions], and ln p(y | x) ≤ −Σ slopes of x · max(edges of y − edges of x, 0). That holds
 * because a Gumbel cut is at least the hard one, and ln softplus is concave and so lies under its tangent.
 */
export function edgeBounds(boxes: Boxes): Record<'edges' | 'slopes', tf.Tensor> {
  const side = sideOf(boxes)
  const slope = tf.mul(tf.div(tf.sigmoid(side), tf.softplus(side)), VOLUME_SHARPNESS)
  return { edges: tf.concat([boxes.low, tf.neg(boxes.high)], 1), slopes: tf.concat([slope, slope], 1) }
}

/** The boxes whose `edges` these are. */
export function boxesWith(edges: tf.Tensor): Boxes {
  const [low, negatedHigh] = tf.split(edges, 2, 1) as [tf.Tensor, tf.Tensor]
  return { low, high: tf.neg(negatedHigh) }
}

function sideOf({ low, high }: Boxes): tf.Tensor {
  return tf.mul(tf.sub(tf.sub(high, low), 2 * EULER_GAMMA * GUMBEL_SCALE), VOLUME_SHARPNESS)
}
