export const Z_95 = 1.959964

/** A 95% confidence interval, in percent. */
export interface Interval {
  low: number
  high: number
}

/** The Wilson 95% interval for a share of independent trials. Unlike the Wald interval, it holds near 0 and 100. */
export function shareInterval(hits: number, trials: number): Interval {
  const spread = Z_95 ** 2
  const middle = (hits + spread / 2) / (trials + spread)
  const half = (Z_95 / (trials + spread)) * Math.sqrt((hits * (trials - hits)) / trials + spread / 4)
  return { low: 100 * Math.max(0, middle - half), high: 100 * Math.min(1, middle + half) }
}

/** In percentage points. A score with a wider interval is never a headline. */
const MAX_HEADLINE_WIDTH = 25
/** The rule for a score that has no interval. */
export const MIN_HEADLINE_SENTENCES = 30

/** Shown in place of such a score. */
export const TOO_FEW = 'too few to tell'

export function supportsHeadline({ low, high }: Interval): boolean {
  return high - low <= MAX_HEADLINE_WIDTH
}

/** "82.1–90.4". Rounds outwards, so that the printed interval contains the computed one. */
export function formatInterval({ low, high }: Interval): string {
  const [from, to] = [Math.floor(10 * low) / 10, Math.ceil(10 * high) / 10].map((end) => end.toFixed(1))
  return low < 0 ? `${from} to ${to}`.replaceAll('-', '−') : `${from}–${to}`
}
