// Lays passages side by side in rows, so that the encoder spends almost nothing on padding.
import { integers, type NdArray } from '@main/runtime/nd-array'
import type { InputSpec } from '@main/runtime/trace'
import type { EncoderInputs } from './encoder'
import type { Passage } from './passage'
import { special, type WordPieces } from './word-pieces'

/** Each row starts with the longest passage left and is filled up with the longest that still fit. */
export function packRows<P extends Pick<Passage, 'length'>>(passages: readonly P[], rowLength: number): P[][] {
  const byLength = Array.from({ length: rowLength + 1 }, (): P[] => [])
  for (const passage of passages) byLength[passage.length]!.push(passage)
  const rows: P[][] = []
  for (let left = passages.length; left > 0;) {
    const row: P[] = []
    for (let room = rowLength, length = room; length > 0; length = Math.min(length, room)) {
      const passage = byLength[length]!.pop()
      if (passage) row.push(passage)
      if (passage) room -= length
      else length--
    }
    rows.push(row)
    left -= row.length
  }
  return rows
}

export interface Placed<P extends Passage = Passage> {
  passage: P
  row: number
  /** Of the passage's start mark, counted through all the batch's rows. */
  offset: number
}

export interface Batch<P extends Passage> {
  inputs: Record<keyof EncoderInputs, NdArray<Int32Array>>
  placed: Placed<P>[]
}

export function batchSignature(rowLength: number | string): Record<keyof EncoderInputs, InputSpec> {
  const spec: InputSpec = { dtype: 'int32', shape: ['rows', rowLength] }
  return { pieces: spec, positions: spec, segments: spec, cases: spec, passages: spec }
}

export function layOut<P extends Passage>(rows: readonly P[][], rowLength: number, tokenizer: WordPieces): Batch<P> {
  const blank = () => integers([rows.length, rowLength])
  // Padding is passage 0, which no real piece attends to.
  const inputs = { pieces: blank(), positions: blank(), segments: blank(), cases: blank(), passages: blank() }
  const placed: Placed<P>[] = []
  rows.forEach((passages, row) => {
    let at = row * rowLength
    passages.forEach((passage, index) => {
      const offset = at
      for (const { pieces, letterCase } of [special(tokenizer.open), ...passage.words, special(tokenizer.close)]) {
        for (const piece of pieces) {
          inputs.pieces.data[at] = piece
          inputs.positions.data[at] = at - offset
          inputs.segments.data[at] = Number(at - offset >= (passage.secondSegment ?? Infinity))
          inputs.cases.data[at] = letterCase
          inputs.passages.data[at++] = index + 1
        }
      }
      placed.push({ passage, row, offset })
    })
  })
  return { inputs, placed }
}
