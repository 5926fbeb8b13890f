import { describe, expect, test } from 'vitest'
import { formatInterval, supportsHeadline } from '@shared/metrics/interval'
import { F1DifferenceTally, MeasureTally, type Counts } from '@shared/metrics/measure'
import { seededRandom, type Random } from '@shared/random'

const TRIAL_COUNT = 1000

function computeMeasure(sentences: Counts[]) {
  const tally = new MeasureTally()
  for (const counts of sentences) tally.add(counts)
  return tally.measure
}

interface Population {
  /** The probability that a gold mention is found. */
  recall: number
  /** The probability that all mentions of a sentence share one outcome. */
  correlation: number
  maxMentions: number
}

/** Most sentences have few mentions and some have many. Half of the misses also give a spurious span. */
function drawSentence({ recall, correlation, maxMentions }: Population, random: Random): Counts {
  const gold = Math.floor(random() ** 2 * (maxMentions + 1))
  const [isShared, sharedOutcome] = [random() < correlation, random() < recall]
  let [hits, spurious] = [0, 0]
  for (let index = 0; index < gold; index++) {
    if (isShared ? sharedOutcome : random() < recall) hits++
    else if (random() < 0.5) spurious++
  }
  return [hits, hits + spurious, hits, gold]
}

function getTrueScores({ recall }: Population) {
  const precision = recall / (recall + (1 - recall) / 2)
  return { precision: 100 * precision, recall: 100 * recall, f1: (200 * precision * recall) / (precision + recall) }
}

const POPULATIONS = [0.2, 0.6, 0.9, 0.98].flatMap((recall) =>
  [0, 1].flatMap((correlation) => [3, 15].map((maxMentions) => ({ recall, correlation, maxMentions }))),
)

describe.each([3, 10, 40, 150])('on %i sentences', (sentenceCount) => {
  test('a 95% interval covers the true score, and is no wider than that needs', () => {
    const random = seededRandom(sentenceCount)
    const coverages = POPULATIONS.flatMap((population) => {
      const measures = Array.from({ length: TRIAL_COUNT }, () =>
        computeMeasure(Array.from({ length: sentenceCount }, () => drawSentence(population, random))),
      )
      return Object.entries(getTrueScores(population)).map(([name, expected]) => {
        const covering = measures.filter(
          ({
            intervals: {
              [name]: { low, high },
            },
          }) => low <= expected && expected <= high,
        )
        return covering.length / TRIAL_COUNT
      })
    })
    // The standard error of a simulated coverage is 0.007.
    expect(Math.min(...coverages)).toBeGreaterThan(0.925)
    if (sentenceCount >= 40) expect(Math.min(...coverages)).toBeLessThan(0.97)
  })

  test('the interval of a difference covers the true difference of two correlated models', () => {
    const random = seededRandom(sentenceCount)
    for (const lossRate of [0, 0.05, 0.5]) {
      // The second model makes the first one's predictions, but none on some sentences.
      const population = { recall: 0.8, correlation: 0.5, maxMentions: 6 }
      const { precision, recall, f1 } = getTrueScores(population)
      const lowerRecall = recall * (1 - lossRate)
      const expected = (2 * precision * lowerRecall) / (precision + lowerRecall) - f1
      let coveredCount = 0
      for (let trial = 0; trial < TRIAL_COUNT; trial++) {
        const tally = new F1DifferenceTally()
        for (let index = 0; index < sentenceCount; index++) {
          const counts = drawSentence(population, random)
          tally.add(counts, random() < lossRate ? [0, 0, 0, counts[3]] : counts)
        }
        const { low, high } = tally.interval
        if (low <= expected && expected <= high) coveredCount++
      }
      expect(coveredCount / TRIAL_COUNT).toBeGreaterThan(0.925)
    }
  })
})

test('a perfect score on three sentences has a wide interval, however many mentions they hold', () => {
  for (const mentionCount of [1, 50]) {
    const { f1, intervals } = computeMeasure(Array(3).fill(Array(4).fill(mentionCount)))
    expect([f1, formatInterval(intervals.f1), supportsHeadline(intervals.f1)]).toEqual([100, '32.2–100.0', false])
  }
})

test('with one mention a sentence, it is the Agresti–Coull interval with the t quantile', () => {
  const { intervals } = computeMeasure([...Array(90).fill([1, 1, 1, 1]), ...Array(10).fill([0, 1, 0, 1])])
  const adjusted = (90 + 1.96 ** 2 / 2) / (100 + 1.96 ** 2)
  const margin = 1.983 * Math.sqrt((adjusted * (1 - adjusted)) / (100 + 1.96 ** 2))
  expect(intervals.f1).toEqual({
    low: expect.closeTo(100 * (adjusted - margin), 2),
    high: expect.closeTo(100 * (adjusted + margin), 2),
  })
  expect(supportsHeadline(intervals.f1)).toBe(true)
})

test('without predictions, precision may be anything and recall is low', () => {
  const { precision, recall } = computeMeasure(Array(100).fill([0, 0, 0, 1])).intervals
  expect([formatInterval(precision), formatInterval(recall)]).toEqual(['0.0–100.0', '0.0–4.5'])
})

test('a clear difference excludes 0, and prints its sign', () => {
  const tally = new F1DifferenceTally()
  for (let index = 0; index < 200; index++) tally.add([1, 1, 1, 1], index % 4 ? [1, 1, 1, 1] : [0, 1, 0, 1])
  expect(formatInterval(tally.interval)).toMatch(/^−3\d\.\d to −1\d\.\d$/)
})
