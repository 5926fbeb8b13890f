import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { estimateSeconds, rememberSpeed } from '@main/training/estimate'
import { planTraining } from '@main/training/plan'
import { train } from '@main/training/train'
import { DEFAULT_ENCODER, LARGER_ENCODER, LARGEST_ENCODER } from '@shared/training'
import { jsonLines, scratch } from '../support/scratch'
import { toySentences } from '../support/toy-data'

const silver = { silver: 130_000, gold: 300, task: 'both' } as const
const typing = { silver: 0, gold: 2000, task: 'typing' } as const

afterEach(() => vi.unstubAllEnvs())

test('more time, or less data, buys a larger encoder and more of its layers', () => {
  expect((['quick', 'standard', 'best'] as const).map((effort) => planTraining({ effort }, silver))).toEqual([
    { encoder: DEFAULT_ENCODER, input: 'sentence', minutes: 2 },
    { encoder: LARGER_ENCODER, input: 'sentence', trainedLayers: 4, minutes: 15 },
    { encoder: LARGER_ENCODER, input: 'prompt', trainedLayers: 7, minutes: 60 },
  ])
  expect([15, 60].map((minutes) => planTraining({ minutes }, typing))).toMatchObject([
    { encoder: LARGER_ENCODER, input: 'prompt' },
    { encoder: LARGEST_ENCODER, input: 'prompt' },
  ])
  expect(planTraining({ minutes: 60 }, { ...silver, task: 'detection' }).input).toBe('sentence')
})

test('what the user chose is kept, and a named encoder is trained whole', () => {
  expect(planTraining({ minutes: 60, encoder: 'mine', input: 'sentence' }, typing)).toEqual({
    encoder: 'mine',
    input: 'sentence',
    minutes: 60,
  })
  expect(planTraining({ minutes: 30, trainedLayers: 12 }, { ...typing, gold: 1000 })).toMatchObject({
    encoder: LARGER_ENCODER,
    trainedLayers: 12,
  })
  expect(planTraining({ encoder: 'lstm' }, typing).input).toBe('sentence')
})

test('an estimate follows the speed of the last training, and never passes the time allowed', async () => {
  vi.stubEnv('HANDBOX_CACHE', scratch())
  const data = { silver: 0, gold: 1000, task: 'both' } as const
  await rememberSpeed(planTraining({}, data), 'both', { seconds: 110, sentences: { seen: 5000 } } as any)
  expect(await estimateSeconds({ epochs: 10 }, data)).toBeCloseTo(210)
  expect(await estimateSeconds({ effort: 'quick' }, data)).toBe(120)
})

test('a training asks for the encoder that was planned for, whatever it then finds', async () => {
  const hub = createServer((_, response) => response.writeHead(503).end()).listen(0, '127.0.0.1')
  await once(hub, 'listening')
  onTestFinished(() => void hub.close())
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${(hub.address() as AddressInfo).port}`)
  vi.stubEnv('HANDBOX_CACHE', scratch())
  const folder = scratch({ gold: jsonLines(toySentences(20)) })
  const options = { gold: [join(folder, 'gold')], minutes: 60, out: join(folder, 'model') }
  await expect(train(options)).rejects.toThrow(LARGEST_ENCODER)
  await expect(train({ ...options, plannedFor: silver })).rejects.toThrow(LARGER_ENCODER)
})
