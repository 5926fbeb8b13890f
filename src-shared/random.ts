/** Uniform numbers in [0, 1), like `Math.random`. */
export type Random = () => number

/** A Weyl sequence through an integer hash: the same numbers for a seed on every machine. */
export function seededRandom(seed: number): Random {
  let state = scramble(seed)
  return () => scramble((state = (state + 0x9e3779b9) | 0)) / 2 ** 32
}

function scramble(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b)
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35)
  return (value ^ (value >>> 16)) >>> 0
}

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const result = [...items]
  for (let last = result.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1))
    ;[result[last], result[other]] = [result[other]!, result[last]!]
  }
  return result
}
