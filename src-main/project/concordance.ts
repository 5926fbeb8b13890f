import { setImmediate } from 'node:timers/promises'
import { MAX_CONCORDANCE, type Worked } from '@shared/api/annotate'
import { findOccurrences, UNSPACED } from '@shared/occurrences'
import { sentenceKey, type Sentence } from '@shared/sentence'
import type { Database } from './database'
import { readAnnotation } from './layers'
import { sentenceOf, type SentenceRow } from './pool'

interface Search {
  annotator: string
  query: string
  matchCase: boolean
  after: number
}

const BATCH = 250

/** The next sentences that may hold the string. The index knows only words with spaces or signs between them. */
function candidates(db: Database, query: string, after: number): SentenceRow[] {
  if (/[\p{L}\p{N}]/u.test(query) && !UNSPACED.test(query)) {
    return db.all(
      `SELECT sentences.* FROM sentence_words CROSS JOIN sentences ON id = sentence_words.rowid
       WHERE sentence_words MATCH ? AND sentence_words.rowid > CAST(? AS INTEGER)
       ORDER BY sentence_words.rowid LIMIT ${BATCH}`,
      `"${query.replaceAll('"', '""').replaceAll('\0', ' ')}"`,
      after,
    )
  }
  return db.all(
    `SELECT * FROM sentences WHERE instr(replace(tokens, '","', ''), ?) AND id > ? ORDER BY id LIMIT ${BATCH}`,
    JSON.stringify(sentenceKey([query])).slice(1, -1),
    after,
  )
}

export async function concordance(db: Database, { annotator, query, matchCase, after }: Search) {
  const found: Worked[] = []
  // The index ignores case, so "In" has every "in" for a candidate. This clears those at a fraction of the cost.
  const letters = (tokens: string[]) => sentenceKey(tokens).normalize()
  const mayHold = ({ tokens }: Sentence) => !matchCase || letters(tokens).includes(letters([query]))
  for (let rows = candidates(db, query, after); rows.length > 0; rows = candidates(db, query, rows.at(-1)!.id)) {
    for (const sentence of rows.map(sentenceOf).filter(mayHold)) {
      if (findOccurrences(sentence, query, matchCase).spans.length === 0) continue
      if (found.length === MAX_CONCORDANCE) return { found, more: true }
      found.push({ sentence, annotation: readAnnotation(db, sentence.id, annotator) })
    }
    // Edits are answered in between.
    await setImmediate()
  }
  return { found, more: false }
}
