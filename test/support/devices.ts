import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { jsonLines, scratch } from './scratch'
import { tinyEncoderFiles } from './tiny-encoder'
import { toySentences } from './toy-data'

/** A software Vulkan driver that comes with Debian's Chromium. */
export const SWIFTSHADER = '/usr/lib/chromium/vk_swiftshader_icd.json'
/** With CI set, a missing driver fails the tests instead of skipping them. */
export const noSoftwareGpu = !existsSync(SWIFTSHADER) && !process.env.CI

const encoder = scratch(tinyEncoderFiles())

/** A training of a few steps on the tiny encoder, as options and as a command line. */
export function smallTraining({ sentences = 80, epochs = 1 } = {}) {
  const folder = scratch({ 'gold.jsonl': jsonLines(toySentences(sentences)) })
  const [gold, out] = [join(folder, 'gold.jsonl'), join(folder, 'model')]
  return {
    options: { gold: [gold], encoder, epochs, out },
    command: ['train', '--gold', gold, '--encoder', encoder, '--epochs', String(epochs), '--out', out, '--json'],
  }
}

/** To one part in a thousand, at every point of the chart. */
export function expectSameLosses(actual, expected) {
  expect(expected.history.length).toBeGreaterThan(2)
  const ratios = actual.history.map(({ loss }, at) => loss / expected.history[at].loss)
  expect(ratios).toEqual(expected.history.map(() => expect.closeTo(1, 2.7)))
}

/** The same spans and types, with probabilities a little apart. */
export function expectSamePredictions(actual, expected) {
  const mentions = (sentences) => sentences.flatMap(({ mentions }) => mentions)
  expect(mentions(expected).length).toBeGreaterThan(0)
  expect(mentions(actual)).toMatchObject(
    mentions(expected).map(({ start, end, labels, confidence }) => ({
      start,
      end,
      labels,
      confidence: expect.closeTo(confidence, 1),
    })),
  )
}
