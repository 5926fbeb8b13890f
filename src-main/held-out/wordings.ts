// What identifies a sentence in another file.
import { createHash } from 'node:crypto'
import { sentenceOffsets } from '@main/text/sentences'
import type { Sentence } from '@shared/sentence'
import { wording, wordsOf } from '@shared/wording'

/** A shorter part of a record, such as an item's number or a stray quotation mark, identifies nothing. */
const MIN_PART_LETTERS = 8
/** A shorter sentence, such as "See also", may occur in any article. */
const MIN_DISTINCTIVE_LETTERS = 12

/** Whether a sentence with this wording is long enough to identify its article. */
export const isDistinctive = (letters: string) => letters.length >= MIN_DISTINCTIVE_LETTERS

/** Stands for a wording or an article id in a build, which must not hold excluded text. */
export const getDigest = (value: string) => createHash('sha256').update(value).digest('base64url').slice(0, 16)

/** Of a record and of each sentence in it, since another file may cut the same text otherwise. */
export function wordingsOf({ tokens, text = wordsOf(tokens).join(' ') }: Sentence): string[] {
  const whole = wording(text)
  // Most records are one sentence, and cutting costs more than reading them.
  const stop = text.search(/[.!?…]\S{0,3}\s|[。！？\n\r\u2028\u2029]/)
  if (stop < 0 || !wording(text.slice(stop))) return [whole]
  const parts = Array.from(sentenceOffsets(text), (own) => wording(text.slice(own[0]![0], own.at(-1)![1])))
  return [whole, ...parts.filter((part) => part.length >= MIN_PART_LETTERS)]
}
