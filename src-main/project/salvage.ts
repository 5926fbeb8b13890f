import { rename, rm } from 'node:fs/promises'
import { DatabaseSync, type SQLOutputValue } from 'node:sqlite'
import { indexedBuild } from '@main/review/index-build'
import { createDatabase } from './create'
import { Database, type SqlValue } from './database'
import { pooledSentences } from './silver'
import { readHierarchy } from './type-store'

/** The user's own work. The history is not valid once rows are missing, and the remaining tables are derived. */
const SALVAGED_TABLES = [
  'settings',
  'former_types',
  'renamed_types',
  'sentences',
  'suggestions',
  'annotations',
  'review_decisions',
  'review_samples',
  'training_runs',
]

/** A damaged rowid can be arbitrarily large. */
const MAX_PROBED_ROWS = 500_000

type Row = Record<string, SQLOutputValue>

/** Replaces the damaged or missing database `file` by a new one that holds its readable rows. */
export async function salvageDatabase(file: string): Promise<void> {
  const salvagedFile = `${file}.salvaged`
  await createDatabase(salvagedFile)
  {
    using damaged = new DatabaseSync(file, { defensive: false })
    using db = new Database(salvagedFile)
    // Lets SQLite read a file that is shorter than its header says.
    damaged.exec('PRAGMA writable_schema = ON')
    db.transaction(() => {
      for (const table of SALVAGED_TABLES) copyRows(damaged, db, table)
      salvageTypes(damaged, db)
      for (const table of ['suggestions', 'annotations'])
        db.run(`DELETE FROM ${table} WHERE sentence_id NOT IN (SELECT id FROM sentences)`)
      // The window then offers to bring the build's sentences in again, which also renews the index for Review.
      db.run(
        'DELETE FROM settings WHERE name IN (?, ?) OR NOT json_valid(value)',
        pooledSentences.name,
        indexedBuild.name,
      )
    })
  }
  for (const suffix of ['-wal', '-shm']) await rm(file + suffix, { force: true })
  await rename(salvagedFile, file)
}

/** The default types stay if the readable ones do not form a hierarchy. */
function salvageTypes(damaged: DatabaseSync, db: Database): void {
  try {
    db.transaction(() => {
      db.run('DELETE FROM types')
      copyRows(damaged, db, 'types')
      if (readHierarchy(db).entries.length === 0) throw new RangeError('No type is readable.')
    })
  } catch {
    // The transaction was rolled back.
  }
}

function copyRows(damaged: DatabaseSync, db: Database, table: string): void {
  for (const { row_id: _rowId, ...row } of readRows(damaged, table)) {
    const values = Object.values(row) as SqlValue[]
    db.run(`INSERT OR IGNORE INTO ${table} VALUES (${values.map(() => '?').join(', ')})`, ...values)
  }
}

/** A scan ends at the first damaged page, so it is made from both ends, and the rows in between are tried one by one. */
function* readRows(damaged: DatabaseSync, table: string): Generator<Row> {
  function* scan(clause: string): Generator<Row, number | undefined> {
    let lastRowId: number | undefined
    try {
      for (const row of damaged.prepare(`SELECT rowid AS row_id, * FROM ${table} ${clause}`).iterate()) {
        lastRowId = Number(row.row_id)
        yield row
      }
    } catch {
      // The rest of this scan is unreadable.
    }
    return lastRowId
  }
  const low = (yield* scan('ORDER BY rowid')) ?? 0
  const high = (yield* scan(`WHERE rowid > ${low} ORDER BY rowid DESC`)) ?? 0
  for (let rowId = low + 1; rowId < Math.min(high, low + MAX_PROBED_ROWS); rowId++)
    yield* scan(`WHERE rowid = ${rowId}`)
}
