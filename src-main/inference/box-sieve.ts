// Finds the few type boxes that a mention could lie in, without scoring the others.
import { floats, rowsOf, type Floats } from '@main/runtime/nd-array'

/** Covers single precision's rounding in the exact scores. */
const SLACK = 1e-3
/** With fewer types, sorting the edges would cost more than it saves. */
const WORTH_SORTING = 500

/**
 * ln p is at most −Σ slope · (how far the type's edge cuts into the mention), over all edges; see `edgeBounds` in
 * boxes.ts. No term is positive, so a type is out as soon as a partial sum is under the floor.
 */
export class BoxSieve {
  /** Edge by edge, so that a sweep over the types reads memory in order. */
  private readonly byEdge: Float32Array[]
  /** Each edge's mean over the types, to judge where a mention is cut deepest. */
  private readonly typical: Float32Array
  private readonly order: number[]
  private readonly alive: Int32Array
  private readonly cuts: Float64Array

  /** `typeEdges` is [types, edges], with two edges a dimension. */
  constructor({ data, shape }: Floats) {
    const [types, edges] = shape as [number, number]
    this.byEdge = rowsOf(floats([edges, types]))
    this.typical = new Float32Array(edges)
    for (let type = 0; type < types; type++) {
      for (let edge = 0; edge < edges; edge++) {
        this.typical[edge]! += (this.byEdge[edge]![type] = data[type * edges + edge]!) / types
      }
    }
    this.order = [...this.typical.keys()]
    this.alive = new Int32Array(types)
    this.cuts = new Float64Array(types)
  }

  /** Every type whose ln p may be `floor` or more, for a mention with these edges and slopes. */
  sift(edges: Float32Array, slopes: Float32Array, floor: number): Int32Array {
    const { alive, cuts, byEdge, typical, order } = this
    let count = alive.length
    if (count >= WORTH_SORTING) order.sort((a, b) => typical[b]! - edges[b]! - (typical[a]! - edges[a]!))
    for (let type = 0; type < count; type++) alive[type] = type
    cuts.fill(0)
    // Doubled, as is each term: x + |x| needs no branch, where max(x, 0) would be mispredicted half the time.
    const limit = 2 * (SLACK - floor)
    for (let done = 0; done < order.length && count > 0; done += 2) {
      // No destructuring, which would make arrays in a hot loop.
      const a = order[done]!
      const theirsA = byEdge[a]!
      const ownA = edges[a]!
      const slopeA = slopes[a]!
      const b = order[done + 1]!
      const theirsB = byEdge[b]!
      const ownB = edges[b]!
      const slopeB = slopes[b]!
      let kept = 0
      for (let at = 0; at < count; at++) {
        const type = alive[at]!
        const cutA = theirsA[type]! - ownA
        const cutB = theirsB[type]! - ownB
        const sum = cuts[at]! + slopeA * (cutA + Math.abs(cutA)) + slopeB * (cutB + Math.abs(cutB))
        alive[kept] = type
        cuts[kept] = sum
        kept += +(sum <= limit)
      }
      count = kept
    }
    return alive.slice(0, count)
  }
}
