// An index is a SQLite file that can always be built again, so it is opened for speed and not for safety.
import { statSync } from 'node:fs'
import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite'

/** Defensive mode ignores journal_mode = OFF. */
const OPTIONS = { defensive: false, returnArrays: true }

/** The columns of the first row of a query on an index. */
export function getRow<Row extends unknown[]>(statement: StatementSync, ...values: SQLInputValue[]): Row {
  return statement.get(...values) as unknown as Row
}

export function openForWriting(path: string): DatabaseSync {
  const database = new DatabaseSync(path, OPTIONS)
  database.exec(`
    PRAGMA journal_mode = OFF; PRAGMA temp_store = FILE; PRAGMA cache_size = -65536;
    PRAGMA user_version = 0; BEGIN`)
  return database
}

/** Without a journal there is no rolling back; an unfinished index just keeps its version of 0. */
export function closeAfterWriting(database: DatabaseSync): void {
  if (database.isTransaction) database.exec('COMMIT')
  database.close()
}

/** Opens a finished index. Close it with a COMMIT: one long transaction saves locking the file for every look-up. */
export function openForReading(path: string): DatabaseSync {
  // Opening would create a missing file.
  statSync(path)
  const database = new DatabaseSync(path, OPTIONS)
  // Mapped pages are shared between threads, and reading one costs no system call.
  database.exec(`PRAGMA query_only = ON; PRAGMA mmap_size = ${64 << 20}; PRAGMA cache_size = -32768; BEGIN`)
  return database
}
