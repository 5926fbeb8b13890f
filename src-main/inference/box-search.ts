// The box head at a fraction of its cost: sifts the types, and scores only those that are left.
import * as tf from '@tensorflow/tfjs-core'
import { boxesWith, edgeBounds, logConditionalOfPairs, toBoxes } from '@main/model/boxes'
import { integers, rowsOf, stacked, type Floats } from '@main/runtime/nd-array'
import type { Workspace } from '@main/runtime/program'
import type { InputSpec } from '@main/runtime/trace'
import { BoxSieve } from './box-sieve'
import type { Candidate } from './choose-types'

/** Their values then stay in the processor's cache. */
const PAIRS_AT_ONCE = 512

/** For each mention's vector, every type whose raw ln p is `floor` or more. */
export type BoxSearch = (vectors: Float32Array[], floor: number) => Promise<Candidate[][]>

export async function boxSearch(typeVectors: Floats, workspace: Workspace): Promise<BoxSearch> {
  const matrix = (rows: string): InputSpec => ({ dtype: 'float32', shape: [rows, typeVectors.shape[1]!] })
  const indices: InputSpec = { dtype: 'int32', shape: ['pairs'] }
  const bound = await workspace.compile({ vectors: matrix('boxes') }, ({ vectors }) => edgeBounds(toBoxes(vectors!)))
  const scorePairs = await workspace.compile(
    { edges: matrix('mentions'), typeEdges: matrix('types'), rows: indices, types: indices },
    ({ edges, typeEdges, rows, types }) => ({
      scores: logConditionalOfPairs(boxesWith(tf.gather(edges!, rows!)), boxesWith(tf.gather(typeEdges!, types!))),
    }),
  )
  const typeEdges = (await bound({ vectors: typeVectors })).edges!
  const sieve = new BoxSieve(typeEdges)

  return async (vectors, floor) => {
    const { edges, slopes } = await bound({ vectors: stacked(vectors) })
    const slopeRows = rowsOf(slopes!)
    const [rows, types]: [number[], number[]] = [[], []]
    rowsOf(edges!).forEach((own, row) => {
      for (const type of sieve.sift(own, slopeRows[row]!, floor)) {
        rows.push(row)
        types.push(type)
      }
    })
    const found = vectors.map((): Candidate[] => [])
    for (let first = 0; first < rows.length; first += PAIRS_AT_ONCE) {
      const count = Math.min(PAIRS_AT_ONCE, rows.length - first)
      const part = (all: number[]) => integers([count], all.slice(first, first + count))
      const { scores } = await scorePairs({ edges: edges!, typeEdges, rows: part(rows), types: part(types) })
      scores!.data.forEach((logProbability, at) => {
        if (logProbability >= floor) found[rows[first + at]!]!.push({ type: types[first + at]!, logProbability })
      })
    }
    return found
  }
}
