import { join, relative } from 'node:path'
import { describe, expect, it } from 'vitest'
import { GOLD_CARD, listInputs } from '@main/formats/inputs'
import { readSentences } from '@main/formats/read'
import { getRecordSplit } from '@main/held-out/split-names'
import { collect, mentionsOf } from '../formats/support'
import { scratch } from '../support/scratch'
import { createBratPair } from './support'

/** Creates the files, and returns the split of each one that `paths` lead to. */
async function classify(files: string[], paths = ['.']) {
  const root = scratch(Object.fromEntries(files.map((file) => [file, 'x'])))
  const inputs = await listInputs(paths.map((path) => join(root, path)))
  return Object.fromEntries(inputs.map(({ path, split }) => [relative(root, path).replaceAll('\\', '/'), split]))
}

describe('the split of a file', () => {
  it.each(
    Object.entries({
      train: ['train.conll', 'eng.train', 'TrainingData.json', 'wnut17train.conll', 'GermEval-train.tsv'],
      dev: ['val.jsonl', 'devel.tsv', 'eng.testa', 'eng.testA.gz', 'validation-00001-of-00002.json.gz', 'eval.txt'],
      test: ['testset.conll', 'TestData.tsv', 'eng.testb', 'TEST2.CONLL', 'en_ewt-ud-test.conllu', 'held-out.jsonl'],
    }).flatMap(([split, names]) => names.map((name) => [name, split])),
  )('%s is %s', async (name, split) => {
    expect(await classify([name], [name])).toEqual({ [name]: split })
  })

  it.each([
    ...['contest.conll', 'latest.jsonl', 'developers.txt', 'testament.txt', 'interval.tsv', 'trainers.conll'],
    ...['train_test.conll', 'traindev.tsv', 'train+dev.conll', 'SemEval2017.tsv', 'drug-development.jsonl'],
    ...['Val Kilmer.ann', 'my-test-project/a.conll', 'train_test_split/a.conll'],
  ])('%s is unassigned', async (name) => {
    expect(await classify([name])).toEqual({ [name]: undefined })
  })

  it.each([
    { 'engtrain.bio': 'train', 'engtest.bio': 'test', 'contest.bio': undefined },
    { 'NCBItrainset_corpus.txt': 'train', 'NCBIdevelopset_corpus.txt': 'dev', 'NCBItestset_corpus.txt': 'test' },
    { 'CDR_TrainingSet.PubTator.txt': 'train', 'CDR_DevelopmentSet.PubTator.txt': 'dev' },
    { 'train.txt': 'train', 'dev.txt': 'dev', 'eval.txt': 'test' },
    { 'Training/a/1.ann': 'train', 'val/Test cricket.ann': 'dev', 'TestData/train.conll': 'test' },
    { 'train/blood-test.conll': 'train', 'test/1.conll': 'test' },
    { 'train_doc1.ann': 'train', 'test_doc7.ann': 'test', 'Blood test.ann': undefined },
    { 'test/train.conll': 'train', 'test/dev.conll': 'dev' },
  ])('follows the layout %j', async (expected) => {
    expect(await classify(Object.keys(expected))).toEqual(expected)
  })

  it('is not read from a title in a collection of documents', async () => {
    const others = Array.from({ length: 12 }, (_, index) => `Page ${index}.tsv`)
    const splits = await classify([...others, 'Val_Kilmer.tsv', 'final-wiki-test.tsv'])
    expect([splits['Val_Kilmer.tsv'], splits['final-wiki-test.tsv']]).toEqual([undefined, 'test'])
  })

  it('comes from a directory above the named path only if a train split lies beside it', async () => {
    const unrelated = ['test/data/a.conll', 'train/run.py', 'home/dev/b.conll', 'home/test/c.conll']
    expect(await classify(unrelated, ['test/data', 'home/dev/b.conll'])).toEqual({
      'test/data/a.conll': undefined,
      'home/dev/b.conll': undefined,
    })
    const split = ['test/news/a.conll', 'train/news/b.conll']
    expect(await classify(split, ['test/news'])).toEqual({ 'test/news/a.conll': 'test' })
    expect(await classify(['test/1.conll', GOLD_CARD], ['test/1.conll'])).toEqual({ 'test/1.conll': 'test' })
  })

  it("is not read from the name of a build's directory", async () => {
    expect(await classify(['test/sentences.jsonl', 'test/report.json'], ['test'])).toEqual({
      'test/sentences.jsonl': undefined,
    })
  })
})

it('a directory with several splits is not read as one, though its files are if each is named', async () => {
  const root = scratch({ 'train.txt': 'One.', 'test.txt': 'Two.' })
  await expect(collect(readSentences([root]))).rejects.toThrow('has train and test splits')
  expect(await collect(readSentences([join(root, 'train.txt'), join(root, 'test.txt')]))).toHaveLength(2)
})

it.each([
  [{ split: 'validation' }, 'dev'],
  [{ Set: 'TEST' }, 'test'],
  [{ meta: { data_split: 'train' } }, 'train'],
  [{ set: 'contest', text: 'test', fold: 3 }, undefined],
])('the record %j has the split %s', (record, expected) => {
  expect(getRecordSplit(record)).toBe(expected)
})

it.each([
  ['TXT', 'ANN'],
  ['txt', 'ANN'],
  ['Txt', 'ann'],
])('a brat document of .%s and .%s is read once, by its directory or either file', async (text, annotations) => {
  const root = scratch(createBratPair('A', 'Mira', [text, annotations]))
  for (const names of [['.'], [`A.${text}`], [`A.${annotations}`], [`A.${annotations}`, `A.${text}`]]) {
    const sentences = await collect(readSentences(names.map((name) => join(root, name))))
    expect(sentences.map(mentionsOf)).toEqual([['Mira=person']])
  }
})

it('a brat document whose .ann lines end in carriage returns is read whole', async () => {
  const root = scratch({ 'A.txt': 'Mira left Arle.', 'A.ann': 'T1\tperson 0 4\tMira\rT2\ttown 10 14\tArle\r' })
  expect((await collect(readSentences([root]))).map(mentionsOf)).toEqual([['Mira=person', 'Arle=town']])
})
