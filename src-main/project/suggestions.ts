import type { Suggestions, SuggestionSource } from '@shared/annotation'
import type { Mention, Sentence } from '@shared/sentence'
import type { Database } from './database'
import { findSentence, ownTokenisation, readSentence, readTokenisation } from './pool'

/** Replaces what a source suggests for these sentences. A row with no mentions says that it looked and found none. */
export function setSuggestions(db: Database, source: SuggestionSource, byId: Iterable<[number, Sentence]>): void {
  db.transaction(() => {
    for (const [id, suggested] of byId) {
      const mentions = JSON.stringify(suggested.mentions)
      const insert = 'INSERT OR REPLACE INTO suggestions SELECT id, ?, ?, ? FROM sentences WHERE id = ?'
      // Nearly always the tokens are the pool's, and then the sentence need not be read.
      if (db.run(`${insert} AND tokens = ?`, source, mentions, null, id, JSON.stringify(suggested.tokens)).changes)
        continue
      const pooled = findSentence(db, id)
      if (pooled) db.run(insert, source, mentions, ownTokenisation(pooled, suggested), id)
    }
  })
}

export function clearSuggestions(db: Database, source: SuggestionSource): void {
  db.run('DELETE FROM suggestions WHERE source = ?', source)
}

/** `translate` brings them from the types that they were stored in to the project's present ones. */
export function readSuggestions(db: Database, id: number, translate = (stored: Sentence) => stored): Suggestions {
  const pooled = readSentence(db, id)
  const rows = db.all<{ source: SuggestionSource; mentions: string; tokenisation: string | null }>(
    'SELECT * FROM suggestions WHERE sentence_id = ?',
    id,
  )
  return Object.fromEntries(
    rows.map(({ source, mentions, tokenisation }) => [
      source,
      translate({ ...readTokenisation(pooled, tokenisation), mentions: JSON.parse(mentions) as Mention[] }),
    ]),
  )
}
