// Which types a batch is scored on, where there are too many to score them all.
import type { Random } from '@shared/random'

/** Beside the batch's own, on average. */
const SAMPLED = 800
/** The count that a type is given if the data never uses it. */
const UNSEEN = 0.05

/** Each type's chance of being sampled, in proportion to how often the data uses it as far as certainty allows. */
export function samplingChances(counts: readonly number[]): number[] {
  const chancesAt = (rate: number) => counts.map((count) => Math.min(1, rate * (count + UNSEEN)))
  if (counts.length <= SAMPLED) return chancesAt(Infinity)
  let rate = 1e-9
  while (chancesAt(rate).reduce((sum, chance) => sum + chance) < SAMPLED) rate *= 1.1
  return chancesAt(rate)
}

/**
 * The present types and a sample of the others, each with the weight of its absences. A sampled type also stands for
 * the batches that skip it. Otherwise rare types would seem likelier than they are, and crowd out the common ones.
 */
export function sampleTypes(present: number[], chances: readonly number[], random: Random): Map<number, number> {
  const weights = new Map(present.map((type) => [type, 1]))
  chances.forEach((chance, type) => {
    if (!weights.has(type) && (chance === 1 || random() < chance)) weights.set(type, 1 / chance)
  })
  return weights
}
