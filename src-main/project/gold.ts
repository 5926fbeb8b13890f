import { compareVersions } from '@shared/adjudication'
import { ADJUDICATED, sameMentions, type GoldMention, type PoolSentence } from '@shared/annotation'
import { alignTokens } from '@shared/tokenisation'
import type { Database } from './database'
import { type Finished, finishedAmong, finishedIds, readFinished } from './finished'
import { annotationOf } from './layers'
import { sentenceOf, type SentenceRow } from './pool'

export interface GoldSentence extends PoolSentence {
  mentions: GoldMention[]
}

/** Nothing when annotators dispute the sentence. */
function settle({ pooled, layers }: Finished): GoldSentence | undefined {
  const adjudicated = layers.filter(({ layer }) => layer === ADJUDICATED)
  const versions = alignTokens((adjudicated.length > 0 ? adjudicated : layers).map((row) => annotationOf(pooled, row)))
  // A version that leaves tokens unjudged must not stand in for one that judges them all.
  const chosen = versions.find(({ unknown }) => !unknown) ?? versions[0]!
  if (!versions.every(({ mentions }) => sameMentions(mentions, chosen.mentions))) return undefined
  const { status: _status, dismissed: _dismissed, ...said } = chosen
  const { text: _text, offsets: _offsets, ...place } = pooled
  if (versions.length === 1) return { ...place, ...said }
  // The same spans, with a link or a note from whoever gave one.
  const { agreed } = compareVersions(new Map(versions.map((version, index) => [String(index), version])))
  return { ...place, ...said, mentions: agreed }
}

/**
 * The project's gold, for export and training alike. For a sentence it is the adjudicated layer if that is done, and
 * otherwise what every annotator who has finished it agrees on. Disputed and unfinished sentences are not gold.
 */
export function goldSentences(db: Database, ids: number[]): GoldSentence[] {
  return finishedAmong(db, ids).flatMap((finished) => settle(finished) ?? [])
}

/** All the gold, in the order of its ids. Edits are answered in between, and the result has them. */
export async function readGold(db: Database): Promise<GoldSentence[]> {
  const idsOf = (sql: string, ...values: number[]) => db.all<{ id: number }>(sql, ...values).map(({ id }) => id)
  const latest = () => idsOf('SELECT coalesce(max(revision), 0) AS id FROM pool_changes')[0]!
  const gold = new Map<number, GoldSentence>()
  let revision = latest()
  let unread = finishedIds(db)
  while (unread.length > 0) {
    for (const id of unread) gold.delete(id)
    for await (const finished of readFinished(db, unread)) {
      const sentence = settle(finished)
      if (sentence) gold.set(sentence.id, sentence)
    }
    const since = revision
    revision = latest()
    unread = idsOf('SELECT sentence_id AS id FROM pool_changes WHERE revision > ?', since)
  }
  return [...gold.values()].sort((a, b) => a.id - b.id)
}

export async function disputedIds(db: Database): Promise<number[]> {
  const ids: number[] = []
  for await (const finished of readFinished(db, finishedIds(db, 2))) if (!settle(finished)) ids.push(finished.pooled.id)
  return ids
}

/** Every dev and test sentence, annotated or not: what no training may see, not even as silver. */
export function heldOutSentences(db: Database): PoolSentence[] {
  return db.all<SentenceRow>(`SELECT * FROM sentences WHERE split IN ('dev', 'test')`).map(sentenceOf)
}
