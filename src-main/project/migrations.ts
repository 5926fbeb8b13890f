import type { Database } from './database'

export type Migration = (db: Database) => void

/**
 * The first takes a database from format 1 to 2, and so on. A released one is never changed. One that alters an
 * `undoable` table must also renew its triggers, its row of `history_tables` and its rows of `history_rows`.
 */
export const MIGRATIONS: Migration[] = []

export const PROJECT_FORMAT = MIGRATIONS.length + 1
