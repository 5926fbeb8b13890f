import { isCapitalised, TITLES } from '@main/hands/words'
import { wordClass } from '@main/text/word-class'
import type { NameSource, SilverMention } from '@shared/build'

/** Signs that an added link is wrong, each with a guess at how often it then is. They only order the queue. */
type Sign = [words: string, chance: number]

const BASE_CHANCE = 0.02
const BY_SOURCE: Partial<Record<NameSource, Sign>> = {
  'first-name': ['Only a first name', 0.35],
  'last-name': ['Only a last name', 0.05],
  lowercase: ['In lowercase', 0.08],
  alias: ['An alias', 0.04],
  learned: ['Learned from other links', 0.12],
}

export function doubtsAbout(
  tokens: string[],
  { start, end, nameSource }: SilverMention,
): { chance: number; reasons: string[] } {
  const word = end === start + 1 ? tokens[start]! : ''
  const isCommon = /^(?:NOUN|VERB|ADJ|ADV)$/.test(wordClass(word.toLowerCase()) ?? '') && wordClass(word) !== 'PROPN'
  const isCapitalAt = (index: number) => index > 0 && isCapitalised(tokens[index] ?? '') && !TITLES.has(tokens[index]!)
  const signs: (Sign | false | undefined)[] = [
    nameSource && BY_SOURCE[nameSource],
    isCommon && isCapitalised(word) && ['Also an ordinary word', start === 0 ? 0.3 : 0.15],
    (isCapitalAt(start - 1) || isCapitalAt(end)) && ['Beside another capital', 0.15],
    word.length > 0 && word.length <= 2 && ['Very short', 0.1],
  ]
  const found = signs.filter((sign) => !!sign)
  return {
    chance: 1 - found.reduce((right, [, chance]) => right * (1 - chance), 1 - BASE_CHANCE),
    reasons: found.map(([words]) => words),
  }
}
