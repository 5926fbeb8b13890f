import { lstatSync, statSync } from 'node:fs'
import { backup, DatabaseSync, type StatementSync } from 'node:sqlite'
import { DISK_ADVICE, resultCode, SQLITE_BUSY } from '@main/files/sqlite'

export type SqlValue = string | number | null | Buffer

const CACHE_KB = 64_000
const BUSY_TIMEOUT_MS = 10_000

export const DAMAGED = 'this file is damaged. Restore the project from a backup.'
const READ_ONLY = 'this file cannot be written. Change its permissions, or copy the project to another place.'
/** By SQLite's primary result code. */
const ADVICE: Record<number, string> = {
  ...DISK_ADVICE,
  [SQLITE_BUSY]: 'another program is writing to this file. Try again in a moment.',
  8: READ_ONLY,
  11: DAMAGED,
  14: READ_ONLY,
  26: DAMAGED,
}

/** A path no longer leads to the file that a connection has open. Not a UserError: the window must keep the edit. */
export class DisplacedError extends Error {
  readonly code = 'DISPLACED'
}

/** Identifies the file at `path`. An inode number is not reused while the file is open. */
function getFileId(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true })
    return `${dev}:${ino}`
  } catch {
    // Also for EIO from an unplugged disk, and for ENOTDIR or EACCES from an ancestor.
    return undefined
  }
}

/**
 * A SQLite file in which a commit is on disk, under the path that was opened, before it returns. Jobs may open it beside
 * the engine.
 */
export class Database {
  private readonly connection: DatabaseSync
  private readonly statements = new Map<string, StatementSync>()
  /** Of the database, its write-ahead log and the log's index, by path. */
  private readonly fileIds: Map<string, string | undefined>

  constructor(private readonly file: string) {
    this.connection = new DatabaseSync(file, { open: false, timeout: BUSY_TIMEOUT_MS })
    explainFailure(file, () => this.connection.open())
    try {
      this.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON')
      // Without this, INSERT OR REPLACE removes a row unseen by the triggers that keep the history and the indexes.
      this.exec('PRAGMA recursive_triggers = ON')
      // Triggers make SQLite keep a journal for each statement, by default in a file.
      this.exec(`PRAGMA temp_store = MEMORY; PRAGMA cache_size = -${CACHE_KB}`)
      // The first read creates the log.
      this.exec('PRAGMA user_version')
    } catch (error) {
      this.connection.close()
      throw error
    }
    this.fileIds = new Map([file, `${file}-wal`, `${file}-shm`].map((path) => [path, getFileId(path)]))
  }

  /** Reads all of a file that nothing else has open. */
  static isSound(file: string): boolean {
    if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return false
    try {
      using connection = new DatabaseSync(file)
      connection.exec('SELECT 1 FROM settings')
      return connection.prepare('PRAGMA integrity_check(1)').get()!.integrity_check === 'ok'
    } catch {
      return false
    }
  }

  get format(): number {
    return this.get<{ user_version: number }>('SELECT * FROM pragma_user_version')!.user_version
  }

  set format(version: number) {
    this.exec(`PRAGMA user_version = ${version}`)
  }

  /** The first of the open files that was moved, deleted or replaced. SQLite itself would go on writing to it. */
  findDisplacedFile(): { path: string; isReplaced: boolean } | undefined {
    if (!this.connection.isOpen) return undefined
    for (const [path, openedId] of this.fileIds) {
      const currentId = getFileId(path)
      if (currentId !== openedId) return { path, isReplaced: currentId !== undefined }
    }
  }

  /** Writes all that is committed to a new file, and holds up no writer. It also works after a displacement. */
  copyTo(file: string): void {
    this.explained(() => this.prepared('VACUUM INTO ?').run(file), file)
  }

  /** Replaces the whole content by that of the database `source`, in one transaction. */
  async replaceWith(source: string): Promise<void> {
    using connection = new DatabaseSync(source, { readOnly: true })
    await backup(connection, this.file)
  }

  /** Moves the commits in the log into the main file, as far as readers and disk space allow, and empties the log. */
  checkpoint(): void {
    try {
      this.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)')
    } catch {
      // The remaining commits stay in the log, and are read at the next opening.
    }
    this.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`)
  }

  exec(sql: string): void {
    this.explained(() => this.connection.exec(sql))
  }

  run(sql: string, ...values: SqlValue[]): { changes: number; lastInsertRowid: number } {
    if (!this.inTransaction) return this.transaction(() => this.run(sql, ...values))
    const { changes, lastInsertRowid } = this.explained(() => this.prepared(sql).run(...values))
    return { changes: Number(changes), lastInsertRowid: Number(lastInsertRowid) }
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.explained(() => this.prepared(sql).all(...values)) as Row[]
  }

  /** The first row, if any. */
  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.explained(() => this.prepared(sql).get(...values)) as Row | undefined
  }

  /** Streams rows. Read them to the end: an unfinished read keeps its view of the database. */
  iterate<Row>(sql: string, ...values: SqlValue[]): Iterable<Row> {
    return this.explained(() => this.connection.prepare(sql).iterate(...values)) as Iterable<Row>
  }

  /** All of `work` or none of it. It must not be async; transactions may nest. */
  transaction<Result>(work: () => Result): Result {
    const nested = this.inTransaction
    if (nested) this.exec('SAVEPOINT nested')
    else this.begin()
    try {
      const result = work()
      if (nested) this.exec('RELEASE nested')
      else this.commit()
      return result
    } catch (error) {
      // SQLite has already rolled back after some failures, such as a full disk.
      if (this.connection.isTransaction) this.exec(nested ? 'ROLLBACK TO nested; RELEASE nested' : 'ROLLBACK')
      throw error
    }
  }

  close(): void {
    if (!this.connection.isOpen) return
    // SQLite skips its own checkpoint after a move. A stale log would then be applied to a file that replaced this one.
    this.checkpoint()
    this.connection.close()
  }

  [Symbol.dispose](): void {
    this.close()
  }

  private get inTransaction(): boolean {
    return this.explained(() => this.connection.isTransaction)
  }

  /** SQLite's own waiting tries ever more rarely, and would keep missing the gaps between a job's transactions. */
  private begin(): void {
    const deadline = Date.now() + BUSY_TIMEOUT_MS
    try {
      for (;;) {
        try {
          return this.exec('PRAGMA busy_timeout = 1; BEGIN IMMEDIATE')
        } catch (error) {
          if (resultCode((error as Error).cause) !== SQLITE_BUSY || Date.now() > deadline) throw error
        }
      }
    } finally {
      this.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`)
    }
  }

  /** The first check keeps the commit out of a displaced file. The second covers a move during the commit. */
  private commit(): void {
    this.assertNotDisplaced()
    this.exec('COMMIT')
    this.assertNotDisplaced()
  }

  private assertNotDisplaced(): void {
    const displaced = this.findDisplacedFile()
    if (displaced) throw new DisplacedError(`${displaced.path}: this file was moved, deleted or replaced while open.`)
  }

  private explained<Result>(work: () => Result, file = this.file): Result {
    // A request can outlast the closing of its project.
    if (!this.connection.isOpen) throw new Error('The project has been closed.')
    return explainFailure(file, work)
  }

  private prepared(sql: string): StatementSync {
    return this.statements.getOrInsertComputed(sql, () => this.connection.prepare(sql))
  }
}

/** Throws no UserError: the request was good, so the window must keep the edit and send it again. */
function explainFailure<Result>(file: string, work: () => Result): Result {
  try {
    return work()
  } catch (cause) {
    const advice = ADVICE[resultCode(cause)]
    throw advice ? Object.assign(new Error(`${file}: ${advice}`, { cause }), { code: 'SQLITE' }) : cause
  }
}
