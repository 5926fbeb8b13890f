// What the queue needs to know of a sentence. Working it out from a model's suggestions is slow for a whole pool, so
// jobs that write sentences in bulk store it. Any later change to the sentence drops the stored copy.
import type { Database } from '@main/project/database'
import type { PoolSource, Status, SuggestionSource } from '@shared/annotation'
import type { Mention } from '@shared/sentence'
import { doubtOf, type Offer, offersOf } from './offers'

export interface Summary {
  /** A sentence of no article stands for one by itself, under its id. */
  article: string | number
  paragraph: number
  position: number
  tokens: number
  /** From a build that has since been replaced by one without it. */
  retired: boolean
  offers: Offer[]
  /** Absent until the model has seen the sentence. */
  doubt?: number
  statuses?: [layer: string, status: Status][]
}

type Row = [
  id: number,
  source: PoolSource,
  article: string | null,
  paragraph: number | null,
  position: number | null,
  tokens: number,
  suggestions: Partial<Record<SuggestionSource, Mention[]>>,
  statuses: [string, Status][],
]

// One JSON text for many rows, which crosses from SQLite several times faster than the rows themselves.
// A subquery's result is plain text unless json() marks it.
const ROWS = `
  SELECT json_group_array(json_array(
    id, source, article, paragraph, position, json_array_length(tokens),
    json((SELECT json_group_object(source, json(mentions)) FROM suggestions WHERE sentence_id = id)),
    json((SELECT json_group_array(json_array(layer, status)) FROM annotations WHERE sentence_id = id)))) AS rows
  FROM sentences WHERE id IN (SELECT value FROM json_each(?))`

/** Leaves out the ids of sentences that are gone. */
export function summarise(db: Database, ids: number[]): Map<number, Summary> {
  const rows = JSON.parse(db.get<{ rows: string }>(ROWS, JSON.stringify(ids))!.rows) as Row[]
  return new Map(
    rows.map(([id, source, article, paragraph, position, tokens, suggestions, statuses]) => [
      id,
      {
        article: article ?? id,
        paragraph: paragraph ?? 0,
        position: position ?? 0,
        tokens,
        retired: source !== 'imported' && !suggestions.hands && !suggestions.import,
        offers: offersOf(suggestions),
        doubt: suggestions.model && doubtOf(suggestions.model),
        statuses: statuses.length > 0 ? statuses : undefined,
      },
    ]),
  )
}

/** Call it in the transaction that changed the sentences. */
export function storeSummaries(db: Database, ids: number[]): void {
  db.run(
    'UPDATE pool_changes SET summary = value ->> 1 FROM json_each(?) WHERE sentence_id = value ->> 0',
    JSON.stringify([...summarise(db, ids)]),
  )
}
