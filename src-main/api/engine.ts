import { setProjectDirectory } from '@main/files/directories'
import { LiveModel } from '@main/inspect/live-model'
import { Jobs } from '@main/jobs/jobs'
import { completeRun } from '@main/project/begun-run'
import { DisplacedError } from '@main/project/database'
import { Events } from '@main/project/events'
import { lockProject, sweepFolder } from '@main/project/folder'
import { OverwriteGuard } from '@main/project/overwrite-guard'
import type { Project } from '@main/project/project'
import { rememberProject } from '@main/project/recent'
import { applyRecoveryBackups, describeDisplacement, type Recovery, saveRecoveryBackup } from '@main/project/recovery'
import { startSession } from '@main/project/session'
import { poolEntries } from '@main/queue/pool-index'
import { isActive } from '@shared/api/jobs'
import type { PathRequest } from '@shared/api/paths'
import { type Displacement, projectDisplaced, projectSwitched, type RecoveryNotice } from '@shared/api/project'
import { UserError } from '@shared/errors'

/** What only a desktop can do. */
export interface Host {
  choosePaths?: (request: PathRequest) => Promise<string[]>
}

type Opener = (events: Events) => Promise<Project | undefined>

/** So that a move is also noticed between requests, while jobs run and before the engine is stopped. */
const DISPLACEMENT_POLL_MS = 250

/** What every route is given: the one open project, its jobs, and the line to the windows. */
export class Engine {
  readonly events = new Events()
  readonly liveModel = new LiveModel()
  jobs = new Jobs(this.events)
  current: Project | undefined
  /** Set from the loss of a project until the next switch. `key` is the one that its windows still send. */
  displacement: (Displacement & { key: string }) | undefined
  recoveryNotices: RecoveryNotice[] = []
  private unlock?: () => void
  private overwriteGuard?: OverwriteGuard
  private pollTimer?: NodeJS.Timeout
  private switching: Promise<unknown> = Promise.resolve()
  private closingDisplaced: Promise<void> | undefined

  constructor(readonly host: Host = {}) {}

  get project(): Project {
    if (this.current) return this.current
    if (this.displacement) throw new DisplacedError(this.displacement.message)
    throw new UserError('No project is open. Open or create one.')
  }

  /** One switch at a time, also on a double click. The project that is open stays open if the next cannot be. */
  switchTo(open: Opener): Promise<void> {
    const switched = this.switching.then(() => this.switchNow(open))
    this.switching = switched.catch(() => {})
    return switched
  }

  /** Closes the project if its files were moved, deleted or replaced, and tells the windows. */
  async closeIfDisplaced(): Promise<void> {
    const project = this.current
    const message = project && describeDisplacement(project)
    if (message) this.closingDisplaced = this.closeDisplaced(project, message, saveRecoveryBackup(project))
    else if (project && !this.jobs.all.some(isActive) && this.overwriteGuard?.isOverwritten()) {
      this.overwriteGuard.discardLog()
      const cause = `${project.info.folder}: project.db was overwritten by another copy while Handbox had it open.`
      this.closingDisplaced = this.closeDisplaced(project, cause, { recoveryFailure: 'The former content is gone.' })
    }
    await this.closingDisplaced
  }

  async close(): Promise<void> {
    await this.closeIfDisplaced()
    await this.release(this.current)
    this.current = undefined
    setProjectDirectory(undefined)
  }

  private async closeDisplaced(project: Project, message: string, saving: Recovery | Promise<Recovery>): Promise<void> {
    const { key, folder } = project.info
    this.current = undefined
    const displacement = (this.displacement = { key, folder, message })
    const [recovery] = await Promise.all([saving, this.jobs.cancelAll()])
    await this.release(project)
    this.events.emit(projectDisplaced, Object.assign(displacement, recovery))
  }

  private async switchNow(open: Opener): Promise<void> {
    await this.closeIfDisplaced()
    this.jobs.assertIdle()
    // The user may choose to create or restore a project in the vacated directory.
    if (!this.current) setProjectDirectory(undefined)
    const next = await open(this.events)
    if (next && next.info.key === this.current?.info.key) return next.close()
    const { unlock, recoveryNotices = [] } = next ? await claimProject(next) : {}
    await this.close()
    this.current = next
    this.unlock = unlock
    this.displacement = undefined
    this.recoveryNotices = recoveryNotices
    this.jobs = new Jobs(this.events, next?.settings)
    if (next) {
      setProjectDirectory(next.info.folder)
      this.overwriteGuard = new OverwriteGuard(next)
      this.pollTimer = setInterval(() => void this.closeIfDisplaced(), DISPLACEMENT_POLL_MS).unref()
      // Read while the window loads. A failure shows when the queue is first asked.
      poolEntries(next.db).catch(() => {})
      await rememberProject(next.info)
    }
    this.events.emit(projectSwitched)
  }

  private async release(project: Project | undefined): Promise<void> {
    clearInterval(this.pollTimer)
    this.overwriteGuard = undefined
    await Promise.all([this.jobs.cancelAll(), this.liveModel.stop()])
    project?.close()
    this.unlock?.()
    this.unlock = undefined
  }
}

/** Locks a newly opened project and completes what its last session left undone. It closes the project on a failure. */
async function claimProject(project: Project): Promise<{ unlock: () => void; recoveryNotices: RecoveryNotice[] }> {
  using rollback = new DisposableStack()
  rollback.defer(() => project.close())
  const unlock = lockProject(project.info.folder)
  rollback.defer(unlock)
  await sweepFolder(project.info.folder)
  const recoveryNotices = await applyRecoveryBackups(project)
  // On a full disk the project must still open; the next opening or training tries again.
  await startSession(project).catch(console.error)
  await completeRun(project).catch(console.error)
  rollback.move()
  return { unlock, recoveryNotices }
}
