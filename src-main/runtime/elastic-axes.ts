// TensorFlow.js knows only fixed shapes. So an axis that varies between runs is traced with a large prime as its
// length, and wherever a multiple of that prime turns up in a shape, the graph reads the real length from an input.
import type { Dimension, OnnxGraph } from './onnx-graph'

export class ElasticAxes {
  private readonly axes = new Map<string, { prime: number; length: string }>()

  /** Primes are taken from `firstPrime` upward. None may divide a `fixed` length, which would then seem to vary. */
  constructor(
    private readonly graph: OnnxGraph,
    private readonly fixed: number[],
    private readonly firstPrime: number,
  ) {}

  /** The shape to trace the graph input `input` with. */
  standIn(input: string, shape: Dimension[]): number[] {
    return shape.map((dimension, axis) => {
      if (typeof dimension === 'number') return dimension
      if (!this.axes.has(dimension)) {
        const length = this.graph.node('Shape', [input], { start: axis, end: axis + 1 })
        this.axes.set(dimension, { prime: this.unusedPrime(), length })
      }
      return this.axes.get(dimension)!.prime
    })
  }

  varies(length: number): boolean {
    return length > 0 && [...this.axes.values()].some(({ prime }) => length % prime === 0)
  }

  /** A graph value holding these traced lengths as they are at run time. */
  lengths(traced: readonly number[]): string {
    if (!traced.some((length) => this.varies(length))) return this.graph.indices(traced)
    const parts = traced.map((length) => this.length(length))
    return this.graph.node('Concat', parts, { axis: 0 })
  }

  private length(traced: number): string {
    for (const { prime, length } of this.axes.values()) {
      if (traced === prime) return length
      if (traced > 0 && traced % prime === 0) return this.graph.node('Mul', [length, this.length(traced / prime)])
    }
    return this.graph.indices([traced])
  }

  private unusedPrime(): number {
    for (let candidate = this.firstPrime; ; candidate += 2) {
      const taken = this.varies(candidate) || this.fixed.some((length) => length > 0 && length % candidate === 0)
      if (!taken && isPrime(candidate)) return candidate
    }
  }
}

function isPrime(odd: number): boolean {
  for (let divisor = 3; divisor * divisor <= odd; divisor += 2) if (odd % divisor === 0) return false
  return true
}
