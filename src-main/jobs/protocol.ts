import type { Progress, Watcher } from '@shared/progress'

export type Work = (input: never, watcher: Required<Watcher>) => Promise<unknown>

export type ToChild = { kind: 'start'; name: string; input: unknown } | { kind: 'cancel' }

export type FromChild =
  { kind: 'progress'; progress: Progress } | { kind: 'done'; result: unknown } | { kind: 'failed'; message: string }

/** How long cancelled work may take to tidy up before it is killed. */
export const GRACE_MS = 5000
