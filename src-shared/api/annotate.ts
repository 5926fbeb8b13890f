import { z } from 'zod'
import {
  ADJUDICATED,
  STATUSES,
  SUGGESTION_SOURCES,
  type Annotation,
  type LayerSummary,
  type PoolSentence,
  type Suggestions,
} from '../annotation'
import type { EditResult } from '../edit'
import type { Precedent } from '../likely-types'
import { endpoint, engineEvent } from './contract'

/** A sentence with one annotator's work on it. */
export interface Worked {
  sentence: PoolSentence
  annotation: Annotation | null
  /** The adjudicated version, which is the gold whatever `annotation` holds. */
  ruling?: Annotation
}

export interface Task extends Worked {
  suggestions: Suggestions
}

export interface Overview {
  sentences: number
  layers: LayerSummary[]
  guidelines: string
}

export const MAX_CONCORDANCE = 5000
export const LIST_PAGE = 50

export const annotatorName = z
  .string()
  .trim()
  .normalize()
  .min(1, 'Type a name.')
  .max(60, 'Use a name of at most 60 characters.')
  .refine((name) => name.toLowerCase() !== ADJUDICATED, 'That name is kept for settled disputes. Choose another.')

const span = z.object({ start: z.int().min(0), end: z.int().min(1) })

const mention = span.extend({
  labels: z.array(z.string()),
  link: z.string().optional(),
  note: z.string().optional(),
  accepted: z.enum(SUGGESTION_SOURCES).optional(),
  retyped: z.literal(true).optional(),
})

export const annotation = z
  .object({
    tokens: z.array(z.string()),
    text: z.string().optional(),
    offsets: z.array(z.tuple([z.int(), z.int()])).optional(),
    status: z.enum(STATUSES),
    wasDone: z.literal(true).optional(),
    mentions: z.array(mention),
    unknown: z.array(span).optional(),
    dismissed: z.array(span).optional(),
  })
  .refine(
    ({ tokens, mentions, unknown = [], dismissed = [] }) =>
      [...mentions, ...unknown, ...dismissed].every(({ start, end }) => start < end && end <= tokens.length),
    'A span lies outside its sentence.',
  )

const annotator = z.object({ annotator: annotatorName })

const edit = annotator.extend({
  id: z.string().min(1),
  label: z.string(),
  changes: z.array(z.object({ sentenceId: z.int(), before: annotation.nullable(), after: annotation })).min(1),
  force: z.boolean().optional(),
})

const search = annotator.extend({
  query: z.string().trim().min(1).max(500),
  matchCase: z.boolean(),
  /** Go on after this sentence. */
  after: z.int().default(0),
})

const listing = annotator.extend({ status: z.enum(STATUSES), offset: z.int().min(0) })

export const annotateApi = {
  overview: endpoint('annotate.overview').returns<Overview>(),
  /** Leaves out a sentence that is no longer in the project. */
  read: endpoint('annotate.read', annotator.extend({ ids: z.array(z.int()).max(1000) })).returns<Task[]>(),
  edit: endpoint('annotate.edit', edit).returns<EditResult>(),
  precedents: endpoint('annotate.precedents', annotator).returns<Precedent[]>(),
  /** What the knowledge base of the project's build says of a title; null when it has no such entry, or no build. */
  lookUp: endpoint('annotate.lookUp', z.object({ title: z.string() })).returns<{
    title: string
    labels: string[]
  } | null>(),
  paragraph: endpoint('annotate.paragraph', z.object({ id: z.int() })).returns<PoolSentence[]>(),
  /** The sentences that hold a string, `MAX_CONCORDANCE` at a time. */
  concordance: endpoint('annotate.concordance', search).returns<{ found: Worked[]; more: boolean }>(),
  /** An annotator's sentences, the latest first, `LIST_PAGE` at a time. */
  list: endpoint('annotate.list', listing).returns<Worked[]>(),
  /** Refuses when the guidelines are no longer `before`. */
  setGuidelines: endpoint('annotate.setGuidelines', z.object({ before: z.string(), text: z.string() })).returns(),
}

/** An annotator's edit was committed, from this window or another. */
export const editApplied = engineEvent<{ id: string; annotator: string; sentenceIds: number[] }>('annotate.edited')
export const guidelinesChanged = engineEvent('annotate.guidelinesChanged')
