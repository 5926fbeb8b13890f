// Each metric against an example worked by hand.
import { describe, expect, test } from 'vitest'
import { MentionBounds } from '@main/analysis/boxes'
import { conllCoverage } from '@main/analysis/conll-coverage'
import { ConsistencyTally } from '@main/analysis/consistency'
import { CoreferenceTally, scoreCosines } from '@main/analysis/coreference'
import { DoubtList } from '@main/analysis/doubts'
import { ErrorTally } from '@main/analysis/errors'
import { impliedHierarchy } from '@main/analysis/implied-hierarchy'
import { levelsOf } from '@main/analysis/levels'
import { matchSpans } from '@main/analysis/matching'
import { LevelTally, TypeTally } from '@main/analysis/type-scores'
import { loadHierarchy } from '@main/formats/hierarchy'
import { UNCALIBRATED } from '@shared/analysis/calibration'
import { casesOf } from '@shared/analysis/cases'
import { Hierarchy } from '@shared/hierarchy'
import { marked } from '../support/marked'

const near = (value: number) => expect.closeTo(value, 3)
const logs = (...probabilities: number[]) => Float32Array.from(probabilities, Math.log)
const hierarchy = Hierarchy.fromLabels(['/person/author', '/person/actor', '/place/city'])
const COARSE = 'person group organization location entity time object event place'.split(' ')
const ufet = Hierarchy.fromLabels([
  ...COARSE,
  'actor',
  'city',
  ...Array.from({ length: 119 }, (_, at) => `fine${at}`),
  'politician',
  'building',
])

describe('errors and scores', () => {
  const gold = marked(
    '[Ada /person/author] met [Bo /person/author] in [New York /place/city] or [Rome /place/city] today',
  )
  const predicted = marked(
    '[Ada /person/author] met [Bo /person/actor] in New [York /place/city] or Rome [today /place]',
  )
  const matches = matchSpans(gold, predicted)
  const errorsOf = (...sentences) => {
    const tally = new ErrorTally(hierarchy)
    sentences.forEach(([gold, predicted], sentence) =>
      tally.add({ sentence, tokens: gold.tokens }, matchSpans(gold, predicted)),
    )
    return tally.errors
  }

  test('one error of each kind is found, and leads to its sentence', () => {
    const errors = errorsOf([gold, predicted])
    const pair = { gold: '/person/author', predicted: '/person/actor' }
    expect(errors).toMatchObject({
      correct: 1,
      counts: { missed: 1, spurious: 1, boundary: 1, type: 1 },
      confusions: [{ ...pair, count: 1 }],
    })
    const kinds = (filter) => casesOf(errors, filter).map(({ kind }) => kind)
    expect(kinds({})).toEqual(['type', 'boundary', 'missed', 'spurious'])
    expect(kinds({ pair })).toEqual(['type'])
    expect(kinds({ label: '/place/city' })).toEqual(['boundary', 'missed'])
    expect(kinds({ label: '/person' })).toEqual([])
    expect(kinds({ label: '/place', kind: 'spurious' })).toEqual(['spurious'])
  })

  test('a split name pairs with its larger part, and unjudged tokens do not count', () => {
    const gold = { ...marked('[Rio de Janeiro /place] by night'), unknown: [{ start: 4, end: 5 }] }
    const { cases } = errorsOf([gold, marked('[Rio /place] [de Janeiro /place] by [night /place]')])
    expect(cases.map(({ kind, predicted }) => [kind, predicted.start])).toEqual([
      ['boundary', 1],
      ['spurious', 0],
    ])
  })

  test('large data is counted in full, and a late rare error still has a sentence', () => {
    const common = [marked('[Bo /person]'), marked('Bo')]
    const errors = errorsOf(...Array(4000).fill(common), [marked('[Rome /place]'), marked('Rome')])
    expect(errors.counts.missed).toBe(4001)
    expect(errors.cases).toHaveLength(3001)
    expect(casesOf(errors, { label: '/place' })).toMatchObject([{ sentence: 4000 }])
  })

  test('a mention with very many wrong labels is an error, but confuses no pair', () => {
    const many = Array.from({ length: 50 }, (_, at) => `/wrong${at}`)
    expect(errorsOf([marked('[Bo /person]'), marked(`[Bo ${many}]`)])).toMatchObject({
      counts: { type: 1 },
      confusions: [],
    })
  })

  test('by type', () => {
    const tally = new TypeTally()
    tally.add(matches)
    expect(
      tally.scores.map(({ label, gold, predicted, precision, recall, f1 }) => [
        label,
        gold,
        predicted,
        precision,
        recall,
        f1,
      ]),
    ).toEqual([
      ['/person', 2, 2, 100, 100, 100],
      ['/place', 2, 2, 0, 0, 0],
      ['/person/author', 2, 1, 100, 50, near(66.6667)],
      ['/place/city', 2, 1, 0, 0, 0],
      ['/person/actor', 0, 1, 0, 0, 0],
    ])
  })

  test('by level, each side is averaged over the mentions that have a label of the level', () => {
    const tally = new LevelTally({ name: 'fine', labels: ['a', 'b', 'c'] })
    for (const [gold, predicted] of [
      ['a b', 'a'],
      ['a', 'a b c'],
      ['b', 'x'],
      ['x', 'x'],
    ]) {
      const span = (labels: string) => ({ start: 0, end: 1, labels: labels.split(' ') })
      tally.add([{ gold: span(gold), predicted: span(predicted) }])
    }
    // Precision (1 + 1/3) / 2, recall (1/2 + 1 + 0) / 3.
    expect(tally.score).toEqual({
      name: 'fine',
      types: 3,
      mentions: 3,
      precision: near(66.6667),
      recall: 50,
      f1: near(57.1429),
      intervals: expect.any(Object),
      counts: { sentences: 4, gold: 3, predicted: 2 },
    })
  })

  test("levels are depths, or places in UFET's vocabulary", () => {
    const sizes = (types) => levelsOf(types).map(({ name, labels }) => `${name}: ${labels.length}`)
    expect(sizes(hierarchy)).toEqual(['level 1: 2', 'level 2: 3'])
    expect(sizes(ufet)).toEqual(['coarse: 9', 'fine: 121', 'ultra-fine: 2'])
    const graph = new Hierarchy(
      [['a'], ['b', 'a'], ['c', 'a', 'b']].map(([label, ...parents]) => ({ label, parents, definition: '' })),
    )
    expect(sizes(graph)).toEqual(['level 1: 1', 'level 2: 2'])
  })
})

test('doubts are the least probable gold labels that were not chosen', () => {
  const list = new DoubtList(['a', 'b', 'c'], { ...UNCALIBRATED, threshold: 0.5 })
  const add = (sentence, gold, logProbabilities) =>
    list.add(
      { sentence, tokens: ['x'] },
      { start: 0, end: 1, mention: { start: 0, end: 1, labels: [] }, gold, chosen: ['a'], logProbabilities },
    )
  add(0, [0], logs(0.3, 0.2, 0.1))
  add(1, [0, 1], logs(0.9, 0.4, 0.2))
  add(2, [1, 2], logs(0.8, 0.3, 0.01))
  expect(list.doubts).toMatchObject([
    { sentence: 2, label: 'c', probability: near(0.01), instead: { label: 'a', probability: near(0.8) } },
    { sentence: 1, label: 'b', probability: near(0.4), instead: { label: 'c', probability: near(0.2) } },
  ])
})

test('doubts past the limit are counted, and the least probable are kept', () => {
  const list = new DoubtList(['a', 'b'], { ...UNCALIBRATED, threshold: 0.5 })
  const mention = { start: 0, end: 1, labels: [] }
  for (let sentence = 0; sentence < 7000; sentence++) {
    const logProbabilities = logs(0.9, 1 / (sentence + 3))
    list.add({ sentence, tokens: ['x'] }, { ...mention, mention, gold: [1], chosen: ['a'], logProbabilities })
  }
  expect([list.count, list.doubts.length, list.doubts[0].sentence]).toEqual([7000, 3000, 6999])
})

describe('consistency', () => {
  const consistencyOf = (types, ...choices: string[]) => {
    const tally = new ConsistencyTally(types)
    for (const chosen of choices) tally.add([chosen.split(' ')])
    return tally.consistency
  }

  test("pools the hierarchy's pairs", () => {
    expect(
      consistencyOf(hierarchy, '/person /person/author /person/actor', '/person/actor', '/place/city', '/place'),
    ).toEqual({
      source: 'hierarchy',
      pairs: 3,
      predicted: 4,
      consistent: 2,
      share: 50,
      interval: expect.any(Object),
      supertypes: [
        { label: '/person', predicted: 3, consistent: 2, share: near(66.6667), interval: expect.any(Object) },
        { label: '/place', predicted: 1, consistent: 0, share: 0, interval: { low: 0, high: expect.closeTo(94.2, 0) } },
      ],
    })
  })

  test("uses the paper's pairs for UFET, and none for another flat list", () => {
    const consistency = consistencyOf(ufet, 'person actor politician', 'city place building', 'fine1')
    expect(consistency).toMatchObject({ source: 'ufet', pairs: 4, predicted: 4, share: 75 })
    expect(consistencyOf(Hierarchy.fromLabels(['person', 'actor']), 'actor')).toBeUndefined()
  })
})

describe('coreference', () => {
  test('accuracy at 0.5, and the area under the curve with a tie', () => {
    // Right: 0.9, 0.6, 0.5, 0.1. Of the nine comparisons 0.9 wins 3, 0.6 wins 2 and ties 1, and 0.4 wins 1.
    expect(scoreCosines([0.9, 0.6, 0.4], [0.6, 0.5, 0.1], ['a', 'b', 'c'])).toEqual({
      pairs: 6,
      accuracy: near(66.6667),
      interval: expect.any(Object),
      areaUnderCurve: near((100 * 6.5) / 9),
      meanCosine: { same: near(0.6333), different: near(0.4) },
    })
  })

  test('pairs are balanced, and both partners come from one article', () => {
    const tally = new CoreferenceTally(UNCALIBRATED)
    tally.add({ link: 'Elsewhere', article: 'other', logProbabilities: logs(0.5, 0.5) })
    tally.add({ link: 'Ada', article: 'own', logProbabilities: logs(0.6, 0.8) })
    tally.add({ link: 'Ada', article: 'own', logProbabilities: logs(0.3, 0.4) })
    expect(tally.coreference).toBeUndefined()
    tally.add({ link: 'Rome', article: 'own', logProbabilities: logs(0, 0.9) })
    tally.add({ link: 'Ada', article: 'own', logProbabilities: logs(0.7, 0) })
    expect(tally.coreference).toMatchObject({
      pairs: 2,
      accuracy: 100,
      meanCosine: { same: near(0.6), different: near(0) },
    })
  })
})

describe('boxes', () => {
  test('an effective box bounds the intersections with the mentions that chose the type', () => {
    const bounds = new MentionBounds()
    bounds.add({ chosen: ['a'], box: { low: [0.1, 0.4, 0.8], high: [0.3, 0.5, 0.9] } })
    bounds.add({ chosen: ['a', 'b'], box: { low: [0.4, 0.3, 0.7], high: [0.5, 0.45, 0.8] } })
    bounds.add({ chosen: ['b'], box: { low: [0, 0, 0], high: [1, 1, 1] } })
    const box = { low: [0.2, 0.2, 0.2], high: [0.6, 0.6, 0.6] }
    expect(bounds.within('a', box)).toEqual({
      label: 'a',
      box,
      mentions: 2,
      effective: { low: [0.2, 0.3, 0.6], high: [0.5, 0.5, 0.6] },
    })
    expect(bounds.within('c', box)).toEqual({ label: 'c', box, mentions: 0 })
  })

  test('the implied parent is the smallest larger box that holds a type', () => {
    const sides = { '/a': [0, 10], '/a/b': [0, 4], '/a/b/c': [1, 2], '/a/b/d': [5, 6], '/e': [9, 20], '/e/f': [7, 8] }
    const probabilities = Object.values(sides).map(([low, high]) =>
      Object.values(sides).map(([from, to]) => Math.max(Math.min(high, to) - Math.max(low, from), 0) / (high - low)),
    )
    const labels = Object.keys(sides)
    const { types, edges } = impliedHierarchy({ labels, probabilities }, Hierarchy.fromLabels(labels))
    expect(types.map(({ implied, verdict }) => [implied?.label, verdict])).toEqual([
      [undefined, 'same'],
      ['/a', 'same'],
      ['/a/b', 'same'],
      ['/a', 'ancestor'],
      [undefined, 'same'],
      ['/a', 'different'],
    ])
    expect(edges).toEqual({ declared: 4, contained: 2 })
  })

  test('a box that holds a small part of a type is its parent if none holds much more', () => {
    const labels = ['child', 'parent', 'other']
    const parentAt = (share: number) => {
      const probabilities = [
        [1, share, share / 3],
        [1e-9, 1, 1e-9],
        [1e-6, 1e-9, 1],
      ]
      return impliedHierarchy({ labels, probabilities }, Hierarchy.fromLabels(labels)).types[0].implied?.label
    }
    expect([parentAt(0.1), parentAt(0.001)]).toEqual(['parent', undefined])
  })
})

describe('CoNLL coverage', () => {
  test("a type takes its ancestor's class, unless its name is outside", () => {
    const labels = [
      '/PERSON/author',
      '/organization/music',
      '/product/software',
      '/transportation/road',
      '/people/ethnicity',
    ]
    expect(conllCoverage(Hierarchy.fromLabels(labels))).toEqual({
      counts: { PER: 2, LOC: 2, ORG: 2, MISC: 2, outside: 2 },
      covered: 80,
      outside: ['/people', '/product/software'],
    })
  })

  test('of the built-in types, all people are PER and diseases are outside', async () => {
    const { counts, outside } = conllCoverage(await loadHierarchy('figer'))
    expect(counts.PER).toBe(17)
    expect(outside).toEqual(expect.arrayContaining(['/disease', '/food', '/title']))
  })
})
