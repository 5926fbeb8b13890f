import { z } from 'zod'
import type { DroppedLink, SilverMention, SilverSentence } from '../build'
import { type Decision, decisionSchema, type Scope, type SpanSubject, type Verdict, verdictSchema } from '../decisions'
import type { Span } from '../sentence'
import { endpoint } from './contract'

/** A silver mention, with what a decision calls it the verdict that now holds for it, and its narrowest scope. */
export type ReviewedMention = SilverMention & { subject: SpanSubject; verdict?: Verdict; verdictScope?: Scope }

export interface SpanInSentence {
  tokens: string[]
  mention: ReviewedMention
}

/** All the links that stage II added from one name to one entity, in kept sentences. */
export interface RelinkGroup {
  id: number
  name: string
  entity: string
  spans: number
  articles: number
  /** Why it may be wrong, in words. */
  doubts: string[]
}

export interface ReviewedSentence extends Pick<SilverSentence, 'tokens' | 'pid' | 'senid' | 'reason' | 'blockers'> {
  kept: boolean
  mentions: ReviewedMention[]
  dropped: DroppedLink[]
}

export interface ArticleSummary {
  id: number
  title: string
  kept: number
  rejected: number
}

/** An untyped page, or a name with no page. */
export interface MissingEntry {
  kind: 'page' | 'name'
  name: string
  /** The sentences that it stands in, and those in which nothing else is missing. */
  blocks: number
  frees: number
  examples: (Span & { article: string; tokens: string[] })[]
  /** The latest model's types for it, once it has been asked. */
  suggestion?: string[]
}

export interface SampleTally {
  judged: number
  right: number
}

export interface ReviewStatus {
  /** `unindexed`: a build was finished but stopped before Review could read it. */
  state: 'unbuilt' | 'unindexed' | 'ready'
  /** Decisions made or withdrawn since the last build that would change it. */
  pending: number
}

const search = z.object({ query: z.string().max(200) })
const id = z.object({ id: z.int() })

export const reviewApi = {
  status: endpoint('review.status').returns<ReviewStatus>(),
  queue: endpoint('review.queue', search).returns<{ groups: RelinkGroup[]; open: number; settled: number }>(),
  examples: endpoint('review.examples', id.extend({ offset: z.int().min(0) })).returns<SpanInSentence[]>(),
  articles: endpoint('review.articles', search).returns<ArticleSummary[]>(),
  article: endpoint('review.article', id).returns<ReviewedSentence[]>(),
  entities: endpoint('review.entities', search).returns<string[]>(),
  missing: endpoint('review.missing', search).returns<{ entries: MissingEntry[]; hasModel: boolean }>(),
  /** Has the latest model suggest types for the missing entries, unless it already has. */
  suggestTypes: endpoint('review.suggestTypes').returns(),
  sample: endpoint('review.sample').returns<{
    next?: SpanInSentence & { id: number }
    total: number
    tally: SampleTally
    earlier?: SampleTally
  }>(),
  judge: endpoint('review.judge', id.extend({ verdict: verdictSchema })).returns(),
  decisions: endpoint('review.decisions').returns<Decision[]>(),
  /** A link's verdict holds only what the reviewer changed; `amendDecision` combines it with the earlier ones. */
  decide: endpoint('review.decide', decisionSchema).returns(),
  withdraw: endpoint('review.withdraw', decisionSchema).returns(),
}

export const EXAMPLES_A_PAGE = 8
/** The most groups, articles or missing names in one answer. */
export const LISTED = 100
