import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { GOLD_CARD } from '@main/formats/inputs'
import { bareName } from '@main/training/bare-name'
import { readTrainingData } from '@main/training/data'
import { EarlyStopping, noiseOf } from '@main/training/early-stopping'
import { drawPass, drawSilver, mixture } from '@main/training/mixture'
import { limitsOf, Schedule } from '@main/training/schedule'
import { sampleTypes, samplingChances } from '@main/training/type-sampling'
import { Syllabus } from '@main/training/syllabus'
import { Hierarchy } from '@shared/hierarchy'
import { seededRandom } from '@shared/random'
import { jsonLines, scratch } from '../support/scratch'
import { toySentences } from '../support/toy-data'

const fileOf = (sentences) => join(scratch({ 'data.jsonl': jsonLines(sentences) }), 'data.jsonl')
const read = (options) => readTrainingData({ out: '', ...options }, seededRandom(1))
const hierarchy = Hierarchy.fromLabels(['/a/b', '/c'])
const mixed = (silver, names = []) => mixture({ silver, names, gold: [], hierarchy })
const texts = (sentences) => sentences.map(({ tokens }) => tokens.join(' '))
const one = (name: string, label?: string) => ({
  tokens: ['see', name],
  mentions: label ? [{ start: 1, end: 2, labels: [label] }] : [],
})

afterEach(() => vi.useRealTimers())

test('dev and excluded sentences stay out of silver and gold, however they are tokenised or punctuated, and gold outranks silver', async () => {
  const [a, b, c, d, e] = toySentences(5)
  const retokenised = { tokens: ['-LRB-', b.tokens.join(''), '``'], mentions: [] }
  const data = await read({
    silver: [fileOf([a, b, c, d])],
    gold: [fileOf([a, c, e])],
    dev: fileOf([a]),
    exclude: [fileOf([retokenised])],
  })
  expect([data.silver, data.gold, data.dev].map(texts)).toEqual([[d], [c, e], [a]].map(texts))
  expect(data.excluded).toBe(3)
})

test('a sentence stays out wherever it stands in a record of several, and the rest of a document is learned', async () => {
  const [oslo, rome, lima] = ['Oslo', 'Rome', 'Lima'].map((town) => `${town} is far.`)
  const silver = [oslo, rome, lima].map((text) => ({ ...one('', '/a'), tokens: text.split(' ') }))
  const folder = scratch({
    'paragraph.txt': `${oslo} ${rome}`,
    'brat/a.txt': `${oslo} ${rome}`,
    'brat/a.ann': 'T1\tcity 0 4\tOslo',
    'gold.jsonl': jsonLines([{ text: `${oslo} Riga is near.`, label: [[13, 17, 'city']] }]),
    'table.txt': `1\t${oslo}`,
    'table.csv': `id;text\n1;${oslo}`,
  })
  const dev = fileOf([one('Bern', '/a')])
  const excluding = (name: string) =>
    read({ silver: [fileOf(silver)], gold: [join(folder, 'gold.jsonl')], dev, exclude: [join(folder, name)] })
  for (const name of ['paragraph.txt', 'brat']) {
    const data = await excluding(name)
    expect([texts(data.silver), texts(data.gold), data.excluded]).toEqual([[lima], ['Riga is near .'], 3])
  }
  expect((await excluding('table.csv')).excluded).toBe(2)
  await expect(excluding('table.txt')).rejects.toThrow('this is a table')
  const numbered = (name: string) => ({ ...one('', '/a'), tokens: ['1', '.', name, 'left'] })
  expect((await read({ gold: [fileOf([numbered('Ed')])], dev: fileOf([numbered('Flo')]) })).excluded).toBe(0)
  const two = { ...one('', '/a'), tokens: 'Ed left . Rome is far .'.split(' ') }
  expect(
    (await read({ gold: [fileOf([two, silver[2]])], dev, exclude: [join(folder, 'paragraph.txt')] })).excluded,
  ).toBe(1)
})

test("a gold export's test split stays out of training when only its dev split is named", async () => {
  const [a, b, c, d] = toySentences(4)
  const folder = scratch({
    'train.jsonl': jsonLines([a]),
    'dev.jsonl': jsonLines([b]),
    'test.jsonl': jsonLines([c]),
    [GOLD_CARD]: '{}',
  })
  const { silver } = await read({ silver: [fileOf([b, c, d])], dev: join(folder, 'dev.jsonl') })
  expect(texts(silver)).toEqual(texts([d]))
})

test('a held-out sentence is not trained on, even where it is repeated', async () => {
  const sentences = toySentences(100)
  const { silver, dev } = await read({ silver: [fileOf([...sentences, ...sentences])] })
  expect(dev.length).toBeGreaterThan(3)
  expect(texts(silver).filter((text) => texts(dev).includes(text))).toEqual([])
})

test('labels gain their ancestors', async () => {
  const { gold, hierarchy } = await read({ gold: [fileOf([one('x', '/a/b/c')])], dev: fileOf([one('y', '/a')]) })
  expect(gold[0].mentions[0].labels).toEqual(['/a', '/a/b', '/a/b/c'])
  expect(hierarchy.labels).toEqual(['/a', '/a/b', '/a/b/c'])
})

test('the task follows from what the data can teach', async () => {
  const changed = (change) => ({ gold: [fileOf(toySentences(9).map(change))] })
  const partial = changed((sentence) => ({ ...sentence, unknown: [{ start: 0, end: sentence.tokens.length }] }))
  const untyped = changed((sentence) => ({ ...sentence, mentions: [{ start: 0, end: 1, labels: [] }] }))
  expect([(await read(partial)).task, (await read(untyped)).task]).toEqual(['typing', 'detection'])
  await expect(read({ ...partial, task: 'both' })).rejects.toThrow(/task to typing/)
  await expect(read({ ...untyped, task: 'both' })).rejects.toThrow(/task to detection/)
})

test('data that cannot be trained on is refused with its cause', async () => {
  const gold = fileOf([one('x', '/wizard')])
  await expect(read({ gold: [gold], types: 'figer' })).rejects.toThrow(/not in figer: \/wizard/)
  await expect(read({ gold: [gold] })).rejects.toThrow(/at least two different sentences/)
  await expect(read({ gold: [gold], dev: gold })).rejects.toThrow(/also dev or test/)
  const untyped = { tokens: ['y'], mentions: [{ start: 0, end: 1, labels: [] }] }
  await expect(read({ silver: [fileOf([untyped])], gold: [gold], task: 'typing' })).rejects.toThrow(/typed mentions/)
  await expect(read({ gold: [fileOf([one('x')])] })).rejects.toThrow(/no mentions/)
})

test('common names and empty sentences are thinned, and rare types repeated', () => {
  const many = (count: number, make) => Array.from({ length: count }, (_, index) => make(index))
  const silver = [
    ...many(3000, () => one('France', '/country')),
    ...many(3000, (n) => one(`P${n}`, '/person')),
    ...many(9000, () => one('it')),
    one('Yak', '/animal'),
  ]
  const copies = mixed(silver).map(({ copies }) => copies)
  const [france, person, empty] = [copies[0], copies[3000], copies[6000]]
  expect(Math.max(france, empty)).toBeLessThan(person / 5)
  expect([person < 0.5, copies.at(-1)]).toEqual([true, 2])
})

test('a common name beside a rare one is left to the detector, but keeps its types where silver is held out', () => {
  const france = one('France', '/country')
  const both = {
    tokens: ['Yak', 'France'],
    mentions: [
      { start: 0, end: 1, labels: ['/animal'] },
      { start: 1, end: 2, labels: ['/country'] },
    ],
  }
  const silver = [both, ...Array(300).fill(france)]
  const labelsOf = ({ mentions }) => mentions.map(({ labels }) => labels)
  const [beside, alone] = mixed(silver)
  expect([labelsOf(beside.sentence), labelsOf(alone.sentence)]).toEqual([[['/animal'], []], [['/country']]])
  expect(drawSilver(silver, hierarchy, seededRandom(1))).toContain(both)
})

test("a build's names are read with its sentences, by a typer that knows language, and are never held out", async () => {
  const names = ['Yak', 'Gnu'].map((name) => bareName([name], ['/animal']))
  const build = scratch({
    'sentences.jsonl': jsonLines(toySentences(20)),
    'names.jsonl': jsonLines(names),
    'report.json': '{}',
  })
  for (const silver of [[build], [join(build, 'sentences.jsonl')]]) {
    const data = await read({ silver })
    expect([data.names, data.silver.length + data.dev.length]).toEqual([names, 20])
    expect(data.hierarchy.get('/animal')).toBeDefined()
  }
  for (const options of [{ encoder: 'lstm' }, { task: 'detection' }])
    expect((await read({ silver: [build], ...options })).names).toEqual([])
})

test('a training on silver and gold ends with six more passes over the gold, also when it is resumed', () => {
  const silver = Array.from({ length: 1000 }, (_, n) => one(`S${n}`, '/a'))
  const data = { silver, names: [], gold: toySentences(10), hierarchy } as any
  const course = { batches: (sentences) => sentences.map((sentence) => [sentence]) } as any
  const taught = (syllabus: Syllabus<unknown>, until: number) => {
    const rows = []
    while (syllabus.passes < until) rows.push(...syllabus.next(syllabus.passes).rows)
    return rows
  }
  const goldIn = (rows) => rows.filter((row) => data.gold.includes(row)).length
  const syllabus = new Syllabus(course, data, 1)
  const [early, late] = [taught(syllabus, 0.7), taught(syllabus, 0.85)]
  const resumed = new Syllabus(course, data, 1, structuredClone(syllabus.position))
  const last = taught(syllabus, 1)
  expect(taught(resumed, 1)).toEqual(last)
  expect(goldIn(early)).toBeLessThanOrEqual(10)
  expect(goldIn([...early, ...late, ...last])).toBe(70)
})

test('a mention or a name with types on two branches is drawn a quarter as often, but a pass is never empty', () => {
  const named = (name: string, ...labels: string[]) => bareName([name], labels)
  const [clear, doubtful] = [named('X', '/a', '/a/b'), named('Y', '/a', '/a/b', '/c')]
  const [x, y] = mixed([clear], [clear, doubtful]).slice(1)
  expect(y.copies / x.copies).toBeCloseTo(0.25)
  const [seen, lessSeen] = mixed([named('X', '/a', '/a/b'), doubtful, named('Z', '/c')])
  expect(lessSeen.copies / seen.copies).toBeCloseTo(0.25)
  expect(mixed([doubtful])[0].copies).toBe(1)
})

test('a pass has the size that its weights add up to, whatever the seed', () => {
  const weighted = toySentences(8).map((sentence) => ({ sentence, copies: 0.25 }))
  for (let seed = 0; seed < 50; seed++) expect(drawPass(weighted, seededRandom(seed))).toHaveLength(2)
})

test("sampling always scores the batch's types and common ones, and its weights make up for the rest", () => {
  const chances = samplingChances(Array.from({ length: 10_000 }, (_, type) => (type < 100 ? 50 : Number(type < 2000))))
  const random = seededRandom(1)
  const draws = Array.from({ length: 50 }, () => sampleTypes([7, 9000, 7], chances, random))
  for (const weights of draws) {
    expect([7, 99, 9000].map((type) => weights.get(type))).toEqual([1, 1, 1])
    expect(weights.size).toBeLessThan(1000)
  }
  const total = draws.flatMap((weights) => [...weights.values()]).reduce((sum, weight) => sum + weight)
  expect(total / 50 / 10_000).toBeCloseTo(1, 1)
  expect(samplingChances([0, 5])).toEqual([1, 1])
})

test('minutes end a training in time to finish, and epochs ignore the clock', () => {
  vi.useFakeTimers({ toFake: ['performance'] })
  const [timed, counted] = [{ minutes: 1 }, { epochs: 4 }].map(
    (length) => new Schedule(limitsOf(length, 100, true), performance.now()),
  )
  timed.reserve = 10_000
  vi.advanceTimersByTime(25_000)
  timed.advance(1)
  expect([timed.progress, timed.secondsLeft]).toEqual([0.5, 35])
  vi.advanceTimersByTime(25_000)
  for (const schedule of [timed, counted]) schedule.advance(1)
  expect([timed.progress, counted.progress]).toEqual([1, 0.25])
})

test('a handful of sentences gets as many steps as the type boxes need to move', () => {
  for (const length of [{}, { minutes: 10 }]) {
    const schedule = new Schedule(limitsOf(length, 1, false), performance.now())
    schedule.advance(125)
    expect(schedule.progress).toBe(0.5)
  }
})

test('spare time goes to further passes over silver, and only to as many over gold alone as help', () => {
  const passes = (steps: number, hasSilver: boolean) => limitsOf({ minutes: 60 }, steps, hasSilver).passes
  expect([passes(500, true), passes(500, false), passes(100, false), passes(10, false)]).toEqual([40, 8, 12, 40])
})

const stoppingOn = (mentions: number) => new EarlyStopping(noiseOf(Array(mentions).fill(one('x', '/a'))))

test('early stopping keeps the best weights and gives up when they stay the best', () => {
  const stopping = stoppingOn(10_000)
  const stopped = [50, 70, 60, 65, 68, 60, 60].map((microF1, pass) => {
    stopping.record({ microF1 } as any, pass, pass)
    return stopping.exhausted
  })
  expect(stopping.best.kept).toBe(1)
  expect(stopped.indexOf(true)).toBe(6)
})

test('held-out silver does not overrule the gold that a training ends on', async () => {
  const data = await read({ silver: [fileOf(toySentences(100))], gold: [fileOf(toySentences(10, 2))] })
  expect([data.isDevSilver, (await read({ gold: [fileOf(toySentences(10))] })).isDevSilver]).toEqual([true, false])
  const stopping = Object.assign(new EarlyStopping(Infinity), JSON.parse(JSON.stringify(new EarlyStopping(Infinity))))
  ;[90, 20].forEach((microF1, pass) => stopping.record({ microF1 } as any, pass, pass))
  expect(stopping.best.kept).toBe(1)
})

test('later weights win where the dev sentences are too few to tell them from the peak', () => {
  const stopping = stoppingOn(100)
  ;[70, 66, 62, 58].forEach((microF1, pass) => stopping.record({ microF1 } as any, pass, pass))
  expect(stopping.best.kept).toBe(2)
})
