// What the encoder reads in one go: words between a start mark and an end mark.
import type { Floats } from '@main/runtime/nd-array'
import type { Span } from '@shared/sentence'
import type { Word } from './word-pieces'

export const MARKS = 2

export interface Passage {
  words: Word[]
  /** In pieces, with the marks. */
  length: number
  /** The piece at which a second text begins, where the passage is a pair. */
  secondSegment?: number
}

/** The runs of a passage's pieces that stand for a mention. The typer reads the sum of their mean states. */
export type Focus = Span[]

export function piecesIn(words: readonly Word[]): number {
  return words.reduce((sum, { pieces }) => sum + pieces.length, 0)
}

export function passageOf(words: Word[]): Passage {
  return { words, length: piecesIn(words) + MARKS }
}

/** Where each word's pieces start in the passage, and then where the last word's end. */
export function pieceStarts({ words }: Passage): number[] {
  const starts = [1]
  for (const { pieces } of words) starts.push(starts.at(-1)! + pieces.length)
  return starts
}

/** What the typer reads, from a batch's states and the place of the passage among them. */
export function pool({ data, shape }: Floats, offset: number, focus: Focus): Float32Array {
  const width = shape[1]!
  const pooled = new Float32Array(width)
  for (const { start, end } of focus) {
    for (let piece = offset + start; piece < offset + end; piece++) {
      for (let at = 0; at < width; at++) pooled[at]! += data[piece * width + at]! / (end - start)
    }
  }
  return pooled
}
