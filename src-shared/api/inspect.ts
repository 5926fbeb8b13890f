import { z } from 'zod'
import {
  PATCH_NAMES,
  type Box,
  type Comparison,
  type Conditionals,
  type ImpliedHierarchy,
  type Report,
  type Robustness,
  type TypedSpan,
} from '../analysis/report'
import { SPLITS, type Split } from '../annotation'
import type { TypeEntry } from '../hierarchy'
import type { Sentence } from '../sentence'
import type { Threshold } from '../threshold'
import type { Task } from '../training'
import { endpoint } from './contract'
import type { TrainingRun } from './train'

export const MAX_TEXT_CHARS = 20_000
export const MAX_HEAT_MAP_TYPES = 40
/** Live mentions carry the score of every type above this, so that the window can move the threshold by itself. */
export const LOWEST_THRESHOLD = 0.01
/** Robustness trains three models, each for at most this long. */
export const ROBUSTNESS_MINUTES = [2, 10, 30] as const

export interface InspectStatus {
  runs: TrainingRun[]
  /** Gold sentences in each split. */
  gold: Record<Split, number>
  robustness?: Robustness & { run: number; minutes: number }
}

export interface ModelFacts extends Threshold {
  task: Task
  hasBoxes: boolean
  /** Under the names that the project now gives them. */
  types: readonly TypeEntry[]
}

/** `from` is where it begins in the text. */
export type LiveSentence = Sentence & { from: number; offsets: [number, number][] }

export interface SpanFacts {
  /** Calibrated, in the order of the model's types. */
  probabilities: number[]
  box?: Box
}

/** A result on one split of the gold. */
export interface OnGold<Result> {
  result: Result
  /** The project's id for each position that the result cites. */
  ids: number[]
  /** How many of the sentences a model could have learned from. */
  trainedOn: number
  /** Equal to `inspectApi.goldDigest` of the split for as long as the result holds. */
  goldDigest: string
}

export interface BoxSurvey {
  /** Of each type that is predicted for some gold span, the most predicted first. */
  effective: { label: string; box: Box; mentions: number }[]
  hierarchy: ImpliedHierarchy
}

const run = z.int()
const split = z.enum(SPLITS)
const span = z.object({ start: z.int().nonnegative(), end: z.int().positive() })
const typedSpan = span.extend({ labels: z.array(z.string()) })

export const AnalysisRequest = z.object({ run, split, goldSpans: z.boolean(), patch: z.enum(['', ...PATCH_NAMES]) })
export type AnalysisRequest = z.infer<typeof AnalysisRequest>
export const ComparisonRequest = z.object({ first: run, second: run, split, goldSpans: z.boolean() })
export type ComparisonRequest = z.infer<typeof ComparisonRequest>
export const SurveyRequest = z.object({ run, split })
export type SurveyRequest = z.infer<typeof SurveyRequest>

/** Takes one mention out of a gold sentence, puts one in, or both. */
export const Correction = z.object({
  id: z.int(),
  annotator: z.string(),
  /** As the window saw them. */
  tokens: z.array(z.string()),
  remove: typedSpan.optional(),
  put: typedSpan.optional(),
  /** The other mentions that a new span of `put` overlaps. Each must be named: to be removed, or to stay nested with it. */
  replace: z.array(typedSpan).optional(),
  keep: z.array(span).optional(),
})
export type Correction = z.infer<typeof Correction>

/** Answered by a model that is kept loaded. */
export const liveApi = {
  facts: endpoint('live.facts', z.object({ run })).returns<ModelFacts>(),
  read: endpoint('live.read', z.object({ run, text: z.string().max(MAX_TEXT_CHARS) })).returns<LiveSentence[]>(),
  examine: endpoint(
    'live.examine',
    z
      .object({ run, tokens: z.array(z.string()).max(MAX_TEXT_CHARS), span })
      .refine(
        ({ tokens, span }) => span.start < span.end && span.end <= tokens.length,
        'The span is not in the tokens.',
      ),
  ).returns<SpanFacts>(),
  typeBox: endpoint('live.typeBox', z.object({ run, label: z.string() })).returns<Box>(),
  conditionals: endpoint(
    'live.conditionals',
    z.object({ run, labels: z.array(z.string()).min(1).max(MAX_HEAT_MAP_TYPES) }),
  ).returns<Conditionals>(),
}

export const inspectApi = {
  status: endpoint('inspect.status').returns<InspectStatus>(),
  /** Null while the job `analyse`, which this starts, works it out. Ask again when that is done. */
  analysis: endpoint('inspect.analysis', AnalysisRequest).returns<OnGold<Report> | null>(),
  /** Likewise, with the job `compare`. */
  comparison: endpoint('inspect.comparison', ComparisonRequest).returns<OnGold<Comparison> | null>(),
  /** Likewise, with the job `survey-boxes`. It needs no gold. */
  boxes: endpoint('inspect.boxes', SurveyRequest).returns<OnGold<BoxSurvey> | null>(),
  /** Starts the job `robustness`, with the run's settings. */
  startRobustness: endpoint(
    'inspect.startRobustness',
    z.object({ run, minutes: z.number().positive().max(60) }),
  ).returns(),
  goldDigest: endpoint('inspect.goldDigest', z.object({ split })).returns<string>(),
  /** Answers with the sentence's gold mentions after the correction. */
  correct: endpoint('inspect.correct', Correction).returns<TypedSpan[]>(),
}
