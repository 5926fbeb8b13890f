import type { Sentence, Span } from '@shared/sentence'
import { findEnclosures, LINE_BREAK } from './enclosures'
import { nextToken, tokenOffsets, type Offsets } from './tokens'
import { wordClass } from './word-class'

export type TextSentence = Sentence & { text: string; offsets: Offsets[] }

const TERMINAL = /^(?:[.!?…。！？]|\.{2,})$/
const CLOSER = /^["'”’»›)\]}」』）]$/
/** These close a quotation in German. */
const REVERSED_CLOSER = /^[“‘«‹](\s|$)/
/** As in text that was copied from Wikipedia. */
const FOOTNOTE_MARK = /\[(?:\d{1,3}|[a-z]|note \d+|citation needed)]/y
const CONTINUES = /^[\p{Ll},;:]/u
/** After "U.S." or "Inc." only one of these shows that a new sentence has begun. */
const OPENERS = new Set(
  `A After Although An As At Because Before But By During For From He Her His However If In It Its On Other She Since Some
  That The Their There These They This Those We When While With`.split(/\s+/),
)
/** Abbreviations whose period is a token of its own. They are treated like those that `nextToken` keeps whole. */
const ABBREVIATIONS = new Set(
  `Abbr Adj Asst Assoc Atty Ausf Av Cpt Drs Esq Gr Insp Lat Lieut Mlle Mme Msgr Mts Pfc Profs Revd Skt Sts abbr aka arr dir
  dr esp excl feat fem ft incl masc orig pl prod pron resp sg ssp subsp syn tr transl var`.split(/\s+/),
)
/** Nouns too, as in "a rare feat." and "a prod." */
const AMBIGUOUS_ABBREVIATIONS = new Set(['feat', 'prod'])
/** Abbreviations, in any letter case, only before a number. */
const NUMBER_ABBREVIATIONS = new Set(
  `apr art bk ch chap cir ed eq est ext fig figs fl jul jun mar max min nos nr op para pop pt r ref rs sec stat tel ver
  vols`.split(/\s+/),
)

/** The whole text as one record, however many sentences it holds. */
export function tokenise(text: string): TextSentence {
  return record(text, tokenOffsets(text))
}

/** The sentence that these tokens of a longer text make. The offsets become its own, and are shifted in place. */
export function cutSentence(text: string, offsets: Offsets[]): TextSentence {
  const from = offsets[0]![0]
  const own = text.slice(from, offsets.at(-1)![1])
  for (const range of offsets) {
    range[0] -= from
    range[1] -= from
  }
  return record(own, offsets)
}

function record(text: string, offsets: Offsets[]): TextSentence {
  return { tokens: offsets.map((range) => text.slice(range[0], range[1])), mentions: [], text, offsets }
}

/**
 * Each sentence's tokens, as offsets into the whole text. No sentence ends inside one of `unbroken`, which are
 * character ranges in reading order, such as links.
 */
export function* sentenceOffsets(text: string, unbroken: readonly Span[] = []): Generator<Offsets[]> {
  const current: Offsets[] = []
  let last = ''
  const isInUnbroken = createRangeTest(unbroken)
  /** Whether the line so far has an odd number of straight quotes. */
  let isQuoteOpen = false
  let footnoteEnd = 0
  let isEnclosed: RangeTest | undefined
  const finish = () => {
    // The stop in "vitamin C." was taken for an initial's.
    if (/^\p{L}\.$/u.test(last) && text.endsWith(last, current.at(-1)![1])) {
      const [start, end] = current.pop()!
      current.push([start, end - 1], [end - 1, end])
    }
    return current.splice(0)
  }
  for (let offsets = nextToken(text, 0); offsets; offsets = nextToken(text, offsets[1])) {
    const token = text.slice(offsets[0], offsets[1])
    const previousEnd = current.at(-1)?.[1]
    const gap = text.slice(previousEnd ?? 0, offsets[0])
    if (gap !== ' ' && LINE_BREAK.test(gap)) isQuoteOpen = false
    if (token === '[' && gap === '' && TERMINAL.test(last)) footnoteEnd = findFootnoteEnd(text, offsets[0])
    // A closing quote, a closing bracket or a footnote mark belongs to the sentence whose stop it follows.
    const isCloser =
      offsets[0] < footnoteEnd ||
      (previousEnd !== undefined && token.length === 1 && closesEnclosure(text, offsets[0], gap, isQuoteOpen))
    if (previousEnd !== undefined && !isCloser && endsSentence(last, gap, token)) {
      // A text of one sentence needs no search for brackets.
      isEnclosed ??= createRangeTest(findEnclosures(text))
      const isHeld = isInUnbroken(previousEnd, offsets[0]) || isEnclosed(previousEnd, offsets[0])
      if (!isHeld && (LINE_BREAK.test(gap) || !continuesAfterStop(text, current, offsets))) yield finish()
    }
    current.push(offsets)
    if (!isCloser) last = token
    if (token === '"') isQuoteOpen = !isQuoteOpen
  }
  if (current.length > 0) yield finish()
}

/** The end of the footnote mark at `index`, or 0 if there is none. */
function findFootnoteEnd(text: string, index: number): number {
  FOOTNOTE_MARK.lastIndex = index
  return FOOTNOTE_MARK.test(text) ? FOOTNOTE_MARK.lastIndex : 0
}

type RangeTest = (gapStart: number, gapEnd: number) => boolean

/** Tests whether a gap lies inside one of `ranges`. Both the ranges and the gaps must come in reading order. */
function createRangeTest(ranges: readonly Span[]): RangeTest {
  let index = 0
  return (gapStart, gapEnd) => {
    while (index < ranges.length && ranges[index]!.end <= gapEnd) index++
    return (ranges[index]?.start ?? Infinity) < gapStart
  }
}

/** Whether the character at `index`, which follows `gap`, is a closing quote or bracket. */
function closesEnclosure(text: string, index: number, gap: string, isQuoteOpen: boolean): boolean {
  const mark = text[index]!
  if (gap === '') return CLOSER.test(mark) || REVERSED_CLOSER.test(text.slice(index, index + 2))
  if (!CLOSER.test(mark) || LINE_BREAK.test(gap)) return false
  if (/[)\]}]/.test(mark)) return true
  const after = text.slice(index + 1, index + 3)
  if (!/^(\s|[,;:)\]]|\.(?!\.)|$)/.test(after)) return false
  // With a space on both sides, as in tokenized text, a straight quote may as well open a quotation.
  return mark !== '"' || isQuoteOpen || !/^[^\S\n\r]\S/.test(after)
}

/** Whether the stop that ends `tokens` belongs to an abbreviation or a name, going by the words around it. */
function continuesAfterStop(text: string, tokens: Offsets[], next: Offsets): boolean {
  const [before = '', word = '', stop = ''] = [-3, -2, -1].map((index) => text.slice(...(tokens.at(index) ?? [0, 0])))
  // As in: Help! (1965)
  if (/[!?]/.test(word + stop) && /^\((\d{3}|\p{Ll}{3})/u.test(text.slice(next[0], next[0] + 4))) return true
  if (stop !== '.' || tokens.at(-2)?.[1] !== tokens.at(-1)![0]) return false
  const nextWord = text.slice(...next)
  if (/^\d/.test(nextWord) && NUMBER_ABBREVIATIONS.has(word.toLowerCase())) return true
  if (!ABBREVIATIONS.has(word) || OPENERS.has(nextWord)) return false
  if (AMBIGUOUS_ABBREVIATIONS.has(word)) return !['ADJ', 'DET', 'PRON'].includes(wordClass(before) ?? '')
  // "ft." is a unit after a number.
  return !(word === 'ft' && /^\d/.test(before))
}

function endsSentence(last: string, gap: string, next: string): boolean {
  if (gap === '') return /^[。！？]$/.test(last)
  if (gap !== ' ' && LINE_BREAK.test(gap)) {
    // One line break in the middle of a clause is only wrapping.
    return /\n\s*\n|\u2029/.test(gap) || !(CONTINUES.test(next) || last === ',')
  }
  return TERMINAL.test(last) ? !CONTINUES.test(next) : last.endsWith('.') && OPENERS.has(next)
}
