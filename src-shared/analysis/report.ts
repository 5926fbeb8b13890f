// What the analyses say. All of it is plain JSON. Scores and shares are in percent, probabilities from 0 to 1.
import type { Measure, MeasureName, Scores } from '../metrics'
import type { Interval } from '../metrics/interval'
import type { Span } from '../sentence'
import type { Threshold } from '../threshold'
import type { Calibration, Reliability } from './calibration'

export interface TypedSpan extends Span {
  labels: string[]
}

/** A sentence of the analysed data. `sentence` is its position there, from 0. */
export interface Cited {
  sentence: number
  tokens: string[]
}

export const ERROR_KINDS = ['missed', 'spurious', 'boundary', 'type'] as const
export type ErrorKind = (typeof ERROR_KINDS)[number]

export const ERROR_NAMES: Record<ErrorKind, string> = {
  missed: 'Missed',
  spurious: 'Spurious',
  boundary: 'Wrong boundary',
  type: 'Wrong type',
}

/** The most specific gold type that the model left out, and the most specific one that it gave instead. */
export interface TypePair {
  gold: string
  predicted: string
}

export interface ErrorCase extends Cited {
  kind: ErrorKind
  /** Absent from a spurious mention. */
  gold?: TypedSpan
  /** Absent from a missed mention. */
  predicted?: TypedSpan
  /** The gold mentions, other than `gold`, that `predicted` overlaps. */
  overlapping: TypedSpan[]
  /** Only a wrong type has any. */
  confused: TypePair[]
}

export interface Errors {
  /** Gold mentions with the right span and exactly the right types. */
  correct: number
  counts: Record<ErrorKind, number>
  /** The 100 most frequent, in that order. */
  confusions: (TypePair & { count: number })[]
  /** The sum of `count` over all pairs, listed or not. */
  confusionCount: number
  /** Every error of ordinary data; of very large data the first thousands, and a few for each kind, type and pair. */
  cases: ErrorCase[]
}

export interface TypeScore extends Measure {
  label: string
  gold: number
  predicted: number
  both: number
}

/** Loose macro scores on one level's labels alone. */
export interface LevelScore extends Measure {
  /** `coarse`, `fine` and `ultra-fine` for UFET's types; otherwise `level 1`, `level 2` and so on. */
  name: string
  types: number
  /** Gold mentions that have a label of this level. */
  mentions: number
}

/** A gold label to which the model gives little probability. */
export interface Doubt extends Cited {
  gold: TypedSpan
  label: string
  probability: number
  /** The likeliest type that gold does not give the mention. */
  instead?: { label: string; probability: number }
}

export interface ConsistencyCount {
  /** How often a subtype was predicted, and how often its supertype came with it. */
  predicted: number
  consistent: number
  /** Null when no subtype was predicted. */
  share: number | null
  interval: Interval
}

export interface Consistency extends ConsistencyCount {
  source: 'ufet' | 'hierarchy'
  pairs: number
  /** Those with a predicted subtype, the most predicted first. */
  supertypes: (ConsistencyCount & { label: string })[]
}

export interface CalibrationReport {
  /** The head's own probabilities. */
  raw: Reliability
  /** With the fit that is saved with the model: the probabilities that users see. */
  saved: Reliability
  /** Fitted to the analysed data itself, as in the paper, and so flattering. */
  refitted: Reliability
}

export interface Coreference {
  /** Half of them name one entity twice, and half two entities. */
  pairs: number
  /** Of calling a pair coreferent when its cosine exceeds 0.5. Chance is 50. */
  accuracy: number
  /** Of `accuracy`. */
  interval: Interval
  /** How often a same-entity pair has a higher cosine than a different-entity pair, whatever the threshold. */
  areaUnderCurve: number
  meanCosine: { same: number; different: number }
}

/** One edge for each dimension, inside the unit cube. */
export interface Box {
  low: number[]
  high: number[]
}

export interface TypeBox {
  label: string
  box: Box
  /** Bounds the box's intersections with the mentions for which the type is predicted; absent if there are none. */
  effective?: Box
  mentions: number
}

/** `probabilities[row][column]` is the raw P(column's type | row's type). */
export interface Conditionals {
  labels: string[]
  probabilities: number[][]
}

export interface ImpliedType {
  label: string
  /** The declared parents, each with P(parent | type). */
  declared: { label: string; probability: number }[]
  /** The tightest box that holds this one, with P(parent | type); absent from a root. */
  implied?: { label: string; probability: number }
  /** `same`: a declared parent, or a root in both. `ancestor`: a declared type further up. */
  verdict: 'same' | 'ancestor' | 'different'
}

export interface ImpliedHierarchy {
  types: ImpliedType[]
  /** How many types the model has. Of a large hierarchy only the most used are examined. */
  outOf: number
  /** The declared child–parent edges among the examined types, and how many of them the boxes bear out. */
  edges: { declared: number; contained: number }
}

export const CONLL_CLASSES = ['PER', 'LOC', 'ORG', 'MISC', 'outside'] as const
export type ConllClass = (typeof CONLL_CLASSES)[number]

export interface ConllCoverage {
  counts: Record<ConllClass, number>
  /** The share of the types that one of CoNLL's four covers. */
  covered: number
  outside: string[]
}

/** A part is absent when the model or the data cannot give it; `notes` then says why. */
export interface Report {
  sentences: number
  mentions: { gold: number; predicted: number; both: number }
  /** Whether the model was given the gold spans, and only typed them. */
  goldSpans: boolean
  /** The saved settings that the decisions were made with. */
  decision: Calibration & Threshold
  scores: Scores
  errors: Errors
  /** Every type that is in the gold or was predicted, the most frequent in the gold first. */
  byType: TypeScore[]
  byLevel: LevelScore[]
  /** The least probable first; of very large data, the first thousands of `doubtCount`. */
  doubts: Doubt[]
  doubtCount: number
  consistency?: Consistency
  calibration?: CalibrationReport
  coreference?: Coreference
  boxes?: { types: TypeBox[]; conditionals: Conditionals; hierarchy: ImpliedHierarchy }
  conllCoverage?: ConllCoverage
  notes: string[]
}

export interface Difference extends Cited {
  gold: TypedSpan[]
  first: TypedSpan[]
  second: TypedSpan[]
  /** Which has fewer spans and labels missing or in excess. */
  better: 'first' | 'second' | 'neither'
}

export interface Comparison {
  sentences: number
  goldSpans: boolean
  first: Scores
  second: Scores
  /** Of the second F1 minus the first. */
  changeIntervals: Record<MeasureName, Interval>
  /** The sentences where the two differ, by which is better. */
  counts: Record<Difference['better'], number>
  /** F1 of each type whose score differs, the one that matters most first. */
  byType: {
    label: string
    gold: number
    first: number
    second: number
    intervals: Record<'first' | 'second', Interval>
  }[]
  /** The first thousands, in the data's order. */
  differences: Difference[]
}

/** `coarse` is the top level of the types, and `fine` every level below it. */
export const NOISES = ['coarse', 'fine'] as const
export type Noise = (typeof NOISES)[number]

/** Loose macro scores on gold spans. `loss` is the clean F1 less the noised one. */
export interface Robustness {
  clean: Measure
  noised: (Measure & { dropped: Noise; loss: number })[]
}

/** The built-in label patches. They stand here, apart from the schema, so that listing them loads no library. */
export const PATCH_NAMES = ['118-to-figer', 'figer-to-118', 'bbn'] as const
