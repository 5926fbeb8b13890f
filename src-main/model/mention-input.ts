// The inputs that spend one encoder pass on each mention.
import type { Span } from '@shared/sentence'
import type { TyperInput } from '@shared/training'
import { MARKS, passageOf, piecesIn, pieceStarts, type Focus, type Passage } from './passage'
import { special, type Word, type WordPieces } from './word-pieces'

const MAX_MENTION_WORDS = 10

export interface MentionPassage extends Passage {
  focus: Focus
}

export function mentionPassage(
  input: Exclude<TyperInput, 'sentence'>,
  { tokens, span }: { tokens: readonly string[]; span: Span },
  tokenizer: WordPieces,
  maxLength: number,
): MentionPassage {
  const wordAt = (index: number) => tokenizer.word(tokens[index]!)
  const opening = { start: span.start, end: Math.min(span.end, span.start + MAX_MENTION_WORDS) }
  // Even a mention of long words leaves most of the room to its sentence.
  const mention = wordsAround(wordAt, opening, opening, maxLength / 3).words
  const sentenceBeside = (others: Word[]) =>
    wordsAround(wordAt, span, { start: 0, end: tokens.length }, maxLength - MARKS - piecesIn(others))

  if (input === 'mention-context') {
    const first = [...mention, special(tokenizer.close)]
    const passage = passageOf([...first, ...sentenceBeside(first).words])
    return { ...passage, secondSegment: 1 + piecesIn(first), focus: [{ start: 0, end: 1 }] }
  }
  const [is, a, stop] = ['is', 'a', '.'].map((word) => tokenizer.word(word)) as [Word, Word, Word]
  const prompt = [...mention, is, a, special(tokenizer.mask), stop]
  const { words, inside } = sentenceBeside(prompt)
  const passage = passageOf([...words, ...prompt])
  const starts = pieceStarts(passage)
  const [inSentence, mask] = [{ start: starts[inside.start]!, end: starts[inside.end]! }, starts.at(-3)!]
  return { ...passage, focus: [inSentence, { start: mask, end: mask + 1 }] }
}

/** As much of `span` as fits in `room` pieces, and then of `within`, a word from each side in turn. `inside` is where the span lies among the words. */
function wordsAround(wordAt: (index: number) => Word, span: Span, within: Span, room: number) {
  let [start, end] = [span.start, span.start]
  const take = (index: number) => {
    const fits = index >= within.start && index < within.end && wordAt(index).pieces.length <= room
    if (fits) room -= wordAt(index).pieces.length
    return fits
  }
  while (end < span.end && take(end)) end++
  for (let before = -1; before < end - start;) {
    before = end - start
    if (take(start - 1)) start--
    if (take(end)) end++
  }
  return {
    words: Array.from({ length: end - start }, (_, offset) => wordAt(start + offset)),
    inside: { start: span.start - start, end: Math.min(span.end, end) - start },
  }
}
