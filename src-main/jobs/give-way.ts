// Keeps jobs from slowing the window down.
import type { ChildProcess } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { constants, getPriority, setPriority } from 'node:os'

const { PRIORITY_NORMAL, PRIORITY_BELOW_NORMAL, PRIORITY_LOW } = constants.priority

/**
 * Linux divides the processor among sessions before it looks at priorities, so jobs that fill every core get a session
 * of their own there. The others may hold the project's write lock, and an edit would wait while they were held back.
 */
const FILLS_EVERY_CORE = new Set(['train', 'robustness'])
/**
 * A low session yields to every other program too, so it is low only for this long after the window's last request.
 * Reading a sentence and searching the types make none.
 */
const IN_USE_MS = 60_000
const RETRY_MS = 150

/** Each job's session, by its process, with the priority that it has. */
const sessions = new Map<number, number>()
let inUse: NodeJS.Timeout | undefined

export const needsOwnSession = (job: string): boolean => process.platform === 'linux' && FILLS_EVERY_CORE.has(job)

export function giveWay(child: ChildProcess, hasOwnSession: boolean): void {
  child.once('spawn', () => {
    const pid = child.pid!
    try {
      setPriority(pid, Math.max(getPriority(), PRIORITY_BELOW_NORMAL))
    } catch {
      // The child has already ended, which is reported as usual.
    }
    if (!hasOwnSession) return
    sessions.set(pid, PRIORITY_NORMAL)
    child.once('exit', () => sessions.delete(pid))
    adjustSessions()
  })
}

export function noteWindowInUse(): void {
  clearTimeout(inUse)
  inUse = setTimeout(() => {
    inUse = undefined
    adjustSessions()
  }, IN_USE_MS).unref()
  adjustSessions()
}

function adjustSessions(): void {
  const wanted = inUse ? PRIORITY_LOW : PRIORITY_NORMAL
  for (const [pid, priority] of sessions) {
    if (priority === wanted) continue
    try {
      writeFileSync(`/proc/${pid}/autogroup`, String(wanted))
      sessions.set(pid, wanted)
    } catch (error) {
      // The kernel takes one such change in a tenth of a second. Any other failure means that it does not group by session.
      if ((error as NodeJS.ErrnoException).code === 'EAGAIN') setTimeout(adjustSessions, RETRY_MS).unref()
    }
  }
}
