import type { Loss } from '@shared/formats'
import { outermost, type Mention, type Sentence } from '@shared/sentence'
import { isUnjudged, mergeMentions, restUnknown } from './mentions'

interface LossRule extends Omit<Loss, 'count'> {
  count(sentence: Sentence): number
}

const ofSentences = (what: string, has: (sentence: Sentence) => unknown): LossRule => ({
  what,
  unit: 'sentence',
  count: (sentence) => (has(sentence) ? 1 : 0),
})

const ofMentions = (what: string, has: (mention: Mention, sentence: Sentence) => unknown): LossRule => ({
  what,
  unit: 'mention',
  count: (sentence) => sentence.mentions.filter((mention) => has(mention, sentence)).length,
})

const isSpaced = (token: string) => /^$|\s/.test(token)
const innerCount = ({ mentions }: Sentence) => mergeMentions(mentions).length - outermost(mentions).length
const unknownCount = ({ unknown = [] }: Sentence) => unknown.reduce((sum, { start, end }) => sum + end - start, 0)

const RULES = {
  nested: { what: 'Mentions inside or across another are left out', unit: 'mention', count: innerCount },
  flattened: ofMentions('All types but one are left out', ({ labels }) => labels.length > 1),
  mentionless: ofSentences('Sentences without a mention are left out', ({ mentions }) => mentions.length === 0),
  tokenless: ofSentences('Records without text are left out', ({ tokens }) => tokens.length === 0),
  nonEntities: ofSentences(
    'That the other tokens are no entities is not recorded',
    (sentence) => sentence.mentions.length > 0 && unknownCount(sentence) < unknownCount(restUnknown(sentence)),
  ),
  unknown: ofSentences('Tokens that nobody judged will look like non-entities', ({ unknown }) => unknown?.length),
  partlyUnknown: ofSentences(
    'Tokens that nobody judged will look like non-entities',
    (sentence) => sentence.unknown?.length && !isUnjudged(sentence),
  ),
  spacing: ofSentences(
    'The original spacing is lost; the tokens are kept',
    ({ text, tokens }) => text !== undefined && text !== tokens.join(' '),
  ),
  articles: ofSentences('The article that a sentence came from is not recorded', ({ fileid }) => fileid),
  links: ofMentions('Links to the knowledge base are left out', ({ link }) => link),
  notes: ofMentions('Notes are left out', ({ note }) => note),
  noteLines: ofMentions('Line breaks in notes become spaces', ({ note }) => note && /[\n\r]/.test(note)),
  origins: ofMentions('That a mention is only a suggestion, and its scores, are not recorded', ({ origin }) => origin),
  spacedTokens: ofSentences('White space in a token becomes "_"', ({ tokens }) => tokens.some(isSpaced)),
  blankTokens: ofSentences('Blank tokens become spacing', ({ tokens }) => tokens.some((token) => !token.trim())),
  spacedMentionTokens: ofMentions('A token with a space in it becomes two', ({ start, end }, { tokens }) =>
    tokens.slice(start, end).some((token) => /^$| /.test(token)),
  ),
  doccanoOverlaps: ofSentences(
    'doccano keeps only the first of nested mentions or of several types, unless the project allows overlapping spans',
    (sentence) => innerCount(sentence) > 0 || sentence.mentions.some(({ labels }) => labels.length > 1),
  ),
  doccanoLongLabels: ofMentions('doccano refuses type names over 100 characters', ({ labels }) =>
    labels.some((label) => label.length > 100),
  ),
} satisfies Record<string, LossRule>

export type LossKind = keyof typeof RULES

/** Counts, one sentence at a time, what a format will not hold. */
export class LossCounter {
  private readonly counts: number[]

  constructor(private readonly kinds: LossKind[]) {
    this.counts = kinds.map(() => 0)
  }

  /** `written` is the sentence after any flattening that the user chose. */
  add(sentence: Sentence, written: Sentence): void {
    this.kinds.forEach(
      (kind, index) => (this.counts[index]! += RULES[kind].count(kind === 'flattened' ? sentence : written)),
    )
  }

  get losses(): Loss[] {
    return this.kinds
      .map((kind, index) => ({ what: RULES[kind].what, unit: RULES[kind].unit, count: this.counts[index]! }))
      .filter(({ count }) => count > 0)
  }
}
