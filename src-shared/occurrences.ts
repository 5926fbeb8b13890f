import type { Sentence, Span } from './sentence'
import { alignTokens, splitPoints } from './tokenisation'

/** Scripts written without spaces, in which any character may begin a name. */
export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u

/** The words and signs within a token: "Paris", "-" and "based". */
function piecesOf(token: string): string[] {
  if (/^(\p{ASCII}|[a-zA-Z\d]+)$/u.test(token)) return [token]
  const inWord = (at: number) =>
    /[\p{L}\p{N}]\p{M}*$/u.test(token.slice(0, at)) && /^[\p{L}\p{N}]/u.test(token.slice(at))
  const cuts = splitPoints(token).filter((at) => !inWord(at) || UNSPACED.test(token.slice(at - 1, at + 1)))
  return [0, ...cuts].map((from, index) => token.slice(from, cuts[index]).trim())
}

/**
 * Finds a string as whole words, however the sentence is tokenised. The sentence comes back with a token split
 * wherever an occurrence begins or ends inside one, and the spans count those tokens.
 */
export function findOccurrences<T extends Sentence>(sentence: T, query: string, matchCase: boolean) {
  const fold = (piece: string) => (matchCase ? piece : piece.toLowerCase()).normalize()
  const wanted = query.split(/\s+/).filter(Boolean).flatMap(piecesOf).map(fold)
  const tokens = sentence.tokens.flatMap(piecesOf).filter((piece) => piece.trim())
  const folded = tokens.map(fold)
  const spans: Span[] = []
  for (let start = 0; wanted.length > 0 && start < tokens.length; start++) {
    if (!wanted.every((piece, index) => folded[start + index] === piece)) continue
    spans.push({ start, end: start + wanted.length })
    start += wanted.length - 1
  }
  const mentions = spans.map((span) => ({ ...span, labels: [] }))
  const [split, found] = alignTokens([sentence, { tokens, mentions }])
  return { sentence: split, spans: found.mentions.map(({ start, end }): Span => ({ start, end })) }
}
