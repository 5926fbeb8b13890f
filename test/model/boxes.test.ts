import * as tf from '@tensorflow/tfjs-core'
import { expect, test } from 'vitest'
import { logConditional, toBoxes } from '@main/model/boxes'
import { typingLoss } from '@main/model/typer'
import { floats } from '@main/runtime/nd-array'
import { eager, expectClose, noise, traced, withGradients } from '../support/tensors'

const conditional = ({ x, y }) => logConditional(toBoxes(x), toBoxes(y))

test('the worked example gives its probability', async () => {
  const boxes = { x: floats([1, 4], [0, 0.5, 0.2, 0.1]), y: floats([1, 4], [0.1, -1, 1, 0.3]) }
  for (const run of [eager, traced]) {
    const { logP } = await run(boxes, (inputs) => ({ logP: conditional(inputs) }))
    expect(logP.data[0]).toBeCloseTo(-1.321949 + 1.026519, 5)
    expect(Math.exp(logP.data[0])).toBeCloseTo(0.744212, 5)
  }
})

test('a box inside another implies it, and not the other way round', async () => {
  const both = floats([2, 2], [0, 0.3, 0, 4])
  const { logP } = await traced({ x: both, y: both }, (inputs) => ({ logP: conditional(inputs) }))
  expect(logP.data[1]).toBeCloseTo(0, 6)
  expect(logP.data[2]).toBeLessThan(-0.4)
})

test('the loss and its gradients match the eager backend', async () => {
  const inputs = {
    x: noise([5, 16]),
    y: noise([3, 16]),
    targets: floats([5, 3], [1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 1]),
  }
  const body = withGradients(['x', 'y'], (inputs) => tf.mul(typingLoss(conditional(inputs), inputs.targets), 0.1))
  expectClose(await traced(inputs, body, { 5: 'mentions', 3: 'types' }), await eager(inputs, body))
})

test('saturated boxes give a finite loss and finite gradients', async () => {
  const extreme = floats([3, 2], [80, -80, -80, 80, 0, 0])
  const body = withGradients(['x', 'y'], (inputs) => typingLoss(conditional(inputs), inputs.targets))
  const outputs = await traced({ x: extreme, y: extreme, targets: floats([3, 3]) }, body)
  expect(Object.values(outputs).flatMap(({ data }) => [...data].filter((value) => !Number.isFinite(value)))).toEqual([])
})
