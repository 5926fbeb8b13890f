// Work that a kill, a failure or Cancel left half done, so that the window can offer to go on with it.
import type { ImportRequest } from '@shared/api/exchange'
import type { Unfinished } from '@shared/api/jobs'
import { setting, type Settings } from './settings'

/** Saved with each batch of an import but the last. */
export interface ImportCheckpoint {
  request: ImportRequest
  /** Of the request and all that was read for it. */
  digest: string
  saved: number
  total: number
  stepId?: number
}

export const importCheckpoint = setting<ImportCheckpoint | null>('import.checkpoint', null)

/** These keep their checkpoints in files, and find them when they are started again. */
const RESUMABLE = ['build', 'train'] as const
const running = (name: string) => setting(`jobs.running.${name}`, false)

export function markRunning(settings: Settings, name: string, isRunning: boolean): void {
  if (RESUMABLE.some((resumable) => resumable === name)) settings.set(running(name), isRunning)
}

export function unfinishedWork(settings: Settings): Unfinished[] {
  const killed = RESUMABLE.filter((name) => settings.get(running(name))).map((name) => ({ name }))
  const checkpoint = settings.get(importCheckpoint)
  if (!checkpoint) return killed
  const { request, saved, total } = checkpoint
  return [{ name: 'import', request, saved, total }, ...killed]
}

export function forgetUnfinished(settings: Settings, name: string): void {
  if (name === 'import') settings.set(importCheckpoint, null)
  else markRunning(settings, name, false)
}
