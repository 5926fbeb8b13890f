import { supportsHeadline, TOO_FEW, type Interval } from '@shared/metrics/interval'

/** A probability for reading, never rounded to certainty. */
export function percent(probability: number): string {
  if (probability > 0.995) return '>99%'
  if (probability < 0.001) return '<0.1%'
  return `${(100 * probability).toFixed(probability < 0.0995 ? 1 : 0)}%`
}

/** `figure`, unless the interval is too wide for a headline. */
export const formatHeadline = (figure: string, interval: Interval) => (supportsHeadline(interval) ? figure : TOO_FEW)

export const signed = (value: number) => `${value < 0 ? '−' : '+'}${Math.abs(value).toFixed(1)}`

export const MEASURES = [
  { key: 'detection', name: 'Spans' },
  { key: 'strict', name: 'Strict' },
  { key: 'macro', name: 'Loose macro' },
  { key: 'micro', name: 'Loose micro' },
] as const
