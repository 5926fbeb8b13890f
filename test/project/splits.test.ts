import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { SPLITS } from '@shared/annotation'
import { chooseSplits, DEFAULT_SHARES } from '@shared/splits'

const sentence = (fileid: string | undefined, ...labels: string[]) => ({
  fileid,
  mentions: labels.map((label) => ({ start: 0, end: 1, labels: [label] })),
})

it('gives each split its share of every type, however rare, and of the sentences', () => {
  // Forty types with five mentions each: at random most would miss a split.
  const rare = Array.from({ length: 200 }, (_, index) => sentence(undefined, 'common', `rare${index % 40}`))
  const sentences = [...Array.from({ length: 300 }, () => sentence(undefined, 'common')), ...rare]
  const splits = chooseSplits(sentences, { train: 60, dev: 20, test: 20 })
  const counts = (label: string) =>
    SPLITS.map(
      (split) =>
        sentences.filter((one, at) => splits[at] === split && one.mentions.some(({ labels }) => labels[0] === label))
          .length,
    )
  expect(counts('common')).toEqual([300, 100, 100])
  for (let type = 0; type < 40; type++) expect(counts(`rare${type}`)).toEqual([3, 1, 1])
})

it('gives nothing to a split without a share, and the first sentences to train', () => {
  const sentences = [...'abcdef'].map((article) => sentence(article, 'x'))
  expect(chooseSplits(sentences, { train: 0, dev: 50, test: 50 }).sort().join()).toBe('dev,dev,dev,test,test,test')
  expect(chooseSplits(sentences.slice(0, 2), DEFAULT_SHARES)).toEqual(['train', 'train'])
})

it('keeps each article on one side, and never moves a sentence as the gold grows', async () => {
  const some = fc.array(fc.tuple(fc.constantFrom(...'abcdefgh'), fc.subarray([...'wxyz'])), { maxLength: 30 })
  await fc.assert(
    fc.property(some, some, (first, more) => {
      const [early, late] = [first, more].map((list) => list.map(([article, labels]) => sentence(article, ...labels)))
      const given = chooseSplits(early!, DEFAULT_SHARES)
      const all = [...late!, ...early!.map((one, at) => ({ ...one, split: given[at] }))]
      const splits = chooseSplits(all, DEFAULT_SHARES)
      expect(splits.slice(late!.length)).toEqual(given)
      expect(new Set(all.map(({ fileid }, at) => `${fileid} ${splits[at]}`)).size).toBe(
        new Set(all.map(({ fileid }) => fileid)).size,
      )
    }),
  )
})
