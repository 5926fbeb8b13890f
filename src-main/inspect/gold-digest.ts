import { createHash } from 'node:crypto'
import type { Sentence } from '@shared/sentence'

/** Covers all that an analysis reads of the gold, and nothing else, such as notes or who annotated it. */
export function computeGoldDigest(sentences: readonly (Sentence & { id: number })[]): string {
  const hash = createHash('sha256')
  for (const { id, tokens, mentions, unknown = [] } of sentences) {
    const spans = mentions.map(({ start, end, labels, link }) => JSON.stringify([start, end, labels.toSorted(), link]))
    hash.update(JSON.stringify([id, tokens, spans.sort(), unknown]))
  }
  return hash.digest('hex')
}
