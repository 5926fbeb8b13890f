import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { convert } from '@main/formats/convert'
import { buildSilver } from '@main/hands/build'
import { readDevSentences } from '@main/held-out/read-splits'
import { readTrainingData } from '@main/training/data'
import { seededRandom } from '@shared/random'
import type { Sentence } from '@shared/sentence'
import { collect } from '../formats/support'
import { jsonLines, scratch } from '../support/scratch'
import {
  countNames,
  createBratPair,
  createRoadGold,
  createSentence,
  createSentences,
  describeRoad,
  formatConll,
  ROAD_CORPUS,
} from './support'

type Paths = { gold?: string[]; silver?: string[]; exclude?: string[]; dev?: string }

function readData(root: string, { dev, ...lists }: Paths) {
  const options = Object.entries(lists).map(([option, paths]) => [option, paths.map((path) => join(root, path))])
  return readTrainingData({ ...Object.fromEntries(options), dev: dev && join(root, dev), out: '' }, seededRandom(1))
}

async function countData(root: string, paths: Paths) {
  const { gold, silver, dev } = await readData(root, paths)
  return { learned: countNames([...gold, ...silver]), dev: countNames(dev) }
}

const [train, dev, test] = [createSentences('Tara', 20), createSentences('Dov', 3), createSentences('Tess', 4)]
const PUBLISHED = { learned: { Tara: 20 }, dev: { Dov: 3 } }
const withSplit = (sentences: object[], split: string) => sentences.map((sentence) => ({ ...sentence, split }))

describe('a data set with splits', () => {
  const root = scratch({
    'files/train.conll': formatConll([...train, test[0], dev[0]]),
    'files/valid.conll': formatConll([...dev, test[1]]),
    'files/testset.conll': formatConll(test),
    'files/README.md': 'About this data set.',
    'directories/Train/a.conll': formatConll(train),
    'directories/val/a.conll': formatConll(dev),
    'directories/TestData/a.conll': formatConll(test),
    'fields.jsonl': jsonLines([
      ...withSplit([...train, test[0]], 'train'),
      ...withSplit(dev, 'validation'),
      ...withSplit(test, 'test'),
    ]),
    'silver.jsonl': jsonLines([...test, ...createSentences('Sil', 5)]),
  })

  it.each([
    [['files']],
    [['directories']],
    [['fields.jsonl']],
    [['files/README.md', 'files/testset.conll', 'files/train.conll', 'files/valid.conll']],
    [['directories/TestData/a.conll', 'directories/Train/a.conll', 'directories/val/a.conll']],
  ])('given as %j is learned from its train split and stopped on its dev split', async (paths) => {
    expect(await countData(root, { gold: paths })).toEqual(PUBLISHED)
    expect(await countData(root, { silver: paths })).toEqual(PUBLISHED)
  })

  it('reports what it held out and how many sentences overlapped', async () => {
    expect(await readData(root, { gold: ['files'] })).toMatchObject({
      excluded: 2,
      isDevGiven: true,
      isDevSilver: false,
      warnings: [expect.stringMatching(/testset\.conll \(test\).*valid\.conll \(dev\)/)],
    })
  })

  it.each(['files/train.conll', 'directories/Train'])('keeps the test split beside %s out of silver', async (gold) => {
    const { learned, dev } = await countData(root, { gold: [gold], silver: ['silver.jsonl'] })
    expect(Object.keys({ ...learned, ...dev }).sort()).toEqual(['Sil', 'Tara'])
  })

  it.each(['directories', 'fields.jsonl'])('given as --dev %s is scored on its dev split alone', async (path) => {
    expect(await countData(root, { silver: ['silver.jsonl'], dev: path })).toEqual({
      learned: { Sil: 5 },
      dev: { Dov: 3 },
    })
    expect(countNames(await collect(readDevSentences(join(root, path))))).toEqual({ Dov: 3 })
  })

  it.each(['files/testset.conll', 'files/valid.conll', 'directories/TestData', 'directories/val/a.conll'])(
    'is refused as training data by its held-out part %s',
    (path) =>
      expect(readData(root, { gold: [path] })).rejects.toThrow(/split of a data set, which is never trained on/),
  )

  it('without a dev split is never stopped on its test split, unless --dev names that', async () => {
    const root = scratch({ 'train.conll': formatConll(train), 'test.conll': formatConll(test) })
    expect(await countData(root, { gold: ['.'] })).toEqual({ learned: { Tara: 18 }, dev: { Tara: 2 } })
    await expect(readData(root, { gold: ['.'], dev: '.' })).rejects.toThrow(/test and train data but no dev split/)
    const { warnings } = await readData(root, { gold: ['train.conll'], dev: 'test.conll' })
    expect(warnings).toEqual([expect.stringContaining('--dev names a test split')])
  })

  it('is learned although its test split is unreadable, with a warning', async () => {
    const root = scratch({ 'train.conll': formatConll(train), 'test.conll': 'PK\x03\x04\0\0' })
    const { gold, warnings } = await readData(root, { gold: ['train.conll'] })
    expect([gold.length, warnings]).toEqual([18, [expect.stringMatching(/Not all of test\.conll.*zip archive/)]])
  })
})

describe('a fold of a cross-validation', () => {
  const folds = ['Ana', 'Bo', 'Cy'].map((name) => createSentences(name, 10))
  it.each(['SPLIT_N.conll', 'foldN.SPLIT', 'SPLIT-N/data.conll'])(
    'named %s holds out its own test alone',
    async (form) => {
      const getName = (split: string, index: number) => form.replace('SPLIT', split).replace('N', String(index))
      const files = folds.flatMap((fold, index) => [
        [getName('train', index), formatConll(folds.toSpliced(index, 1).flat())],
        [getName('test', index), formatConll(fold)],
      ])
      const root = scratch({
        ...Object.fromEntries(files),
        'silver.conll': formatConll(folds[0]),
        'a.conll': formatConll(dev),
      })
      const { learned } = await countData(root, {
        gold: [getName('train', 0)],
        silver: ['silver.conll'],
        dev: 'a.conll',
      })
      expect(learned).toEqual({ Bo: 10, Cy: 10 })
    },
  )

  it('is not a shard, which holds out every test shard', async () => {
    const root = scratch({
      'train-0-of-2.conll': formatConll([...train, ...test]),
      'train-1-of-2.conll': formatConll(train),
      'test-0-of-2.conll': formatConll(test.slice(0, 2)),
      'test-1-of-2.conll': formatConll(test.slice(2)),
    })
    expect((await readData(root, { gold: ['train-0-of-2.conll'] })).excluded).toBe(4)
  })
})

describe('a -DOCSTART-', () => {
  const formatDocument = (sentences: Sentence[]) => `-DOCSTART-\tO\n\n${formatConll(sentences)}`
  const countLearned = async (files: Record<string, string>) => {
    const root = scratch({ ...files, 'check.conll': formatDocument([...dev, train[0]]) })
    return (await countData(root, { gold: Object.keys(files), dev: 'check.conll' })).learned
  }

  it.each([20, 6000])('above a whole file of %i sentences marks no article', async (count) => {
    const sentences = createSentences('Tara', count).toReversed()
    expect(await countLearned({ 'project.conll': formatDocument(sentences) })).toEqual({ Tara: count - 1 })
  })

  it('marks an article if another follows, or if each document has its own file', async () => {
    expect(await countLearned({ 'a.conll': formatDocument(train) + formatDocument(test) })).toEqual({ Tess: 4 })
    expect(await countLearned({ 'a.conll': formatDocument(train), 'b.conll': formatDocument(test) })).toEqual({
      Tess: 4,
    })
  })
})

it('a train split is learned once although a file of all the splits lies beside it', async () => {
  const root = scratch({
    'train.conll': formatConll(train),
    'devel.conll': formatConll(dev),
    'test.conll': formatConll(test),
    'all.conll': formatConll([...train, ...dev, ...test]),
  })
  expect(await countData(root, { gold: ['.'] })).toEqual(PUBLISHED)
})

it("an --exclude sentence is not stopped on as part of the data's dev split", async () => {
  const root = scratch({
    'data/train.conll': formatConll(train),
    'data/dev.conll': formatConll([...dev, ...test]),
    'unseen.conll': formatConll(test),
  })
  expect(await countData(root, { gold: ['data'], exclude: ['unseen.conll'] })).toEqual(PUBLISHED)
})

it.each([
  ['test', { Tess: 4 }],
  ['all', { Tara: 20, Tess: 4 }],
] as const)('convert --split %s reads that of a directory', async (split, expected) => {
  const input = scratch({ 'train.conll': formatConll(train), 'testset.conll': formatConll(test) })
  const out = join(scratch(), 'out.jsonl')
  await convert({ inputs: [input], format: 'wfb', out, split })
  expect(countNames(await collect(readDevSentences(out)))).toEqual(expected)
})

describe('a file that is held out only by its name', () => {
  const root = scratch({
    'wiki-dev.conll': formatConll(train),
    'wiki-test.conll': formatConll(test),
    'my-train.conll': formatConll(train.slice(0, 10)),
    'other-dev.conll': formatConll(dev),
  })

  it('is learned from when nothing else is named, with a warning', async () => {
    const { gold, warnings } = await readData(root, { gold: ['wiki-dev.conll'], dev: 'other-dev.conll' })
    expect([gold.length, warnings]).toEqual([20, [expect.stringMatching(/name suggests.*wiki-dev\.conll/)]])
    expect((await countData(root, { gold: ['wiki-dev.conll'], dev: 'wiki-test.conll' })).learned).toEqual({ Tara: 20 })
  })

  it('stays held out if it is a test split named with a dev split', async () => {
    const paths = { gold: ['wiki-dev.conll', 'wiki-test.conll'] }
    expect(await countData(root, paths)).toEqual({ learned: { Tara: 18 }, dev: { Tara: 2 } })
  })

  it("does not exclude another data set's train split that was cut from it", async () => {
    expect((await readData(root, { gold: ['my-train.conll'] })).excluded).toBe(0)
  })
})

it('an empty --exclude file, as a failed export leaves, is refused', async () => {
  const root = scratch({ 'all.conll': formatConll(train), 'empty.txt': '' })
  await expect(readData(root, { gold: ['all.conll'], exclude: ['empty.txt'] })).rejects.toThrow(/no sentence here/)
})

describe("the rest of a held-out sentence's article", () => {
  const readLearned = async (silver: object[], heldOut: object[], source = 'silver') => {
    const root = scratch({ 'data.jsonl': jsonLines(silver), 'scored.jsonl': jsonLines(heldOut) })
    return (await countData(root, { [source]: ['data.jsonl'], dev: 'scored.jsonl' })).learned
  }
  const createArticles = (first: string, second: string) => [
    ...createSentences('Mira', 4, first),
    ...createSentences('Jon', 3, second),
  ]

  it.each([
    ['its title', 'Mira Toll', createSentence('Other', 0, 'Mira_Toll')],
    ['its title in NFD', 'José', createSentence('Other', 9, 'José'.normalize('NFD'))],
    ['a page id', '34896234', createSentence('Other', 0, '34896234')],
    ['its wording alone', 'Mira Toll', createSentence('Mira', 2)],
    ['its wording under another id', '0', createSentence('Mira', 2, 'q17')],
    ['a number that both files count alike', '0', createSentence('Other', 9, '0')],
  ])('is found by %s', async (_, fileid, heldOut) => {
    for (const source of ['silver', 'gold'])
      expect(await readLearned(createArticles(fileid, '1'), [heldOut], source)).toEqual({ Jon: 3 })
  })

  it.each(['0', 'doc_1', 'all.jsonl#1'])('is not an unrelated article with the id %s', async (id) => {
    const heldOut = [createSentence('Other', 0, id)]
    expect(await readLearned(createArticles(id, '7'), heldOut)).toEqual({ Mira: 4, Jon: 3 })
    const unpositioned = [{ ...createSentence('Other'), fileid: id }]
    expect(await readLearned(createArticles(id, '7'), unpositioned)).toEqual({ Mira: 4, Jon: 3 })
  })

  it('is not every article that has the same boilerplate or short sentence', async () => {
    const notice = (fileid?: string) => ({ ...createSentence('Copyright', 50), fileid })
    const short = { ...createSentence(''), tokens: ['See', 'also'] }
    const silver = [
      ...createArticles('Mira', 'Jon'),
      ...['Mira', 'Jon', 'Ada'].map(notice),
      { ...short, fileid: 'Jon' },
    ]
    expect(await readLearned(silver, [notice(), short])).toEqual({ Mira: 4, Jon: 3 })
    expect(await readLearned(silver, [notice('Mira')])).toEqual({ Jon: 3, See: 1 })
  })

  it('is not a brat document of the same name in another directory', async () => {
    const root = scratch({ ...createBratPair('a/report', 'Mira'), ...createBratPair('b/report', 'Jon') })
    expect((await countData(root, { gold: ['a'], dev: 'b' })).learned).toEqual({ Mira: 1 })
  })

  it('stays in a published train split, with a warning', async () => {
    const [first, ...rest] = createSentences('Mira', 4, 'Mira Toll')
    const root = scratch({ 'train.jsonl': jsonLines(rest), 'dev.jsonl': jsonLines([first]) })
    const { gold, warnings } = await readData(root, { gold: ['.'] })
    expect([gold.length, warnings.at(-1)]).toEqual([3, expect.stringContaining('as published, with 3 sentences')])
  })
})

describe('a build', () => {
  const root = scratch({
    ...ROAD_CORPUS,
    'rejected.jsonl': jsonLines([createRoadGold('Zork Vale and Riga')]),
    'oslo.jsonl': jsonLines([createRoadGold('Oslo')]),
    'titled.jsonl': jsonLines([createSentence('Other', 0, 'North')]),
    'other.jsonl': jsonLines(dev),
  })
  const build = (out: string, exclude: string[], from = root) =>
    buildSilver({
      corpus: [join(from, 'pages')],
      kb: [join(from, 'kb.csv')],
      exclude: exclude.map((file) => join(from, file)),
      out: join(from, out),
      threads: 1,
    })
  const readTowns = async (paths: Paths) => (await readData(root, paths)).silver.map(({ tokens }) => tokens[6])

  it('loses the article of a held-out sentence that HAnDS rejected', async () => {
    expect((await build('whole', [])).sentences.kept).toBe(4)
    expect(await readTowns({ silver: ['whole'], dev: 'rejected.jsonl' })).toEqual(['Lima', 'Rome'])
  })

  it('remembers the articles of the sentences that it excluded, unless those are learned as gold', async () => {
    for (const file of ['oslo.jsonl', 'titled.jsonl']) {
      await build(`without-${file}`, [file])
      const paths = { silver: [`without-${file}`], dev: 'other.jsonl' }
      expect(await readTowns(paths)).toEqual(['Lima', 'Rome'])
      expect(await readTowns({ ...paths, gold: [file] })).toContain('Bern')
    }
    expect(readFileSync(join(root, 'without-oslo.jsonl/articles.jsonl'), 'utf8')).not.toMatch(/oslo/i)
  })

  it.each(['NFC', 'NFD'])('excludes a sentence that is given in %s', async (form) => {
    const [french, korean] = [`Été ${describeRoad('Québec')}`, `한국어 문장 ${describeRoad('Lima')}`]
    const from = scratch({
      ...ROAD_CORPUS,
      'pages/North.md': `${french} ${describeRoad('Oslo')}\n\n${korean} ${describeRoad('Bern')}`,
      'held.txt': `${french}\n${korean}`.normalize(form),
    })
    expect((await build('out', ['held.txt'], from)).sentences.excluded).toBe(2)
  })
})

describe('the slice that a training stops on', () => {
  const createArticles = (count: number, size: number) =>
    Array.from({ length: count }, (_, index) => createSentences(`Name${index}`, size, String(index))).flat()

  it.each(['gold', 'silver'])('of %s is whole articles', async (source) => {
    const root = scratch({ 'data.jsonl': jsonLines(createArticles(20, 5)) })
    const { learned, dev } = await countData(root, { [source]: ['data.jsonl'] })
    expect([Object.keys(learned).length, Object.keys(dev).length]).toEqual([18, 2])
    expect(Object.keys(dev).filter((name) => name in learned)).toEqual([])
  })

  it('counts the rest of its articles as left out', async () => {
    const root = scratch({ 'a.jsonl': jsonLines(createArticles(10, 50)) })
    const { gold, dev, excluded } = await readData(root, { gold: ['.'] })
    expect([gold.length, dev.length, excluded]).toEqual([400, 60, 40])
  })

  it('is single sentences where one article would take too much', async () => {
    const { gold, dev } = await readData(scratch({ 'a.jsonl': jsonLines(createArticles(2, 25)) }), { gold: ['.'] })
    expect([gold.length, dev.length]).toEqual([45, 5])
  })
})
