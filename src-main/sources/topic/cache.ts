import { mkdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { Database } from '@main/project/database'
import { chunks } from '@shared/chunks'
import { BATCH_SIZE } from './action-api'

const KEPT_MS = 30 * 24 * 60 * 60 * 1000
/** What earlier versions stored for a proxy's JSON: no page, and an empty category. A missing page is now SQL's NULL. */
const SUSPECT_VALUES = ['null', '{"articles":[],"categories":[]}']

/** Answers about single pages and items, kept for a month. A stopped fetch resumes from it, and topics share it. */
export class AnswerCache {
  private readonly database: Database
  private readonly freshSince: number

  constructor(path: string, refresh = false) {
    mkdirSync(dirname(path), { recursive: true })
    this.database = new Database(path)
    this.database.exec(
      'CREATE TABLE IF NOT EXISTS answers (kind TEXT, key TEXT, at INTEGER, value TEXT, PRIMARY KEY (kind, key))',
    )
    this.database.run('DELETE FROM answers WHERE at < ? OR value IN (?, ?)', Date.now() - KEPT_MS, ...SUSPECT_VALUES)
    this.freshSince = refresh ? Date.now() : 0
  }

  /**
   * Asks for the keys that are not yet known, a batch at a time, and returns a function that reads any of them.
   * `ask` leaves out a key that the service does not have.
   */
  async fill<Value>(
    kind: string,
    keys: Iterable<string>,
    ask: (batch: string[]) => Promise<Map<string, Value>>,
    onFraction: (fraction: number) => void,
  ): Promise<(key: string) => Value | undefined> {
    const { database } = this
    const wanted = [...new Set(keys)]
    const lacking = wanted.filter(
      (key) =>
        !database.get('SELECT 1 FROM answers WHERE kind = ? AND key = ? AND at >= ?', kind, key, this.freshSince),
    )
    for (const [index, batch] of chunks(lacking, BATCH_SIZE).entries()) {
      onFraction(1 - (lacking.length - index * BATCH_SIZE) / wanted.length)
      const answers = await ask(batch)
      database.transaction(() => {
        for (const key of batch)
          database.run(
            'INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?)',
            kind,
            key,
            Date.now(),
            answers.has(key) ? JSON.stringify(answers.get(key)) : null,
          )
      })
    }
    return (key) => {
      const row = database.get<{ value: string | null }>(
        'SELECT value FROM answers WHERE kind = ? AND key = ?',
        kind,
        key,
      )
      return row?.value ? JSON.parse(row.value) : undefined
    }
  }

  close(): void {
    this.database.close()
  }
}
