import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { compareVersions, compromises } from '@shared/adjudication'
import { AgreementCount } from '@shared/agreement'
import { crosses, sameMentions, sameSpan, type GoldMention } from '@shared/annotation'
import { marked } from '../support/marked'

const versions = (texts: Record<string, string>) =>
  new Map(Object.entries(texts).map(([name, text]) => [name, marked(text)]))

function measureAgreement(sentences) {
  const count = new AgreementCount()
  for (const sentence of sentences) count.add(sentence)
  return count.figures()
}

describe('agreement', () => {
  test('a worked example', () => {
    const { overall } = measureAgreement([
      versions({
        a: '[Ada /person/author] left [New York /location/city] for [Rome /location/city]',
        b: '[Ada /person/actor] left New [York /location/city] for [Rome /location/city]',
      }),
      versions({
        a: '[Bo /person/author] likes [tea /food] and [Oslo /location/city]',
        b: '[Bo /person/author] likes tea and [Oslo /location/city]',
      }),
      versions({ a: '[Cy /person] was seen by nobody else' }),
    ])
    // a has 6 spans, b has 5, and 4 are shared: F1 = 2·4 / (6 + 5). Three of the four have the same types, and the
    // other shares one of three. By chance, (2 authors · 1 + 2 cities · 2) / 4² = 3/8 would agree.
    expect(overall).toMatchObject({ sentences: 2, sharedSpans: 4, unsharedSpans: 3, typeDisputes: 1 })
    expect(overall!.boundaryF1).toBeCloseTo(800 / 11)
    expect(overall!.typeAgreement).toBe(75)
    expect(overall!.typeOverlap).toBeCloseTo((100 * (3 + 1 / 3)) / 4)
    expect(overall!.typeKappa).toBeCloseTo((3 / 4 - 3 / 8) / (1 - 3 / 8))
  })

  test('wrong types do not lower the boundary figure, nor wrong boundaries the type figure', () => {
    const types = measureAgreement([versions({ a: '[x /a] y', b: '[x /b] y' })]).overall
    expect(types).toMatchObject({ boundaryF1: 100, typeAgreement: 0 })
    const boundaries = measureAgreement([versions({ a: '[x /a] [y /a] z', b: '[x /a] [y z /a]' })]).overall
    expect(boundaries).toMatchObject({ boundaryF1: 50, typeAgreement: 100 })
  })

  test('has no figure where there is nothing to measure', () => {
    expect(measureAgreement([versions({ a: '[x /a]' })])).toEqual({ overall: null, pairs: [] })
    const empty = measureAgreement([versions({ a: 'x', b: 'x' })]).overall
    expect(empty).toMatchObject({ sentences: 1, boundaryF1: null, typeAgreement: null, typeKappa: null })
  })

  test('reports each pair, and pools their counts', () => {
    const { overall, pairs } = measureAgreement([versions({ c: 'x [y /a]', a: '[x /a] [y /a]', b: '[x /a] [y /a]' })])
    expect(pairs.map((pair) => [pair.annotators.join(''), Math.round(pair.boundaryF1!)])).toEqual([
      ['ab', 100],
      ['ac', 67],
      ['bc', 67],
    ])
    expect(overall).toMatchObject({ sentences: 1, boundaryF1: 80 })
  })

  test('leaves out a span on words that the other did not judge', () => {
    const partial = { ...marked('[x /a] y'), unknown: [{ start: 1, end: 2 }] }
    const both = new Map([...versions({ a: '[x /a] [y /a]' }), ['b', partial]])
    expect(measureAgreement([both]).overall).toMatchObject({ boundaryF1: 100 })
  })

  test('counts the spans that both only accepted', () => {
    const mention: GoldMention = { start: 0, end: 1, labels: ['/a'], accepted: 'model' }
    const pair = (other: GoldMention) =>
      new Map(Object.entries({ a: { mentions: [mention] }, b: { mentions: [other] } }))
    const { overall } = measureAgreement([pair(mention), pair({ ...mention, retyped: true })])
    expect(overall).toMatchObject({ sharedSpans: 2, bothAccepted: 1 })
  })
})

describe('adjudication', () => {
  const { agreed, disputes } = compareVersions(
    versions({
      a: '[Bank of [England /location] /organization,/building] hired [Ada /person/author] in [New York /location]',
      b: '[Bank of England /building,/organization] hired [Ada /person/actor] in New [York /location]',
      c: '[Bank of England /building,/organization] hired [Ada /person/actor] in [New /location] York',
    }),
  )

  test('merges a stack of types that all gave, whatever is disputed inside its span', () => {
    expect(agreed).toEqual([{ start: 0, end: 3, labels: ['/building', '/organization'] }])
  })

  test('asks one question for each difference, with the majority first', () => {
    const asked = disputes.map(({ kind, start, end, readings }) => [
      kind,
      start,
      end,
      readings.map((r) => r.annotators),
    ])
    expect(asked).toEqual([
      ['boundary', 2, 3, [['b', 'c'], ['a']]],
      ['types', 4, 5, [['b', 'c'], ['a']]],
      ['boundary', 6, 8, [['a'], ['b'], ['c']]],
    ])
  })

  test('offers the union and the intersection of disputed types', () => {
    const { union, intersection } = compromises(disputes[1]!)
    expect([union?.labels, intersection?.labels]).toEqual([['/person', '/person/actor', '/person/author'], ['/person']])
  })

  test('keeps a link or a note that only one gave', () => {
    const both = versions({ a: '[x /a]', b: '[x /a]' })
    Object.assign(both.get('b')!.mentions[0]!, { link: 'X', note: 'sure' })
    expect(compareVersions(both).agreed).toEqual([{ start: 0, end: 1, labels: ['/a'], link: 'X', note: 'sure' }])
  })

  test("following one annotator throughout gives that annotator's version, and no mix of choices crosses", async () => {
    const mention = fc
      .tuple(fc.nat(5), fc.integer({ min: 1, max: 3 }), fc.constantFrom('/a', '/b'))
      .map(([start, length, label]) => ({ start, end: start + length, labels: [label] }))
    const clash = (a: GoldMention, b: GoldMention) => sameSpan(a, b) || crosses(a, b)
    const version = fc.uniqueArray(mention, { maxLength: 5, comparator: clash })
    await fc.assert(
      fc.property(fc.array(version, { minLength: 2, maxLength: 3 }), fc.nat(), (lists, seed) => {
        const found = compareVersions(new Map(lists.map((mentions, index) => [String(index), { mentions }])))
        for (const [index, own] of lists.entries()) {
          const chosen = found.disputes.map(({ readings }) => readings.find((r) => r.annotators.includes(`${index}`))!)
          expect(sameMentions([...found.agreed, ...chosen.flatMap((reading) => reading.mentions)], own)).toBe(true)
        }
        const picks = found.disputes.flatMap(({ readings }, at) => readings[(seed >> at) % readings.length]!.mentions)
        const mixed = [...found.agreed, ...picks]
        expect(mixed.filter((a) => mixed.some((b) => a !== b && clash(a, b)))).toEqual([])
      }),
    )
  })
})

test('intervals narrow with more sentences, but not with more annotators who repeat each other', () => {
  const getInterval = (sentenceCount: number, names: string[]) => {
    const sentence = versions(Object.fromEntries(names.map((name) => [name, '[x /a]'])))
    return measureAgreement(Array(sentenceCount).fill(sentence)).overall!.intervals.typeAgreement!
  }
  expect(getInterval(3, ['a', 'b']).low).toBeLessThan(50)
  expect(getInterval(300, ['a', 'b']).low).toBeGreaterThan(97)
  expect(getInterval(3, ['a', 'b', 'c']).low).toBeCloseTo(getInterval(3, ['a', 'b']).low)
  expect(measureAgreement([versions({ a: 'x', b: 'x' })]).overall!.intervals).toEqual({})
})
