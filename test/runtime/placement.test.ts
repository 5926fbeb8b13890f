import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { packagePath } from '@main/files/package-path'
import { trace } from '@main/runtime/trace'
import { train } from '@main/training/train'
import { noSoftwareGpu, smallTraining, SWIFTSHADER } from '../support/devices'
import { scratch } from '../support/scratch'

const graphs = vi.hoisted((): Uint8Array[] => [])

// Running on a software adapter is slow, and loading is not. So the processor stands in, and keeps the graphs.
vi.mock(import('@main/runtime/onnx-executor'), async (original) => {
  const { OnnxExecutor } = await original()
  class WebGpuExecutor extends OnnxExecutor {
    constructor() {
      super('cpu')
    }
    prepare(signature, body) {
      graphs.push(trace(signature, body))
      return super.prepare(signature, body)
    }
  }
  return { OnnxExecutor, WebGpuExecutor } as never
})

/** From ONNX Runtime's own log. */
function placeOnWebGpu(models: Uint8Array[]) {
  const folder = scratch({ ...models } as never)
  const { status, stderr } = spawnSync(
    process.execPath,
    [packagePath('test/support/place-on-webgpu.js'), ...models.map((_, at) => join(folder, String(at)))],
    { env: { ...process.env, VK_ICD_FILENAMES: SWIFTSHADER }, encoding: 'utf8', maxBuffer: 1 << 28 },
  )
  expect(status, stderr.slice(-1000)).toBe(0)
  const lists = stderr.split(/placed on \[/).slice(1)
  const onProcessor = lists.filter((list) => list.startsWith('CPU')).join('')
  return {
    graphsOnGpu: lists.filter((list) => list.startsWith('WebGpu')).length,
    onProcessor: new Set(Array.from(onProcessor.matchAll(/AssignedToAnEp\] +(\w+) \(/g), ([, operator]) => operator)),
    copies: stderr.match(/Add Memcpy\w+/g) ?? [],
  }
}

test.skipIf(noSoftwareGpu).each([
  ['sentences', {}],
  ['prompts and frozen layers', { input: 'prompt', trainedLayers: 1 }],
  ['pairs and the vector head', { input: 'mention-context', head: 'vector' }],
] as const)('with %s, WebGPU runs every operation of training and of the encoder', async (_, settings) => {
  await train({ ...smallTraining({ sentences: 20 }).options, ...settings, device: 'webgpu' })
  const models = graphs.splice(0)
  const { graphsOnGpu, onProcessor, copies } = placeOnWebGpu(models)
  expect(models.length).toBeGreaterThan(1)
  expect(graphsOnGpu).toBe(models.length)
  // A tensor that crossed would need a copy. What stays behind only works out shapes from the batch's lengths.
  expect(copies).toEqual([])
  expect(onProcessor).toEqual(new Set(['Concat', 'Mul']))
})
