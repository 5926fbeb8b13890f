import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { Learner } from '@main/training/learner'
import { train } from '@main/training/train'
import { smallTraining } from '../support/devices'

// The loop graph of the cuda device runs on ONNX Runtime's cpu provider, so that no GPU is needed.
vi.mock(import('@main/runtime/onnx-executor'), async (importOriginal) => {
  const executors = await importOriginal()
  return { ...executors, LoopExecutor: executors.LoopExecutor.bind(null, 'cpu') } as never
})
afterEach(() => void vi.restoreAllMocks())

const getLosses = ({ history }) => history.map(({ sentences, loss }) => ({ sentences, loss }))
const readWeights = (modelDirectory: string) => readFileSync(join(modelDirectory, 'weights.safetensors'))

test.each([
  ['the sentence input', {}],
  ['the prompt input and the vector head', { input: 'prompt', head: 'vector' }],
] as const)('with %s, steps that share a run give the losses and weights of single steps', async (_, settings) => {
  const [single, looped] = [0, 1].map(() => ({ ...smallTraining({ epochs: 10 }).options, ...settings }))
  const expected = await train({ ...single, device: 'cpu' })
  const learn = vi.spyOn(Learner.prototype, 'learn')
  const actual = await train({ ...looped, device: 'cuda' })

  expect(actual).toMatchObject({ device: 'cuda', deviceReason: 'It was asked for.' })
  expect(Math.max(...learn.mock.calls.map(([steps]) => steps.length))).toBeGreaterThan(2)
  expect(getLosses(actual)).toEqual(getLosses(expected))
  expect(readWeights(looped.out).equals(readWeights(single.out))).toBe(true)
})
