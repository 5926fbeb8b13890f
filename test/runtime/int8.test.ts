import { expect, test } from 'vitest'
import { linear } from '@main/runtime/fused'
import { rowsOf, stacked } from '@main/runtime/nd-array'
import { compile } from '@main/runtime/program'
import { noise } from '../support/tensors'

const [weight, bias] = [noise([24, 96], -0.1, 0.1), noise([24])]
const rows = rowsOf(noise([5, 96]))

async function layer(int8: boolean, input: Float32Array[]) {
  const program = await compile(
    { x: { dtype: 'float32', shape: ['rows', 96] }, weight: { ...weight, int8 }, bias },
    ({ x, weight, bias }) => ({ y: linear(x, weight, bias) }),
  )
  return rowsOf((await program.run({ x: stacked(input) })).y)
}

test('int8 is close to floats, and not the same', async () => {
  const [exact, rough] = [await layer(false, rows), await layer(true, rows)]
  const errors = exact.flatMap((row, at) => [...row].map((value, column) => Math.abs(value - rough[at][column])))
  expect(Math.max(...errors)).toBeLessThan(0.03)
  expect(Math.max(...errors)).toBeGreaterThan(1e-3)
})

test('a row gives the same beside a huge one or an empty one', async () => {
  const [together, , empty] = await layer(true, [rows[0], rows[1].map((value) => 1e4 * value), new Float32Array(96)])
  expect([together]).toEqual(await layer(true, [rows[0]]))
  expect(empty).toEqual(bias.data)
})
