// What the encoder already knows about each type, from its name. Types with few examples learn from their like by it.
import { floats, rowsOf, type Floats } from '@main/runtime/nd-array'
import { typeName, type TypeEntry } from '@shared/hierarchy'
import type { WordPieces } from './word-pieces'

/** [types, width]: the mean embedding of each name's pieces, centred on the other names and scaled to unit size. */
export function nameVectors(types: readonly TypeEntry[], tokenizer: WordPieces, embeddings: Floats): Floats {
  const width = embeddings.shape[1]!
  const vectors = floats([types.length, width])
  const centre = new Float32Array(width)
  rowsOf(vectors).forEach((vector, type) => {
    const words = typeName(types[type]!.label).split(' ')
    const pieces = words.flatMap((word) => tokenizer.word(word).pieces)
    for (const piece of pieces) {
      for (let at = 0; at < width; at++) vector[at]! += embeddings.data[piece * width + at]! / pieces.length
    }
    for (let at = 0; at < width; at++) centre[at]! += vector[at]! / types.length
  })
  const { data } = vectors
  let squares = 0
  for (let at = 0; at < data.length; at++) squares += (data[at]! -= centre[at % width]!) ** 2
  // A single type is its own centre.
  const scale = squares && Math.sqrt(data.length / squares)
  for (let at = 0; at < data.length; at++) data[at]! *= scale
  return vectors
}
