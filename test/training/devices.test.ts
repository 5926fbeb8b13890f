import { join } from 'node:path'
import * as tf from '@tensorflow/tfjs-core'
import { beforeEach, describe, expect, test, vi } from 'vitest'
import { Recogniser } from '@main/inference/recogniser'
import { gpuFiles, isOutOfMemory, missingFor } from '@main/runtime/gpu-support'
import { floats } from '@main/runtime/nd-array'
import { WebGpuExecutor } from '@main/runtime/onnx-executor'
import { compile } from '@main/runtime/program'
import { chooseAmong, chooseDevice, tryDevice } from '@main/training/choose-device'
import { train } from '@main/training/train'
import { handbox } from '../support/cli'
import { expectSameLosses, expectSamePredictions, noSoftwareGpu, smallTraining, SWIFTSHADER } from '../support/devices'
import { scratch } from '../support/scratch'
import { toySentences } from '../support/toy-data'

beforeEach(() => {
  vi.stubEnv('VK_ICD_FILENAMES', SWIFTSHADER)
  vi.stubEnv('HANDBOX_CACHE', scratch())
})

test.skipIf(noSoftwareGpu)("webgpu gives the processor's losses and predictions, and keeps the weights", async () => {
  const [uploads, downloads] = (['upload', 'download'] as const).map((name) => vi.spyOn(WebGpuExecutor.prototype, name))
  const transfers = []
  const onProgress = ({ point }) => point && transfers.push(uploads.mock.calls.length + downloads.mock.calls.length)
  const options = { ...smallTraining().options, overwrite: true }
  const onGpu = await train({ ...options, device: 'webgpu' }, { onProgress })
  expect(onGpu.device).toBe('webgpu')
  expectSameLosses(onGpu, await train({ ...options, device: 'cpu' }))
  // Nothing but batches and losses travels between the first step and the check that follows the last.
  expect(new Set(transfers.slice(0, -1)).size).toBe(1)
  expect(downloads).toHaveBeenCalled()

  const predictOn = async (device) => {
    const recogniser = await Recogniser.load(options.out, { device, int8: false })
    return recogniser.predict(toySentences(3)).finally(() => recogniser.release())
  }
  expectSamePredictions(await predictOn('webgpu'), await predictOn('cpu'))
})

test.skipIf(noSoftwareGpu)("webgpu's refusal of 8 GB is known for a lack of memory", async () => {
  const body = ({ x }) => ({ sum: tf.sum(tf.broadcastTo(x, [x.shape[0], 1024, 1024]), [1, 2]) })
  const program = await compile({ x: { dtype: 'float32', shape: ['n', 1, 1] } }, body, 'webgpu')
  await expect(program.run({ x: floats([2048, 1, 1]) })).rejects.toSatisfy(isOutOfMemory)
  await program.release()
})

test.each((['cuda', 'tensorflow'] as const).filter(missingFor))(
  '%s, being missing, is refused with what to install',
  async (device) => {
    const { status, stderr } = await handbox([...smallTraining().command, '--device', device])
    expect(status).not.toBe(0)
    expect(stderr).toContain(`The ${device} device is not available. ${missingFor(device)}`)
  },
)

test('tensorflow is found where the command that is given installs it', () => {
  const cache = scratch({ 'node_modules/@tensorflow/tfjs-node-gpu/index.js': '' })
  vi.stubEnv('HANDBOX_CACHE', cache)
  expect(missingFor('tensorflow')).toBeUndefined()
})

describe('auto', () => {
  const trials = (found) => vi.fn(async (device) => ({ cpu: { stepMs: 100, loss: 50 }, ...found })[device])

  test.skipIf(gpuFiles()?.length !== 0)('tries nothing without a GPU, though a software adapter is there', async () => {
    const onProgress = vi.fn()
    expect(await chooseDevice('auto', { onProgress })).toEqual({ device: 'cpu', reason: 'No GPU was found.' })
    expect(onProgress).not.toHaveBeenCalled()
  })

  test.each([
    ['cuda', { stepMs: 10, loss: 50 }, "cuda ran at 10 times the processor's speed"],
    ['webgpu', { stepMs: 40, loss: 50 }, "webgpu ran at 4 times the processor's speed"],
    ['webgpu', { stepMs: 10, loss: 70 }, 'cuda gave wrong numbers'],
    ['webgpu', { stepMs: 10, loss: null }, 'cuda gave wrong numbers'],
    ['webgpu', { failure: 'no driver' }, 'cuda did not work (no driver)'],
  ])('picks %s when cuda gives %o', async (device, cuda, why) => {
    const choice = await chooseAmong(['webgpu', 'cuda'], trials({ webgpu: { stepMs: 25, loss: 50.01 }, cuda }))
    expect(choice).toEqual({ device, reason: expect.stringContaining(why) })
  })

  test('keeps the processor against a GPU that is hardly faster, and remembers until the hardware changes', async () => {
    const tryOne = trials({ webgpu: { stepMs: 90, loss: 50 } })
    const choice = await chooseAmong(['webgpu'], tryOne, ['renderD128'])
    expect(choice.device).toBe('cpu')
    expect(await chooseAmong(['webgpu'], tryOne, ['renderD128'])).toEqual(choice)
    expect(tryOne).toHaveBeenCalledTimes(2)
    await chooseAmong(['webgpu'], tryOne, ['renderD128', 'nvidia0'])
    expect(tryOne).toHaveBeenCalledTimes(4)
  })

  test('times the processor, and survives a trial that fails, crashes or hangs', async () => {
    expect(await tryDevice('cpu')).toEqual({ stepMs: expect.any(Number), loss: expect.any(Number) })
    const faults = scratch({
      'crash.cjs': "process.kill(process.pid, 'SIGTERM')",
      'hang.cjs': 'process.kill(process.pid, "SIGSTOP")',
    })
    if (missingFor('cuda')) expect(await tryDevice('cuda')).toEqual({ failure: 'The cuda device is not available' })
    vi.stubEnv('NODE_OPTIONS', `--require "${join(faults, 'crash.cjs')}"`)
    expect(await tryDevice('webgpu')).toEqual({ failure: 'The work stopped unexpectedly (SIGTERM)' })
    vi.stubEnv('NODE_OPTIONS', `--require "${join(faults, 'hang.cjs')}"`)
    expect(await tryDevice('webgpu', {}, 100)).toEqual({ failure: 'it took too long' })
    vi.unstubAllEnvs()
  })
})
