import * as tf from '@tensorflow/tfjs-core'
import { describe, expect, onTestFinished, test } from 'vitest'
import { recur } from '@main/model/lstm/recurrence'
import { gatherDistinct, gelu, layerNorm, linear, log1mexp } from '@main/runtime/fused'
import { kernels } from '@main/runtime/kernels'
import { floats, integers } from '@main/runtime/nd-array'
import { compile } from '@main/runtime/program'
import { trace } from '@main/runtime/trace'
import { createSignature, eager, expectClose, noise, traced, withGradients } from '../support/tensors'

const inputs = {
  x: noise([5, 4]),
  y: noise([5, 4]),
  positive: noise([5, 4], 0.1, 3),
  row: floats([4], [0.5, -1, 1.5, -0.2]),
  bias: noise([4]),
  square: noise([4, 4]),
  cube: noise([5, 3, 4]),
  distinct: integers([3], [4, 0, 2]),
  ids: integers([7], [0, 4, 4, 2, 0, 1, 4]),
}
const compared =
  (op) =>
  ({ x, y, row }) =>
    tf.mul(tf.cast(op(tf.relu(row), tf.relu(y)), 'float32'), x)

/** For each kernel: the inputs to differentiate by, and code that uses it forwards or in its gradient. */
const CASES = {
  Abs: ['x', ({ x }) => tf.abs(x)],
  Erf: ['x', ({ x }) => tf.erf(x)],
  Exp: ['x', ({ x }) => tf.exp(x)],
  Log: ['positive', ({ positive }) => tf.log(positive)],
  Neg: ['x', ({ x }) => tf.neg(x)],
  Relu: ['x', ({ x }) => tf.relu(x)],
  Step: ['x', ({ x, y }) => tf.mul(tf.step(y), x)],
  Sigmoid: ['x', ({ x }) => tf.sigmoid(x)],
  Sqrt: ['positive', ({ positive }) => tf.sqrt(positive)],
  Tanh: ['x', ({ x }) => tf.tanh(x)],
  Square: ['x', ({ x }) => tf.square(x)],
  Rsqrt: ['x', ({ x, positive }) => tf.mul(tf.rsqrt(positive), x)],
  Softplus: ['x', ({ x }) => tf.softplus(tf.mul(x, 10))],
  Expm1: ['x', ({ x }) => tf.expm1(x)],
  Log1p: ['positive', ({ positive }) => tf.log1p(positive)],
  Add: ['x row', ({ x, row }) => tf.add(x, row)],
  Sub: ['x row', ({ x, row }) => tf.sub(row, x)],
  Multiply: ['cube row', ({ cube, row }) => tf.mul(cube, row)],
  RealDiv: ['row positive', ({ row, positive }) => tf.div(row, positive)],
  Maximum: ['x y', ({ x, y }) => tf.maximum(x, y)],
  Minimum: ['x y', ({ x, y }) => tf.minimum(x, y)],
  Equal: ['x', compared(tf.equal)],
  Greater: ['x', compared(tf.greater)],
  GreaterEqual: ['x', compared(tf.greaterEqual)],
  Less: ['x', compared(tf.less)],
  LessEqual: ['x', compared(tf.lessEqual)],
  LogicalNot: ['x', compared((x, y) => tf.logicalNot(tf.less(x, y)))],
  Cast: ['x', ({ x, ids }) => tf.mul(x, tf.mul(tf.sum(tf.cast(ids, 'float32')), 0.1))],
  BatchMatMul: [
    'x square cube',
    ({ x, square, cube }) => tf.add(tf.sum(tf.matMul(cube, cube, false, true)), tf.matMul(x, square)),
  ],
  Select: ['x y', ({ x, y, positive }) => tf.where(tf.lessEqual(positive, 1), x, y)],
  Softmax: ['cube', ({ cube }) => tf.softmax(cube)],
  Sum: ['cube', ({ cube }) => tf.add(tf.sum(cube, [0, 1]), tf.sum(cube, -1, true))],
  Max: ['cube', ({ cube }) => tf.logSumExp(cube, 1)],
  Identity: ['x', ({ x }) => tf.clone(x)],
  Reshape: ['cube', ({ cube }) => tf.reshape(cube, [-1, 2])],
  ExpandDims: ['x', ({ x }) => tf.expandDims(tf.expandDims(x, 1), -1)],
  Transpose: ['cube', ({ cube }) => tf.transpose(cube, [2, 0, 1])],
  Tile: ['x', ({ x, row }) => tf.add(tf.mul(x, tf.broadcastTo(row, x.shape)), tf.sum(tf.tile(row, [2])))],
  Concat: ['x y', ({ x, y }) => tf.concat([x, y, x], 0)],
  SplitV: ['x', ({ x }) => tf.split(x, [1, 3], 1)[1]],
  GatherV2: ['x', ({ x, ids }) => tf.gather(x, ids)],
  UnsortedSegmentSum: ['cube', ({ cube, ids }) => tf.gather(cube, ids)],
  ScatterDistinct: ['x', ({ x, distinct }) => gatherDistinct(x, distinct)],
  Scan: ['cube row', ({ cube, row }) => recur(cube, tf.expandDims(row), tf.step(tf.sum(cube, 2, true)))],
  Linear: ['x square bias', ({ x, square, bias }) => linear(x, square, bias)],
  LayerNorm: ['x row bias', ({ x, row, bias }) => layerNorm(x, row, bias, 1e-5)],
  Gelu: ['x', ({ x }) => gelu(x)],
}

test('every kernel has a case', () => expect(Object.keys(CASES).sort()).toEqual(Object.keys(kernels).sort()))

describe.each([
  ['fixed', {}],
  ['elastic', { 5: 'rows', 7: 'ids' }],
])('with %s axes', (_, elastic) => {
  test.each(Object.keys(CASES))('%s and its gradient match the eager backend', async (kernel) => {
    const [names, body] = CASES[kernel]
    const both = withGradients(names.split(' '), body)
    expectClose(await traced(inputs, both, elastic), await eager(inputs, both))
  })
})

test.each(Object.keys(CASES))('the graph of %s and its gradient also holds at a second input shape', async (kernel) => {
  const [names, body] = CASES[kernel]
  const both = withGradients(names.split(' '), body)
  const resized = {
    ...inputs,
    x: noise([9, 4]),
    y: noise([9, 4]),
    positive: noise([9, 4], 0.1, 3),
    cube: noise([9, 3, 4]),
    ids: integers([2], [8, 8]),
  }
  const program = await compile(createSignature(inputs, { 5: 'rows', 7: 'ids' }), both)
  onTestFinished(program.release)
  expectClose(await program.run(resized), await eager(resized, both))
})

test.each([
  ['Linear', ({ x, square, bias }) => tf.add(tf.matMul(x, square, false, true), bias)],
  [
    'LayerNorm',
    ({ x, row, bias }) => {
      const { mean, variance } = tf.moments(x, 1, true)
      return tf.add(tf.mul(tf.div(tf.sub(x, mean), tf.sqrt(tf.add(variance, 1e-5))), row), bias)
    },
  ],
  ['ScatterDistinct', ({ x, distinct }) => tf.gather(x, distinct)],
  ['Gelu', ({ x }) => tf.mul(tf.mul(x, 0.5), tf.add(tf.erf(tf.div(x, Math.SQRT2)), 1))],
])("%s's written-out gradient matches automatic differentiation", async (kernel, plain) => {
  const [names, body] = CASES[kernel]
  const differentiate = (code) => withGradients(names.split(' '), code)
  expectClose(await traced(inputs, differentiate(body)), await eager(inputs, differentiate(plain)))
})

test('log1mexp keeps its digits at both ends, and is finite at 0', async () => {
  const points = [-40, -12, -3, -0.7, -0.69, -1e-2, -1e-4, -1e-9]
  const body = ({ x }) => ({ value: log1mexp(x), slope: tf.grad(log1mexp)(x) })
  const { value, slope } = await traced({ x: floats([9], [...points, 0]) }, body)
  points.forEach((x, at) => {
    const exact = x < -1 ? Math.log1p(-Math.exp(x)) : Math.log(-Math.expm1(x))
    expect(value.data[at] / exact).toBeCloseTo(1, 3)
    expect(slope.data[at] / (-Math.exp(x) / (1e-7 - Math.expm1(x)))).toBeCloseTo(1, 3)
  })
  expect(value.data[8]).toBeCloseTo(Math.log(1.18e-38), 2)
  expect(slope.data[8] / -1e7).toBeCloseTo(1, 3)
})

test('a fixed length that equals the stand-in for an elastic one stays fixed', async () => {
  const data = { x: noise([5, 1]), wide: noise([1, 10_007]) }
  const body = ({ x, wide }) => ({ flat: tf.reshape(tf.mul(x, wide), [-1]) })
  expectClose(await traced(data, body, { 5: 'rows' }), await eager(data, body))
})

test("a sum's gradient adds no large constant to the graph", () => {
  const model = trace({ x: { dtype: 'float32', shape: [1000, 1000] } }, ({ x }) => ({
    dx: tf.grad((x) => tf.sum(tf.square(x)))(x),
  }))
  expect(model.length).toBeLessThan(2000)
})
