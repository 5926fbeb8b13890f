import { z } from 'zod'
import type { Progress } from '../progress'
import { endpoint, engineEvent } from './contract'
import type { ImportRequest } from './exchange'

export interface Job {
  /** The kind of work. Only one of a kind runs at a time. */
  name: string
  /** For the window, such as "Building silver data". */
  title: string
  /** What to tell a user who has gone to another screen meanwhile. */
  whenDone?: string
  /** It started unasked and goes on later from where it stops, so nobody need wait for it. */
  inBackground?: boolean
  state: 'running' | 'cancelling' | 'done' | 'cancelled' | 'failed'
  progress: Progress
  error?: string
}

export function isActive(job: Job | undefined): boolean {
  return job?.state === 'running' || job?.state === 'cancelling'
}

/** Whether closing the project would cost the user this job's work. */
export const isAwaited = (job: Job) => isActive(job) && !job.inBackground

/** Starting it again, with the same request, goes on from its checkpoint. */
export type Unfinished =
  { name: 'build' | 'train' } | { name: 'import'; request: ImportRequest; saved: number; total: number }

export const jobsApi = {
  /** The latest job of each kind since the project was opened. */
  list: endpoint('jobs.list').returns<Job[]>(),
  unfinished: endpoint('jobs.unfinished').returns<Unfinished[]>(),
  forget: endpoint('jobs.forget', z.object({ name: z.string() })).returns(),
  cancel: endpoint('jobs.cancel', z.object({ name: z.string() })).returns(),
}

export const jobChanged = engineEvent<Job>('jobs.changed')
