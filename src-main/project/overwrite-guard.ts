import { statSync, truncateSync } from 'node:fs'
import { DatabaseSync } from 'node:sqlite'
import { pathToFileURL } from 'node:url'
import { DATABASE_FILE } from './folder'
import type { Project } from './project'
import { latestSession } from './session'

/**
 * Detects that project.db was overwritten in place by a copy from another session. The inode stays the same, and SQLite
 * would corrupt the new content by applying the old write-ahead log to it.
 */
export class OverwriteGuard {
  private readonly file: string
  /** Undefined if the main file does not hold the present session, which disables the guard. */
  private readonly session: string | undefined
  private verifiedChangeTime = 0n

  /** Create it after `startSession`. */
  constructor(project: Project) {
    this.file = project.path(DATABASE_FILE)
    const session = project.settings.get(latestSession)
    this.session = session && this.readSession() === JSON.stringify(session) ? JSON.stringify(session) : undefined
  }

  /** Call it only while no job runs: the main file is inconsistent during another process's checkpoint. */
  isOverwritten(): boolean {
    const changeTime = statSync(this.file, { bigint: true, throwIfNoEntry: false })?.ctimeNs
    if (!this.session || !changeTime || changeTime === this.verifiedChangeTime) return false
    const session = this.readSession()
    if (session === this.session) this.verifiedChangeTime = changeTime
    return session !== undefined && session !== this.session
  }

  /** The log belongs to the content that is gone. Once it is empty, closing the connection writes nothing. */
  discardLog(): void {
    truncateSync(`${this.file}-wal`)
  }

  /** From the main file alone. Undefined while that is unreadable, as during the overwriting. */
  private readSession(): string | undefined {
    try {
      using connection = new DatabaseSync(`${pathToFileURL(this.file).href}?immutable=1`, { readOnly: true })
      const row = connection.prepare('SELECT value FROM settings WHERE name = ?').get(latestSession.name)
      return String(row?.value ?? null)
    } catch {
      return undefined
    }
  }
}
