import { createHash } from 'node:crypto'
import { jsonRows } from '@main/files/sqlite'
import { SPLITS, type PoolSentence, type PoolSource, type Split } from '@shared/annotation'
import { UserError } from '@shared/errors'
import { sentenceKey, type Sentence } from '@shared/sentence'
import { sameTokens, tokenisationOf, type Tokenisation } from '@shared/tokenisation'
import type { Database } from './database'

export interface SentenceRow {
  id: number
  article: string | null
  paragraph: number | null
  position: number | null
  source: PoolSource
  split: Split | null
  tokens: string
  original: string | null
}

/** The full-text index is written out after every statement, so rows go in by the thousand. */
const BATCH = 2000

export function poolKey(tokens: readonly string[]): string {
  return createHash('sha256').update(sentenceKey(tokens)).digest('base64url').slice(0, 22)
}

/**
 * Adds sentences, without their mentions, and returns their ids in order. One that is there already, however it is
 * tokenised, keeps its id and its split; only a new build's verdict on it (silver or rejected) is taken over.
 */
export function addSentences(db: Database, sentences: Iterable<Sentence>, source: PoolSource): number[] {
  const ids: number[] = []
  let batch: Sentence[] = []
  const flush = () => {
    ids.push(...addBatch(db, batch, source))
    batch = []
  }
  db.transaction(() => {
    for (const sentence of sentences) if (batch.push(sentence) === BATCH) flush()
    flush()
  })
  return ids
}

function addBatch(db: Database, sentences: Sentence[], source: PoolSource): number[] {
  const rows = sentences.map(({ tokens, fileid, pid, senid, text, offsets }) => {
    const original = text !== undefined && offsets ? JSON.stringify({ text, offsets }) : null
    return [poolKey(tokens), fileid, pid, senid, JSON.stringify(tokens), original]
  })
  const keys = JSON.stringify(rows.map(([key]) => key))
  db.run(
    `INSERT OR IGNORE INTO sentences (key, article, paragraph, position, tokens, original, source)
     SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5, ? FROM json_each(?)
     WHERE NOT EXISTS (SELECT 1 FROM sentences WHERE key = value ->> 0)`,
    source,
    jsonRows(rows),
  )
  if (source !== 'imported') {
    const stale = `source NOT IN ('imported', ?1) AND key IN (SELECT value FROM json_each(?2))`
    db.run(`UPDATE sentences SET source = ?1 WHERE ${stale}`, source, keys)
  }
  const lookUp = 'SELECT (SELECT id FROM sentences WHERE sentences.key = value) AS id FROM json_each(?) ORDER BY key'
  return db.all<{ id: number }>(lookUp, keys).map(({ id }) => id)
}

export function sentenceOf({ id, article, paragraph, position, source, split, ...row }: SentenceRow): PoolSentence {
  return {
    id,
    source,
    ...(split && { split }),
    ...(article !== null && { fileid: article }),
    ...(paragraph !== null && { pid: paragraph }),
    ...(position !== null && { senid: position }),
    tokens: JSON.parse(row.tokens) as string[],
    ...(JSON.parse(row.original ?? '{}') as Pick<Sentence, 'text' | 'offsets'>),
    mentions: [],
  }
}

export function findSentence(db: Database, id: number): PoolSentence | undefined {
  const row = db.get<SentenceRow>('SELECT * FROM sentences WHERE id = ?', id)
  return row && sentenceOf(row)
}

export function readSentence(db: Database, id: number): PoolSentence {
  const sentence = findSentence(db, id)
  if (!sentence) throw new UserError(`Sentence ${id} is no longer in the project. Its import may have been undone.`)
  return sentence
}

/** The sentences of the same paragraph that the pool holds, this one among them. */
export function readParagraph(db: Database, id: number): PoolSentence[] {
  const sentence = readSentence(db, id)
  if (sentence.fileid === undefined) return [sentence]
  // A file that marks no paragraphs makes its whole article one.
  const reach = 12
  const rows = db.all<SentenceRow>(
    `SELECT * FROM sentences WHERE article = ? AND paragraph IS ? AND abs(coalesce(position, id) - ?) <= ${reach}
     ORDER BY position, id`,
    sentence.fileid,
    sentence.pid ?? null,
    sentence.senid ?? id,
  )
  return rows.map(sentenceOf)
}

export function setSplit(db: Database, ids: Iterable<number>, split: Split | null): void {
  const update = 'UPDATE sentences SET split = ?1 WHERE split IS NOT ?1 AND id IN (SELECT value FROM json_each(?2))'
  db.run(update, split, JSON.stringify([...ids]))
}

/** Sets the split of those that have none or a less strict one, so that nothing held out is ever trained on. */
export function raiseSplit(db: Database, ids: number[], split: Split): void {
  db.run(
    `UPDATE sentences SET split = ?1 WHERE id IN (SELECT value FROM json_each(?2))
     AND (split IS NULL OR split IN (SELECT value FROM json_each(?3)))`,
    split,
    JSON.stringify(ids),
    JSON.stringify(SPLITS.slice(0, SPLITS.indexOf(split))),
  )
}

/** The `tokenisation` column for a version of a pool sentence: NULL when it has the pool's tokens. */
export function ownTokenisation(pooled: PoolSentence, version: Tokenisation): string | null {
  if (sameTokens(pooled.tokens, version.tokens)) return null
  if (sentenceKey(pooled.tokens) !== sentenceKey(version.tokens)) {
    throw new UserError(`Those words are not the words of sentence ${pooled.id}. Reload the page.`)
  }
  return JSON.stringify(tokenisationOf(version))
}

export function readTokenisation(pooled: PoolSentence, column: string | null): Tokenisation {
  return column === null ? tokenisationOf(pooled) : (JSON.parse(column) as Tokenisation)
}
