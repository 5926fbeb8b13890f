import { explain } from '@main/files/explain'
import { builtEntry } from '@main/files/package-path'
import type { Events } from '@main/project/events'
import type { Settings } from '@main/project/settings'
import { markRunning } from '@main/project/unfinished'
import { isActive, isAwaited, type Job, jobChanged } from '@shared/api/jobs'
import { UserError } from '@shared/errors'
import type { Progress } from '@shared/progress'
import type { jobList } from './list'
import { runChild } from './run-child'

type JobName = keyof typeof jobList
type Signature<Name extends JobName> = (typeof jobList)[Name] extends () => Promise<{
  default: (input: infer Input, watcher: never) => Promise<infer Result>
}>
  ? { input: Input; result: Result }
  : never

export interface JobOptions<Result> extends Pick<Job, 'title' | 'whenDone' | 'inBackground'> {
  onProgress?: (progress: Progress) => void
  /** Called on cancellation. A job that has work to save may need longer than the default before it is killed. */
  getCancelTimeoutMs?: () => number | undefined
  /** Runs in the engine before the job is shown as done; if it throws, the job has failed. */
  onDone?: (result: Result) => void | Promise<void>
}

/** The open project's long work, one job of a kind at a time. */
export class Jobs {
  private readonly latest = new Map<string, { job: Job; cancel: AbortController; ended: Promise<Job> }>()

  constructor(
    private readonly events: Events,
    private readonly settings?: Settings,
  ) {}

  get all(): Job[] {
    return [...this.latest.values()].map(({ job }) => job)
  }

  /** Input and result travel as JSON. The promise never rejects, so a route need not wait for it. */
  start<Name extends JobName>(
    name: Name,
    input: Signature<Name>['input'],
    { onProgress, onDone, getCancelTimeoutMs, ...shown }: JobOptions<Signature<Name>['result']>,
  ): Promise<Job> {
    this.assertIdle(name)
    if (this.settings) markRunning(this.settings, name, true)
    const job: Job = { name, ...shown, state: 'running', progress: { stage: 'Starting' } }
    const cancel = new AbortController()
    const report = (progress: Progress) => {
      onProgress?.(progress)
      this.update(job, { progress })
    }
    const ended = runChild(
      builtEntry('job'),
      name,
      input,
      { signal: cancel.signal, onProgress: report },
      getCancelTimeoutMs,
    )
      .then((result) => onDone?.(result as Signature<Name>['result']))
      .finally(() => this.markEnded(name))
      .then(
        () => this.update(job, { state: 'done' }),
        (error: unknown) =>
          this.update(job, cancel.signal.aborted ? { state: 'cancelled' } : { state: 'failed', error: explain(error) }),
      )
    this.latest.set(name, { job, cancel, ended })
    this.update(job, {})
    return ended
  }

  /** Refuses while any of the named jobs runs, or, if none is named, any that the user is waiting for. */
  assertIdle(...names: JobName[]): void {
    const busy = this.all.find((job) =>
      names.length ? isActive(job) && names.includes(job.name as JobName) : isAwaited(job),
    )
    if (busy) throw new UserError(`“${busy.title}” is still running. Wait for it to end, or cancel it.`)
  }

  /** Resolves once the job's process is gone. */
  async cancel(name: string): Promise<void> {
    const entry = this.latest.get(name)
    if (entry?.job.state === 'running') {
      this.update(entry.job, { state: 'cancelling' })
      entry.cancel.abort()
    }
    await entry?.ended
  }

  async cancelAll(): Promise<void> {
    await Promise.all(this.all.map(({ name }) => this.cancel(name)))
  }

  private markEnded(name: string): void {
    try {
      if (this.settings) markRunning(this.settings, name, false)
    } catch {
      // On a full disk the mark stays, and the window offers to resume the job.
    }
  }

  private update(job: Job, change: Partial<Job>): Job {
    this.events.emit(jobChanged, Object.assign(job, change))
    return job
  }
}
