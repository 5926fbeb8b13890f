import { describe, expect, it } from 'vitest'
import { score, type Measure } from '@shared/metrics'
import type { Sentence } from '@shared/sentence'

const sentence = (...mentions: [number, number, ...string[]][]): Sentence => ({
  tokens: [...'abcdefghij'],
  mentions: mentions.map(([start, end, ...labels]) => ({ start, end, labels })),
})

function expectMeasure(actual: Measure, precision: number, recall: number) {
  expect(actual.precision).toBeCloseTo(100 * precision)
  expect(actual.recall).toBeCloseTo(100 * recall)
  expect(actual.f1).toBeCloseTo((200 * precision * recall) / (precision + recall))
}

describe('score', () => {
  it('gives the figures of a worked example', () => {
    // One span exactly right, one with a type missing, one with a wrong type, one cut short and one invented.
    const gold = [
      sentence([0, 2, 'person', 'artist'], [3, 4, 'place', 'city']),
      sentence([0, 1, 'food'], [2, 5, 'law']),
    ]
    const predicted = [
      sentence([0, 2, 'artist', 'person'], [3, 4, 'place']),
      sentence([0, 1, 'food', 'animal', 'drug'], [2, 4, 'law'], [7, 8, 'toy']),
    ]
    const { detection, strict, macro, micro } = score(gold, predicted)
    expectMeasure(detection, 3 / 5, 3 / 4)
    expectMeasure(strict, 1 / 5, 1 / 4)
    expectMeasure(macro, (1 + 1 + 1 / 3) / 5, (1 + 1 / 2 + 1) / 4)
    expectMeasure(micro, 4 / 8, 4 / 6)
  })

  it('makes strict equal accuracy when the spans are given', () => {
    const { strict } = score([sentence([0, 1, 'a'], [1, 2, 'b'])], [sentence([0, 1, 'a'], [1, 2, 'c'])])
    expect(strict).toMatchObject({ precision: 50, recall: 50, f1: 50 })
  })

  it('never matches spans of different sentences', () => {
    expect(score([sentence([0, 1, 'a']), sentence()], [sentence(), sentence([0, 1, 'a'])]).detection.f1).toBe(0)
  })

  it('counts a repeated span or label once', () => {
    const { detection, micro } = score([sentence([0, 1, 'a', 'b'])], [sentence([0, 1, 'a', 'a'], [0, 1, 'b'])])
    expect([detection.f1, micro.f1]).toEqual([100, 100])
  })

  it('gives an untyped prediction credit for detection only', () => {
    const { detection, strict, macro } = score([sentence([0, 1, 'a'])], [sentence([0, 1], [4, 5])])
    expect([detection.precision, strict.f1, macro.f1]).toEqual([50, 0, 0])
  })

  it('leaves out predictions on unjudged tokens, but not a wrong boundary', () => {
    const gold = { ...sentence([0, 2, 'a']), unknown: [{ start: 2, end: 10 }] }
    expect(score([gold], [sentence([0, 2, 'a'], [5, 6, 'b'])]).micro.precision).toBe(100)
    expect(score([gold], [sentence([0, 2, 'a'], [1, 3, 'a'])]).detection.precision).toBe(50)
  })

  it('scores nothing as zero, and refuses lists of different lengths', () => {
    expect(score([sentence()], [sentence()]).macro).toMatchObject({ precision: 0, recall: 0, f1: 0 })
    expect(() => score([sentence()], [])).toThrow(RangeError)
  })
})
