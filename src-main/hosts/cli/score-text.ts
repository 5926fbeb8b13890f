// Scores as the command line prints them: each beside its 95% interval.
import type { Measure } from '@shared/metrics'
import { formatInterval, supportsHeadline, type Interval } from '@shared/metrics/interval'

export const MEASURE_HEADS = ['precision', 'recall', 'F1']
export const INTERVAL_HEADS = ['precision 95%', 'recall 95%', 'F1 95%']

/** The cells under `MEASURE_HEADS` and then `INTERVAL_HEADS`. */
export function formatMeasureCells({ precision, recall, f1, intervals }: Measure, digits = 1): string[] {
  return [
    ...[precision, recall, f1].map((value) => value.toFixed(digits)),
    ...[intervals.precision, intervals.recall, intervals.f1].map(formatInterval),
  ]
}

export function formatScoreWithInterval(value: number, interval: Interval): string {
  return `${value.toFixed(1)} (${formatInterval(interval)})`
}

/** The line under a table of scores, if the data is too little for any of them. */
export function warnOfWideIntervals(measures: readonly Measure[]): string[] {
  return measures.every(({ intervals }) => supportsHeadline(intervals.f1))
    ? []
    : ['There are too few sentences to report an F1 without its interval.']
}
