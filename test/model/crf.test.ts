import * as tf from '@tensorflow/tfjs-core'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { decodeSpans } from '@main/inference/decode-spans'
import { BEGIN, crfLoss, INSIDE, legalTransitions, OUTSIDE } from '@main/model/crf'
import { detectionTargets, tagsOf } from '@main/training/targets'
import { eager, expectClose, noise, traced, withGradients } from '../support/tensors'

/** Every legal tag path, with exp(score). */
function allPaths(emissions: number[][], transitions: ArrayLike<number>) {
  const paths = emissions.reduce<number[][]>(
    (paths) => paths.flatMap((path) => [0, 1, 2].map((tag) => [...path, tag])),
    [[]],
  )
  return paths.flatMap((tags) => {
    const steps = [OUTSIDE, ...tags].map((from, at) => [from, tags[at] ?? OUTSIDE])
    if (steps.some(([from, to]) => from === OUTSIDE && to === INSIDE)) return []
    const score = steps.reduce(
      (sum, [from, to], at) => sum + transitions[from * 3 + to] + (emissions[at]?.[to] ?? 0),
      0,
    )
    return { tags, weight: Math.exp(score) }
  })
}
const total = (paths) => paths.reduce((sum, { weight }) => sum + weight, 0)
const holds = (tags, { start, end }) =>
  tags[start] === BEGIN && tags.slice(start + 1, end).every((tag) => tag === INSIDE) && tags[end] !== INSIDE

test('a packed batch has the loss that brute force gives its sentences, with unknown words summed over', async () => {
  const sentences = [
    {
      tokens: ['a', 'bcde', 'f', 'g'],
      mentions: [
        { start: 0, end: 2 },
        { start: 1, end: 2 },
        { start: 3, end: 4 },
      ],
      tags: /^1201$/,
    },
    { tokens: ['h', 'i', 'j', 'k'], mentions: [{ start: 0, end: 1 }], unknown: [{ start: 2, end: 4 }], tags: /^10..$/ },
    { tokens: ['l', 'm'], mentions: [], tags: /^00$/ },
  ]
  const runs = sentences.map(({ tokens, mentions, unknown = [] }, at) => ({
    row: at >> 1,
    tags: tagsOf({ start: 0, end: tokens.length }, mentions as any, unknown),
    places: [
      [1, 2, 4, 5],
      [8, 9, 10, 11],
      [17, 18],
    ][at],
  }))
  const inputs = { ...detectionTargets(runs, 2, 16), emissions: noise([32, 3]), learned: noise([3, 3]) }
  const loss = ({ emissions, learned, chain, freeMask, goldMask }) =>
    crfLoss(
      tf.reshape(tf.gather(emissions, tf.reshape(chain, [-1])), freeMask.shape),
      legalTransitions(learned),
      freeMask,
      goldMask,
    )

  let expected = 0
  for (const [at, { places }] of runs.entries()) {
    const emissions = places.map((piece) => [...inputs.emissions.data.subarray(3 * piece, 3 * piece + 3)])
    const paths = allPaths(emissions, inputs.learned.data)
    expected -= Math.log(total(paths.filter(({ tags }) => sentences[at].tags.test(tags.join('')))) / total(paths))
  }
  const { value } = await traced(inputs, (inputs) => ({ value: loss(inputs) }), { 2: 'rows' })
  expect(value.data[0]).toBeCloseTo(expected, 3)

  const body = withGradients(['emissions', 'learned'], (inputs) => tf.mul(loss(inputs), 0.1))
  expectClose(await traced(inputs, body, { 2: 'rows' }), await eager(inputs, body))
})

test('decoding finds the best path, and the exact probability of each of its spans', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 6 }), (length) => {
      const emissions = Array.from({ length }, () => [...noise([3]).data])
      const transitions = noise([3, 3]).data
      const paths = allPaths(emissions, transitions)
      const { tags } = paths.reduce((a, b) => (b.weight > a.weight ? b : a))

      const spans = decodeSpans(emissions, transitions.with(OUTSIDE * 3 + INSIDE, -1e4))
      expect(spans.length).toBe(tags.filter((tag) => tag === BEGIN).length)
      for (const span of spans) {
        expect(holds(tags, span)).toBe(true)
        expect(span.confidence).toBeCloseTo(total(paths.filter((path) => holds(path.tags, span))) / total(paths), 6)
      }
    }),
  )
})
