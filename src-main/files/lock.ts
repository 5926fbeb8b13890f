import { dirname } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { createDirectory } from './directories'
import { resultCode, SQLITE_BUSY } from './sqlite'

/**
 * Takes the lock that `file` stands for and returns the function that frees it, or throws `refusal` if it is taken.
 * SQLite borrows the system's own lock, which ends with its process, so a crash leaves none behind.
 * A shared lock keeps out only those who want the file alone.
 */
export function lock(file: string, refusal: Error, isShared = false): () => void {
  createDirectory(dirname(file))
  // Defensive mode ignores journal_mode = OFF.
  const database = new DatabaseSync(file, { defensive: false })
  try {
    const take = isShared ? 'BEGIN; SELECT 1 FROM sqlite_schema' : 'BEGIN EXCLUSIVE'
    database.exec(`PRAGMA busy_timeout = 0; PRAGMA journal_mode = OFF; ${take}`)
  } catch (error) {
    database.close()
    throw resultCode(error) === SQLITE_BUSY ? refusal : error
  }
  return () => database[Symbol.dispose]()
}
