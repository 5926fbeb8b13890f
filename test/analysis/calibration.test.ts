import { expect, test } from 'vitest'
import { calibrate, DecisionTally, fitCalibration, uncalibrate, UNCALIBRATED } from '@shared/analysis/calibration'

const near = (value: number) => expect.closeTo(value, 2)

/** `total` decisions at one raw probability, of which gold bears out `positives`. */
function decisions(probability: number, positives: number, total: number) {
  return { logProbabilities: new Float32Array(total).fill(Math.log(probability)), gold: [...Array(positives).keys()] }
}

test('a scale raises the odds to a power, and a shift multiplies them', () => {
  // Odds of 9 become 9^0.5 × 2 = 6.
  const calibration = { ceiling: 1, scale: 0.5, shift: Math.log(2) }
  expect(calibrate(Math.log(0.9), calibration)).toBeCloseTo(6 / 7, 10)
  expect(uncalibrate(6 / 7, calibration)).toBeCloseTo(Math.log(0.9), 10)
  expect([calibrate(0, UNCALIBRATED), calibrate(-Infinity, UNCALIBRATED)]).toEqual([near(1), near(0)])
})

test('the fit recovers the scale and shift behind the labels', () => {
  // Raw odds of 9 and 1/9 come true at 6 and 2/3.
  const fit = fitCalibration([decisions(0.9, 60_000, 70_000), decisions(0.1, 20_000, 50_000)])
  expect(fit).toEqual({ ceiling: 1, scale: near(0.5), shift: near(Math.log(2)) })
})

test('certainties that fail now and then get a ceiling, and leave the other probabilities as they are', () => {
  const fit = fitCalibration([decisions(1, 8000, 10_000), decisions(0.5, 4000, 10_000), decisions(0.2, 1600, 10_000)])
  expect(fit).toEqual({ ceiling: 0.8, scale: near(1), shift: near(0) })
  expect([calibrate(0, fit), uncalibrate(0.4, fit)]).toEqual([near(0.8), near(Math.log(0.5))])
})

test('the total error sums the ten bins without weights', () => {
  const tally = new DecisionTally()
  for (const some of [decisions(0.05, 0, 100), decisions(0.62, 1, 3), decisions(0.68, 0, 1), decisions(1, 1, 2)])
    tally.add(some)
  const { bins, totalError } = tally.reliability(UNCALIBRATED)
  expect(bins.map((bin) => bin.decisions)).toEqual([100, 0, 0, 0, 0, 0, 4, 0, 0, 2])
  expect(bins[6]).toEqual({ from: 0.6, to: 0.7, decisions: 4, confidence: near(0.635), positiveRate: 0.25 })
  expect(totalError).toBeCloseTo(0.05 + 0.385 + 0.5, 5)
})

test('separable, inverted or empty data gives a finite fit that keeps the order', () => {
  const separable = [decisions(1, 5, 5), decisions(0, 0, 5)]
  const inverted = [decisions(0.9, 0, 500), decisions(0.1, 500, 500)]
  for (const examples of [separable, inverted, []]) {
    const { scale, shift } = fitCalibration(examples)
    expect(scale).toBeGreaterThan(0)
    expect(Number.isFinite(scale + shift)).toBe(true)
  }
})
