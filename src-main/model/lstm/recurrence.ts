// The LSTM's recurrence and its gradient. Whatever does not depend on the step before is computed outside the loops.
import * as tf from '@tensorflow/tfjs-core'
import { withGradient } from '@main/runtime/fused'
import { scan } from '@main/runtime/scan'

/** Input, forget, output and candidate, in that order. */
export const GATES = 4

type T = tf.Tensor
type Gates = [input: T, forget: T, output: T, candidate: T]
/** What the backward pass needs of each step. */
type Trail = [hiddenBefore: T, cellBefore: T, squashedCell: T, ...Gates]

/**
 * The hidden states [steps, lanes, width]. `driven` [steps, lanes, GATES × width] is what the inputs and the bias add
 * to the gates, and `recurrent` is [width, GATES × width]. `carries` [steps, lanes, 1] is 0 where a sequence starts
 * from a blank state, and 1 elsewhere.
 */
export function recur(driven: T, recurrent: T, carries: T): T {
  return withGradient(
    [driven, recurrent],
    () => {
      const [value, ...trail] = forward(driven, recurrent, carries) as [T, ...Trail]
      return { value, saved: [recurrent, carries, ...trail] as [T, T, ...Trail] }
    },
    (dy, [recurrent, carries, ...trail]) => {
      const dDriven = backward(dy, recurrent, carries, trail)
      const flat = (x: T) => tf.reshape(x, [-1, x.shape[2]!])
      return [dDriven, tf.matMul(flat(trail[0]), flat(dDriven), true)]
    },
  )
}

function forward(driven: T, recurrent: T, carries: T): T[] {
  const width = recurrent.shape[0]!
  return scan([driven, carries], {
    stateWidths: [width, width],
    backwards: false,
    step(state, [drive, carry]) {
      const [hiddenBefore, cellBefore] = state.map((part) => tf.mul(part, carry!)) as [T, T]
      const sums = tf.split(tf.add(tf.matMul(hiddenBefore, recurrent), drive!), GATES, 1)
      const gates = sums.map((sum, gate) => (gate === GATES - 1 ? tf.tanh(sum) : tf.sigmoid(sum)))
      const [input, forget, output, candidate] = gates as Gates
      const cell = tf.add(tf.mul(forget, cellBefore), tf.mul(input, candidate))
      const squashedCell = tf.tanh(cell)
      const hidden = tf.mul(output, squashedCell)
      return { state: [hidden, cell], outputs: [hidden, hiddenBefore, cellBefore, squashedCell, ...gates] }
    },
  })
}

/** The gradient of the gates' sums. */
function backward(dy: T, recurrent: T, carries: T, trail: Trail): T {
  const [, cellBefore, squashedCell, input, forget, output, candidate] = trail
  const sigmoidSlope = (y: T) => tf.sub(y, tf.square(y))
  const tanhSlope = (y: T) => tf.sub(1, tf.square(y))
  const hiddenByCell = tf.mul(output, tanhSlope(squashedCell))
  // The output gate's sum moves the hidden state by this much, and the other three move the cell.
  const slopes = [
    tf.mul(candidate, sigmoidSlope(input)),
    tf.mul(cellBefore, sigmoidSlope(forget)),
    tf.mul(squashedCell, sigmoidSlope(output)),
    tf.mul(input, tanhSlope(candidate)),
  ]
  const [width, transposed] = [recurrent.shape[0]!, tf.transpose(recurrent)]
  return scan([dy, carries, tf.mul(forget, carries), hiddenByCell, ...slopes], {
    stateWidths: [width, width],
    backwards: true,
    step([laterHidden, laterCell], [dy, carry, cellKept, hiddenByCell, ...slopes]) {
      const dHidden = tf.add(laterHidden!, dy!)
      const dCell = tf.add(laterCell!, tf.mul(dHidden, hiddenByCell!))
      const parts = [dCell, dCell, dHidden, dCell].map((moved, gate) => tf.mul(moved, slopes[gate]!))
      const dSums = tf.concat(parts, 1)
      return { state: [tf.mul(tf.matMul(dSums, transposed), carry!), tf.mul(dCell, cellKept!)], outputs: [dSums] }
    },
  })[0]!
}
