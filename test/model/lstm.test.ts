import * as tf from '@tensorflow/tfjs-core'
import { describe, expect, test } from 'vitest'
import { hingeLoss } from '@main/model/lstm/hinge'
import { Forms } from '@main/model/lstm/inputs'
import { Lexicon } from '@main/model/lstm/lexicon'
import { recur } from '@main/model/lstm/recurrence'
import { floats } from '@main/runtime/nd-array'
import { eager, expectClose, noise, traced, withGradients } from '../support/tensors'

describe('the recurrence', () => {
  const inputs = {
    driven: noise([5, 3, 8]),
    recurrent: noise([2, 8]),
    // The second lane holds two sequences, and the third three.
    carries: floats([5, 3, 1], [0, 0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1, 1, 0]),
  }
  const ours = withGradients(['driven', 'recurrent'], ({ driven, recurrent, carries }) =>
    recur(driven, recurrent, carries),
  )

  /** TensorFlow.js's own cell, which it also differentiates. Its gates are input, candidate, forget, output. */
  function textbook({ driven, recurrent, carries }) {
    const reordered = (x: tf.Tensor) => tf.gather(x, [0, 1, 6, 7, 2, 3, 4, 5], 1) as tf.Tensor2D
    const kernel = reordered(tf.concat([tf.eye(8), recurrent]))
    let state: tf.Tensor2D[] = [tf.zeros([3, 2]), tf.zeros([3, 2])]
    const hidden = tf.unstack(driven).map((drive, step) => {
      const [cell, before] = state.map((part) => tf.mul<tf.Tensor2D>(part, tf.unstack(carries)[step]))
      state = tf.basicLSTMCell(0, kernel, tf.zeros([8]), drive as tf.Tensor2D, cell, before)
      return state[1]
    })
    return tf.stack(hidden)
  }

  test("has the value and gradients of TensorFlow.js's cell, run eagerly and traced for any length", async () => {
    const expected = await eager(inputs, withGradients(['driven', 'recurrent'], textbook))
    expectClose(await eager(inputs, ours), expected)
    expectClose(await traced(inputs, ours, { 5: 'steps', 3: 'lanes' }), expected)
  })
})

test('the hinge loss counts every label, or of doubtful ones only the best', async () => {
  const inputs = {
    scores: floats([2, 4], [0.5, -2, 0.25, -3, 0.5, -2, 0.25, -3]),
    targets: floats([2, 4], [1, 1, 0, 0, 1, 1, 0, 0]),
    doubtful: floats([2], [0, 1]),
  }
  const { loss, gradient } = await traced(inputs, ({ scores, targets, doubtful }) => {
    const { value, grad } = tf.valueAndGrad((x) => hingeLoss(x, targets, doubtful))(scores)
    return { loss: value, gradient: grad }
  })
  // The labels fall short by 0.5 and 3, and the absent types by 1.25 and 0.
  expect(loss.data[0]).toBeCloseTo(0.5 + 3 + 1.25 + (0.5 + 1.25))
  expect([...gradient.data].map((slope) => slope + 0)).toEqual([-1, -1, 1, 0, -1, 0, 1, 0])
})

test("each of the typer's LSTMs reads its own part of the sentence, from a blank state", () => {
  const tokens = [...'abcdefghijklmn']
  const texts = [
    {
      tokens,
      spans: [
        { start: 6, end: 8 },
        { start: 1, end: 2 },
      ],
    },
  ]
  const inputs = new Forms(new Lexicon({ words: [], characters: [] }), texts).typerInputs(texts)
  const readBy = (lstm: string) => {
    const [items, carries, taps] = ['items', 'carries', 'taps'].map((part) => inputs[`typer.${lstm}.${part}`])
    const upTo = (cell: number) => (carries.data[cell] ? upTo(cell - items.shape[1]) : '') + tokens[items.data[cell]]
    return [...taps.data].map(upTo)
  }
  expect(readBy('left.forward')).toEqual(['abcdefgh', 'ab'])
  expect(readBy('left.backward')).toEqual(['hgfedc', 'ba'])
  expect(readBy('right.forward')).toEqual(['ghijkl', 'bcdef'])
  expect(readBy('right.backward')).toEqual(['nmlkjihg', 'nmlkjihgfedcb'])
})
