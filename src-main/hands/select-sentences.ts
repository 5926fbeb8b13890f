import type { RejectReason } from '@shared/build'
import type { Span } from '@shared/sentence'
import {
  DATE_WORDS,
  hasCapital,
  isAttributive,
  isCapitalised,
  isProperAdjective,
  mayOpen,
  PARTICLES,
  TITLES,
} from './words'

const BAD_START = /^(?:[a-z]+|[.,[/;:*•–—-]|\.\.\.|--|['’]s)$/
const JOINERS = new Set(['of', 'the', 'for', '-', '–', '&', "'s", '’s', ...PARTICLES])

/** Stage III's first rule: fragments, list items and badly split sentences. */
export function isMalformed(tokens: string[], shortest: number): boolean {
  if (tokens.length < shortest || BAD_START.test(tokens[0]!)) return true
  let [brackets, quotes] = [0, 0]
  for (const token of tokens) {
    if (token === '(' || token === ')') brackets++
    else if (token === '"' || token === '“' || token === '”') quotes++
  }
  return brackets === 1 || (quotes === 1 && !tokens.includes('°'))
}

/** Stage III's other rules: whether the token at `index`, if it is not linked, may be a name that was missed. */
export function mayBeName(tokens: string[], index: number, starters: ReadonlySet<string>): boolean {
  const token = tokens[index] ?? ''
  if (!isCapitalised(token) || DATE_WORDS.has(token) || isProperAdjective(token)) return false
  if (index === 0 || (index === 1 && /^["“(]$/.test(tokens[0]!))) return !starters.has(token) && !mayOpen(token)
  return !TITLES.has(token)
}

/** Tokens that stage III lets pass although they are often mentions: titles, "in Danish", "iPod". */
export function isDoubtful(tokens: string[], index: number): boolean {
  const token = tokens[index]!
  if (!hasCapital(token)) return false
  if (!isProperAdjective(token)) return TITLES.has(token) || !isCapitalised(token)
  return !isAttributive(tokens, index) || isCapitalised(tokens[index + 1]!)
}

/** The unlinked names in a sentence, each taken as widely as it may reach. */
export function findBlockers(tokens: string[], linked: Uint8Array, isName: (index: number) => boolean): Span[] {
  const blockers: Span[] = []
  const continues = (index: number) =>
    !linked[index] && /^\p{Lu}|^\d+(?:st|nd|rd|th)$/u.test(tokens[index] ?? '') && (index > 0 || !mayOpen(tokens[0]!))
  for (let index = 0; index < tokens.length; index++) {
    if (linked[index] || !isName(index)) continue
    let [start, end] = [index, index + 1]
    while (start > (blockers.at(-1)?.end ?? 0) && continues(start - 1)) start--
    for (let next = end; next < tokens.length && next - end <= 2 && !linked[next]; next++) {
      const isModelNumber = /^\d/.test(tokens[next]!) && (next === end || tokens[next - 1] === '-')
      if (continues(next) || isModelNumber) end = next + 1
      else if (!JOINERS.has(tokens[next]!)) break
    }
    blockers.push({ start, end })
    index = end - 1
  }
  return blockers
}

export function rejectReason(malformed: boolean, blockers: Span[]): RejectReason | undefined {
  if (malformed) return 'malformed'
  if (blockers.length > 0) return blockers[0]!.start === 0 ? 'first-word' : 'capitalised'
}
