import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { BoxSieve } from '@main/inference/box-sieve'
import { candidatesIn, chooseTypes } from '@main/inference/choose-types'
import { TypeScorer } from '@main/inference/type-scorer'
import { floats, rowsOf } from '@main/runtime/nd-array'
import { Hierarchy } from '@shared/hierarchy'
import { runs } from '../support/runs'
import { noise } from '../support/tensors'

test('skipping types gives what scoring every type gives, at any floor', async () => {
  const model: any = { config: { head: 'box' }, weights: { 'types.embeddings': noise([1500, 26]) } }
  const scorer = await TypeScorer.create(model)
  await fc.assert(
    fc.property(fc.constantFrom(-0.1, -0.7, -1.5, -4), fc.constantFrom(0.1, 2, 50), async (floor, size) => {
      const vectors = rowsOf(noise([3, 26], -size, size))
      const expected = (await scorer.scoreAll(vectors)).map((scores) => candidatesIn(scores, floor))
      // Sums of floats differ in their last digit with where they lie in memory.
      const near = ({ type, logProbability }) => ({ type, logProbability: expect.closeTo(logProbability, 4) })
      expect(await scorer.candidates(vectors, floor)).toEqual(expected.map((row) => row.map(near)))
    }),
    runs(12),
  )
})

test('the sieve drops a type once its cuts, weighted by their slopes, pass the floor', () => {
  const sieve = new BoxSieve(floats([3, 2], [0, 0, 0.6, -9, 0.6, 0.3]))
  const sift = (floor: number) => [...sieve.sift(Float32Array.of(0.1, 0.1), Float32Array.of(1, 2), floor)]
  expect([sift(-0.4), sift(-0.8), sift(-1)]).toEqual([[0], [0, 1], [0, 1, 2]])
})

test('types are chosen and scored by their calibrated probabilities', () => {
  const hierarchy = Hierarchy.fromLabels(['/a', '/a/b', '/c', '/d'])
  const raw = Float32Array.from([0.2, 0.75, 0.5, 0.01], Math.log)
  // Odds of 1/4, 3, 1 and 1/99, squared and then halved.
  const decision = { ceiling: 1, scale: 2, shift: -Math.LN2, threshold: 0.4 }
  expect(chooseTypes(raw, hierarchy, decision)).toEqual({
    labels: ['/a', '/a/b'],
    scores: { '/a/b': 0.818, '/c': 0.333, '/a': 0.03 },
  })
  expect(chooseTypes(raw, hierarchy, { ...decision, threshold: 0.3 }).labels).toContain('/c')
  // 0.4 of 0.818 is under 0.333.
  expect(chooseTypes(raw, hierarchy, { ...decision, relative: true }).labels).toEqual(['/a', '/a/b', '/c'])
  expect(chooseTypes(raw, hierarchy, { ...decision, relative: true, threshold: 0.1, shift: -20 }).labels).toEqual([
    '/a',
    '/a/b',
  ])
  expect(chooseTypes(raw, hierarchy, { ...decision, shift: -20 }).labels).toEqual(['/a', '/a/b'])
})
