const numbers = new Map<string, number>()

/**
 * A small number that stands for a label as long as the process lives. The queue visits every offer in the pool at
 * each request, and among thousands of types an array is several times quicker to look in than a map.
 */
export function typeNumber(label: string): number {
  return numbers.get(label) ?? numbers.set(label, numbers.size).size - 1
}

/** An array with room for every label that has a number so far. */
export function byTypeNumber<Value>(initial: Value): Value[] {
  return new Array<Value>(numbers.size).fill(initial)
}
