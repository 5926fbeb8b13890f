import * as tf from '@tensorflow/tfjs-core'
import '@main/runtime/gradients'
import '@tensorflow/tfjs-backend-cpu'
import { expect } from 'vitest'
import { floats, mapValues, type NdArray } from '@main/runtime/nd-array'
import { compile } from '@main/runtime/program'
import { specOf } from '@main/runtime/trace'
import { seededRandom } from '@shared/random'

type Arrays = Record<string, NdArray>
const random = seededRandom(3)

export function noise(shape: number[], low = -2, high = 2) {
  return { shape, data: floats(shape).data.map(() => low + (high - low) * random()) }
}

/** Runs `body` on TensorFlow.js's own CPU backend, the reference for every trace. */
export async function eager(inputs: Arrays, body: any) {
  // Silences its advice to install a faster backend.
  tf.env().set('PROD', true)
  await tf.setBackend('cpu')
  const outputs = body(mapValues(inputs, ({ data, shape }) => tf.tensor(data, shape)))
  return mapValues<tf.Tensor, any>(outputs, (tensor) => ({ shape: tensor.shape, data: tensor.dataSync() }))
}

/** The signature of `inputs`, in which each length that is a key of `axisNames` is a dynamic axis. */
export function createSignature(inputs: Arrays, axisNames: Record<number, string>) {
  return mapValues(inputs, (array) => ({
    ...specOf(array),
    shape: array.shape.map((length) => axisNames[length] ?? length),
  }))
}

/** Traces `body` and runs it on ONNX Runtime. `elastic` names lengths that the trace is not told. */
export async function traced(inputs: Arrays, body: any, elastic: Record<number, string> = {}) {
  const program = await compile(createSignature(inputs, elastic), body)
  try {
    return await program.run(inputs)
  } finally {
    await program.release()
  }
}

export function expectClose(actual: Arrays, expected: Arrays, tolerance = 1e-4) {
  expect(Object.keys(actual).sort()).toEqual(Object.keys(expected).sort())
  for (const [name, { shape, data }] of Object.entries(expected)) {
    expect(actual[name].shape, name).toEqual(shape)
    const worst = [...data].reduce(
      (most, value, at) => Math.max(most, Math.abs(actual[name].data[at] - value) / (1 + Math.abs(value))),
      0,
    )
    expect(worst, name).toBeLessThan(tolerance)
  }
}

/** `body`'s value and its gradient for each of `names`, with the outputs weighted unevenly. */
export function withGradients(names: string[], body: any) {
  return (inputs: any) => {
    const value = body(inputs)
    const loss = () => tf.sum(tf.sigmoid(body(inputs)))
    const gradients = tf.grads(loss)(names.map((name) => inputs[name]))
    return { value, ...Object.fromEntries(names.map((name, index) => [`d${name}`, gradients[index]])) }
  }
}
