import { firstIndex } from './first-index'
import { sentenceKey, type Sentence, type Span } from './sentence'

type Spanned = Sentence & { dismissed?: Span[] }

/** The words of a sentence without anything said about them. */
export type Tokenisation = Pick<Sentence, 'tokens' | 'text' | 'offsets'>

export function tokenisationOf({ tokens, text, offsets }: Tokenisation): Tokenisation {
  return text !== undefined && offsets ? { tokens, text, offsets } : { tokens }
}

export function sameTokens(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((token, index) => token === b[index])
}

/**
 * Where each token starts, and last where the sentence ends, counted in characters other than white space.
 * That is the one measure on which all tokenisations of a sentence agree.
 */
function edgesOf(tokens: readonly string[]): number[] {
  const edges = [0]
  for (const token of tokens) edges.push(edges.at(-1)! + sentenceKey([token]).length)
  return edges
}

function cutAt(sentence: Tokenisation, cuts: ReadonlySet<number>): Tokenisation {
  const tokens: string[] = []
  const offsets: [number, number][] = []
  let passed = 0
  sentence.tokens.forEach((token, index) => {
    const start = sentence.offsets?.[index]![0] ?? 0
    const keep = (from: number, to: number) => {
      tokens.push(token.slice(from, to))
      offsets.push([start + from, start + to])
    }
    let from = 0
    let solidEnd = 0
    for (const { index: at } of token.matchAll(/\S/g)) {
      if (solidEnd > 0 && cuts.has(passed)) {
        keep(from, solidEnd)
        from = at
      }
      solidEnd = at + 1
      passed++
    }
    keep(from, token.length)
  })
  return tokenisationOf({ tokens, text: sentence.text, offsets: sentence.offsets && offsets })
}

/** The tokens of `from` that `span` covers, as a span of the tokens of `to`; widened where `to` lacks an edge. */
export function spanMover(from: readonly string[], to: readonly string[]): <S extends Span>(span: S) => S {
  if (sameTokens(from, to)) return (span) => span
  const [before, after] = [edgesOf(from), edgesOf(to)]
  return (span) => {
    const start = Math.min(firstIndex(after, (edge) => edge > before[span.start]!) - 1, to.length - 1)
    const end = firstIndex(after, (edge) => edge >= before[span.end]!)
    return { ...span, start, end: Math.max(Math.min(end, to.length), start + 1) }
  }
}

function onTokens<T extends Spanned>(sentence: T, target: Tokenisation): T {
  if (sameTokens(sentence.tokens, target.tokens)) return sentence
  const move = spanMover(sentence.tokens, target.tokens)
  const { text: _text, offsets: _offsets, ...rest } = sentence
  return {
    ...(rest as T),
    ...target,
    mentions: sentence.mentions.map(move),
    ...(sentence.unknown && { unknown: sentence.unknown.map(move) }),
    ...(sentence.dismissed && { dismissed: sentence.dismissed.map(move) }),
  }
}

/** Versions of one sentence on common tokens: those of the first, split wherever a span of another has an edge. */
export function alignTokens<T extends readonly Spanned[] | []>(versions: T): T {
  const [first] = versions
  if (!first || versions.every(({ tokens }) => sameTokens(tokens, first.tokens))) return versions
  const cuts = new Set<number>()
  for (const { tokens, mentions, unknown = [], dismissed = [] } of versions) {
    const edges = edgesOf(tokens)
    for (const { start, end } of [...mentions, ...unknown, ...dismissed]) cuts.add(edges[start]!).add(edges[end]!)
  }
  const common = cutAt(first, cuts)
  return versions.map((version) => onTokens(version, common)) as unknown as T
}

const graphemes = new Intl.Segmenter(undefined, { granularity: 'grapheme' })

/** The places inside a token where it may be split: between characters as a reader sees them. */
export function splitPoints(token: string): number[] {
  const starts = Array.from(graphemes.segment(token), ({ index }) => index)
  return starts.filter((at) => /\S/.test(token.slice(0, at)) && /\S/.test(token[at]!))
}

/** Splits a token at one of its `splitPoints`. Spans that held the token hold both halves. */
export function splitToken<T extends Spanned>(sentence: T, index: number, at: number): T {
  const token = sentence.tokens[index]!
  if (!splitPoints(token).includes(at)) return sentence
  const cut = edgesOf(sentence.tokens)[index]! + sentenceKey([token.slice(0, at)]).length
  return onTokens(sentence, cutAt(sentence, new Set([cut])))
}
