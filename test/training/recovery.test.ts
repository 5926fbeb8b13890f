import * as tf from '@tensorflow/tfjs-core'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { DeviceUnavailable, isOutOfMemory } from '@main/runtime/gpu-support'
import { floats, stacked } from '@main/runtime/nd-array'
import { compile } from '@main/runtime/program'
import type { Course } from '@main/training/course'
import { Learner } from '@main/training/learner'
import { train } from '@main/training/train'
import { TransformerCourse } from '@main/training/transformer-course'
import { expectSameLosses, smallTraining } from '../support/devices'
import { scratch } from '../support/scratch'
import { noise } from '../support/tensors'

// A real GPU cannot be lost to order, so here the processor goes by its name.
vi.mock(import('@main/runtime/onnx-executor'), async (original) => {
  const { OnnxExecutor } = await original()
  return { OnnxExecutor, WebGpuExecutor: OnnxExecutor.bind(null, 'cpu') } as never
})
beforeEach(() => void vi.stubEnv('HANDBOX_CACHE', scratch()))
afterEach(() => void vi.restoreAllMocks())

const { feed } = TransformerCourse.prototype
function beforeEachFeed(fault: (rows: readonly unknown[], call: number) => unknown) {
  let calls = 0
  vi.spyOn(TransformerCourse.prototype, 'feed').mockImplementation(async function (rows, random) {
    await fault(rows, ++calls)
    return feed.call(this, rows, random)
  })
}

/** Asks ONNX Runtime for more than any address space holds. */
async function exhaustMemory() {
  const program = await compile({ x: { dtype: 'float32', shape: ['n', 1, 1] } }, ({ x }) => ({
    sum: tf.sum(tf.broadcastTo(x, [x.shape[0], 2 ** 16, 2 ** 16])),
  }))
  await program.run({ x: floats([2 ** 20, 1, 1]) }).finally(() => program.release())
}

test('a batch fed in parts gives the update of the whole batch', async () => {
  const course = {
    signature: { x: { dtype: 'float32', shape: ['rows', 4] } },
    rateOf: () => 0.1,
    loss: (inputs) => tf.sum(tf.square(tf.tanh(tf.add(tf.matMul(inputs.x, inputs['encoder.matrix']), inputs.bias)))),
    feed: async (rows) => ({ x: stacked(rows) }),
  } as unknown as Course<Float32Array>
  const weights = { 'encoder.matrix': noise([4, 3]), bias: noise([3]) }
  const rows = Array.from({ length: 7 }, (_, row) => Float32Array.of(row / 7, -0.3, Math.sin(row), 0.1))
  const learnIn = async (parts: number) => {
    const learner = await Learner.create(course, weights, { parts })
    const losses = []
    for (const stepNumber of [1, 2, 3])
      losses.push(...(await learner.learn([{ rows, random: Math.random, stepNumber, rateScale: 1 }])))
    const trained = await learner.trained()
    await learner.release()
    return [...losses, ...Object.values(trained).flatMap(({ data }) => [...data])]
  }
  const whole = await learnIn(1)
  expect(whole[2]).toBeLessThan(whole[0])
  expect(await learnIn(4)).toEqual(whole.map((value) => expect.closeTo(value, 4)))
})

test('when memory runs out the batch is divided, and every sentence is still learned', async () => {
  await expect(exhaustMemory()).rejects.toSatisfy(isOutOfMemory)
  beforeEachFeed((rows) => rows.length > 4 && exhaustMemory())
  const { deviceReason, sentences } = await train(smallTraining().options)
  expect(deviceReason).toBe('Memory ran out, so each batch is fed in 2 parts.')
  expect(sentences.seen).toBe(sentences.gold)
})

test.each([
  ['once is started again', [3], 'webgpu'],
  ['twice gives way to the processor', [3, 5], 'cpu'],
])('a device that is lost %s, from the last checkpoint', async (_, lostAt, device) => {
  const options = { ...smallTraining({ epochs: 2 }).options, overwrite: true }
  const unbroken = await train(options)
  beforeEachFeed((_, call) => lostAt.includes(call) && Promise.reject(new Error('VK_ERROR_DEVICE_LOST')))
  const summary = await train({ ...options, device: 'webgpu', checkpointSeconds: 1e-9 })
  expect(summary).toMatchObject({ device, deviceReason: expect.stringContaining('VK_ERROR_DEVICE_LOST') })
  expect(summary.resumedAt).toBeGreaterThan(0)
  expectSameLosses(summary, unbroken)
})

test('a named device that cannot start is refused, unless it has already worked', async () => {
  const goneAt = (lost: number) => {
    beforeEachFeed((_, call) => call === lost && Promise.reject(new DeviceUnavailable('webgpu', 'no adapter')))
    return train({ ...smallTraining().options, device: 'webgpu' })
  }
  await expect(goneAt(1)).rejects.toThrow('The webgpu device is not available')
  expect((await goneAt(2)).deviceReason).toContain('started again')
})

test('a fault on the processor is reported, not tried again', async () => {
  beforeEachFeed((_, call) => call === 1 && Promise.reject(new Error('A fault')))
  await expect(train(smallTraining().options)).rejects.toThrow('A fault')
})
