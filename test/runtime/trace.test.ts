import * as tf from '@tensorflow/tfjs-core'
import { expect, test } from 'vitest'
import { floats } from '@main/runtime/nd-array'
import { trace } from '@main/runtime/trace'
import { traced } from '../support/tensors'

const signature = { x: { dtype: 'float32', shape: ['rows', 4] }, ids: { dtype: 'int32', shape: ['rows', 2] } } as never
const CONSTANT_DIFFERS = 'a constant differs between two traces'

test.each([
  ['a batched gather', ({ x, ids }) => tf.gather(x, ids, 1, 1), 'batchDims = 1'],
  ['a dynamic length used as a value', ({ x }) => tf.div(tf.sum(x), x.shape[0]), CONSTANT_DIFFERS],
  ['a mean over a dynamic axis', ({ x }) => tf.mean(x, 0), "Kernel 'Mean' not registered"],
  ['a sum of lengths in a shape', ({ x }) => tf.reshape(tf.concat([x, tf.zeros([1, 4])]), [-1]), CONSTANT_DIFFERS],
  ['a split of a dynamic axis', ({ x }) => tf.split(x, [1, x.shape[0] - 1])[1], CONSTANT_DIFFERS],
  [
    'a scatter, whose indices may repeat',
    ({ x, ids }) => tf.scatterND(ids, tf.sum(x, 1), [9, 9]),
    "'ScatterNd' not registered",
  ],
  ['random values', ({ x }) => tf.add(x, tf.randomUniform([4])), CONSTANT_DIFFERS],
  ['a non-uniform dynamic constant', ({ x }) => tf.add(x, tf.randomUniform(x.shape)), 'non-uniform constant'],
  ['an unknown attribute', ({ x }) => tf.engine().runKernel('Exp', { x }, { base: 2 }), 'attribute base'],
])('rejects %s', (_, compute, expectedMessage) => {
  expect(() => trace(signature, (inputs) => ({ output: compute(inputs) }))).toThrow(expectedMessage)
})

test('log1p is exact at the ends of its domain', async () => {
  const { output } = await traced({ x: floats([4], [-1, 0, Infinity, -2]) }, ({ x }) => ({ output: tf.log1p(x) }))
  expect([...output.data]).toEqual([-Infinity, 0, Infinity, NaN])
})
