// Turns text into the arrays that the LSTM detector and typer take.
import { integers, type NdArray } from '@main/runtime/nd-array'
import type { Signature } from '@main/runtime/trace'
import type { Span } from '@shared/sentence'
import { letterCase } from '../letter-case'
import { ownedSpans, windowsOf, type Window } from '../windows'
import { laneSignature, lastOf, layLanes, type Tap } from './lanes'
import { END, PADDING, type Lexicon } from './lexicon'
import { CONTEXT_LSTMS, DETECTOR_LSTMS, MENTION_LSTM } from './weights'

/** A power of two, as the CRF needs. A longer sentence is read in windows. */
export const MAX_STRETCH = 128
/** How many characters are read of a word, and of a mention. */
const LETTERS = { word: 20, mention: 40 }
/** How far the two LSTMs that start at a mention read beyond it. The two that end there share the whole sentence. */
const REACH = 4

type Arrays = Record<string, NdArray>

/** A window of a sentence, which is mostly all of it. */
export interface Stretch extends Window {
  tokens: string[]
}

/** The mentions to type, counted in `tokens`. */
export interface Spanned {
  tokens: string[]
  spans: Span[]
}

export function stretchesOf(tokens: readonly string[], lexicon: Lexicon): Stretch[] {
  return windowsOf(tokens, lexicon, MAX_STRETCH).map((window) => ({
    ...window,
    tokens: tokens.slice(window.start, window.end),
  }))
}

/** The sentence's spans that the stretch answers for, each with its place `within` the stretch's tokens. */
export function spansIn<S extends Span>(stretch: Stretch, spans: readonly S[]): { span: S; within: Span }[] {
  // A word is one piece, and there is no start mark.
  return ownedSpans(stretch, spans).map(({ span, focus }) => ({
    span,
    within: { start: focus[0]!.start - 1, end: focus[0]!.end - 1 },
  }))
}

const WORD_INPUTS: Signature = {
  wordRows: { dtype: 'int32', shape: ['distinctWords'] },
  formWords: { dtype: 'int32', shape: ['forms'] },
}

const lanesOf = (lstms: readonly string[], taps: string): Signature =>
  Object.fromEntries(lstms.flatMap((lstm) => Object.entries(laneSignature(lstm, taps))))

export const DETECTOR_INPUTS: Signature = {
  ...WORD_INPUTS,
  spellings: { dtype: 'int32', shape: ['forms', LETTERS.word + 2] },
  cases: { dtype: 'int32', shape: ['words'] },
  ...lanesOf(DETECTOR_LSTMS, 'words'),
}

export const TYPER_INPUTS: Signature = { ...WORD_INPUTS, ...lanesOf([MENTION_LSTM, ...CONTEXT_LSTMS], 'mentions') }

/** A batch's forms, which are its distinct tokens. Each is looked up and spelled once, however often it occurs. */
export class Forms {
  private readonly index: Map<string, number>

  constructor(
    private readonly lexicon: Lexicon,
    texts: readonly Pick<Spanned, 'tokens'>[],
  ) {
    const forms = [...new Set(texts.flatMap(({ tokens }) => tokens))]
    this.index = new Map(forms.map((form, at) => [form, at]))
  }

  /** For both networks. `replace` may give a form another row of the word table. */
  wordInputs(replace = (row: number) => row): Arrays {
    const rows = [...this.index.keys()].map((form) => replace(this.lexicon.rowOf(form)))
    const distinct = new Map([...new Set(rows)].map((row, at) => [row, at]))
    return { wordRows: list([...distinct.keys()]), formWords: list(rows.map((row) => distinct.get(row)!)) }
  }

  /** Asks for the emissions of each word of `texts`, in order. */
  detectorInputs(texts: readonly Pick<Spanned, 'tokens'>[]): Arrays {
    const spellings = integers([this.index.size, LETTERS.word + 2])
    spellings.data.fill(PADDING)
    for (const [form, at] of this.index) {
      spellings.data.set(this.lexicon.spell(form, LETTERS.word), at * (LETTERS.word + 2) + 1)
    }
    const sequences = texts.map(({ tokens }) => this.of(tokens))
    const everyStep = (sequence: number[]): Tap[] => sequence.map((_, at) => ({ sequence, at }))
    const [forward, backward] = DETECTOR_LSTMS
    return {
      spellings,
      cases: list(texts.flatMap(({ tokens }) => tokens.map(letterCase))),
      ...layLanes(forward, sequences.flatMap(everyStep)),
      ...layLanes(
        backward,
        sequences.flatMap((sequence) => everyStep(sequence.toReversed()).reverse()),
      ),
    }
  }

  /** Asks for the vector of each span of `texts`, in order. There must be at least one. */
  typerInputs(texts: readonly Spanned[]): Arrays {
    const taps = texts.flatMap(({ tokens, spans }) => {
      const forms = this.of(tokens)
      const fromStart = forms.slice(
        0,
        spans.reduce((last, { end }) => Math.max(last, end), 0),
      )
      const fromEnd = forms.slice(spans.reduce((first, { start }) => Math.min(first, start), Infinity)).reverse()
      return spans.map(({ start, end }) => [
        lastOf([...this.lexicon.spell(tokens.slice(start, end).join(' '), LETTERS.mention), END]),
        { sequence: fromStart, at: end - 1 },
        lastOf(forms.slice(Math.max(start - REACH, 0), end).reverse()),
        lastOf(forms.slice(start, end + REACH)),
        { sequence: fromEnd, at: forms.length - 1 - start },
      ])
    })
    const lanes = [MENTION_LSTM, ...CONTEXT_LSTMS].map((lstm, which) =>
      layLanes(
        lstm,
        taps.map((ofSpan) => ofSpan[which]!),
      ),
    )
    return Object.fromEntries(lanes.flatMap((arrays) => Object.entries(arrays)))
  }

  private of(tokens: readonly string[]): number[] {
    return tokens.map((token) => this.index.get(token)!)
  }
}

function list(values: number[]): NdArray {
  return integers([values.length], values)
}
