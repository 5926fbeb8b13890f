import { z } from 'zod'
import type { Agreement } from '../agreement'
import type { Annotation, LayerSummary } from '../annotation'
import { annotation } from './annotate'
import { endpoint } from './contract'

export interface AnnotatorSummary extends LayerSummary {
  /** How many of the annotator's finished sentences have a ruling. */
  rulingCount: number
}

export interface TeamOverview {
  annotators: AnnotatorSummary[]
  agreement: Agreement
  /** Sentences that several have finished alike, or differently with no ruling yet; and all that have a ruling. */
  agreed: number
  open: number
  settled: number
  /** Settled sentences of which a version was since edited, added, reopened or removed. The ruling still stands. */
  outdated: number
}

/** A sentence to rule on. All its versions are on the same tokens. */
export interface Case {
  id: number
  article?: string
  /** The annotators who have finished it. */
  versions: [name: string, Annotation][]
  ruling?: Annotation
  /** Why the ruling is outdated, as messages. */
  changesSinceRuling: string[]
  /** Stands for the versions and the ruling, so that nobody rules on versions that they have not seen. */
  seen: string
}

const caseFilter = z.object({
  /** `differing` is every sentence with a disagreement, ruled on or not. */
  state: z.enum(['open', 'settled', 'outdated', 'differing']),
  /** Only the sentences that count against this figure of the agreement. */
  kind: z.enum(['boundary', 'types']).optional(),
  pair: z.tuple([z.string(), z.string()]).optional(),
})
export type CaseFilter = z.infer<typeof caseFilter>

/** `annotator` is whose history gets the step; empty for someone who has not chosen a name. */
const ruling = z.object({ id: z.int(), seen: z.string(), annotator: z.string(), mentions: annotation.shape.mentions })
export type Ruling = z.infer<typeof ruling>

export const teamApi = {
  overview: endpoint('team.overview').returns<TeamOverview>(),
  cases: endpoint('team.cases', caseFilter).returns<number[]>(),
  read: endpoint('team.read', z.object({ id: z.int() })).returns<Case>(),
  rule: endpoint('team.rule', ruling).returns(),
  withdraw: endpoint('team.withdraw', ruling.omit({ mentions: true })).returns(),
  removeLayer: endpoint(
    'team.removeLayer',
    z.object({ name: z.string(), withdrawRulings: z.boolean().optional() }),
  ).returns(),
}
