// Reads the annotations that are done, a sentence with all its layers at a time.
import { setImmediate } from 'node:timers/promises'
import type { PoolSentence } from '@shared/annotation'
import { chunks } from '@shared/chunks'
import type { Database } from './database'
import type { AnnotationRow } from './layers'
import { sentenceOf, type SentenceRow } from './pool'

/** Few enough that an edit never waits long for the engine. */
export const READ_AT_A_TIME = 500

export interface Finished {
  pooled: PoolSentence
  /** By name. */
  layers: (AnnotationRow & { saved_at: number })[]
}

/** Of the sentences that at least so many layers have finished, the adjudicated one included. */
export function finishedIds(db: Database, layers = 1): number[] {
  const sql = `SELECT sentence_id AS id FROM annotations WHERE status = 'done' GROUP BY id HAVING count(*) >= ?`
  return db.all<{ id: number }>(`${sql} ORDER BY id`, layers).map(({ id }) => id)
}

export function idsFinishedBy(db: Database, layer: string): number[] {
  const sql = `SELECT sentence_id AS id FROM annotations WHERE layer = ? AND status = 'done' ORDER BY id`
  return db.all<{ id: number }>(sql, layer).map(({ id }) => id)
}

/** Those of the sentences that anyone has finished, in the order of their ids. */
export function finishedAmong(db: Database, ids: number[]): Finished[] {
  const rows = db.all<SentenceRow & Finished['layers'][number]>(
    `SELECT * FROM annotations CROSS JOIN sentences ON id = sentence_id
     WHERE status = 'done' AND sentence_id IN (SELECT value FROM json_each(?)) ORDER BY sentence_id, layer`,
    JSON.stringify(ids),
  )
  const finished: Finished[] = []
  for (const row of rows) {
    if (finished.at(-1)?.pooled.id !== row.id) finished.push({ pooled: sentenceOf(row), layers: [] })
    finished.at(-1)!.layers.push(row)
  }
  return finished
}

/** The same for any number of sentences. Edits are answered in between. */
export async function* readFinished(db: Database, ids: number[]): AsyncGenerator<Finished> {
  for (const [index, some] of chunks(ids, READ_AT_A_TIME).entries()) {
    if (index > 0) await setImmediate()
    yield* finishedAmong(db, some)
  }
}
