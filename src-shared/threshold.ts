/** How sure a model must be of a type to choose it. */
export interface Threshold {
  threshold: number
  /** The threshold is a share of the likeliest type's probability. That suits mentions that have many types each. */
  relative?: boolean
}

/** However unsure the likeliest type is, a relative threshold chooses no other under this. */
export const LEAST_CHOSEN = 0.02

/** The probability above which a mention's types are chosen. */
export function barFor({ threshold, relative }: Threshold, likeliest: number): number {
  return relative ? Math.max(threshold * likeliest, Math.min(threshold, LEAST_CHOSEN)) : threshold
}
