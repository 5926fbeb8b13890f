// A model's folder and its row cannot be written in one step. So all of the row but the summary is stored before the
// training, and whoever then finds the folder completes it.
import { existsSync, readFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { SUMMARY_FILE } from '@main/model/config'
import { hasCheckpoint, removeCheckpoints } from '@main/training/checkpoints'
import type { TrainSettings } from '@shared/api/train'
import type { Watcher } from '@shared/progress'
import type { DataSize, TrainSummary } from '@shared/training'
import { heldOutSentences } from './gold'
import type { Project } from './project'
import { MODELS_FOLDER, nextRun, recordRun, runFolder, type FinishedRun } from './runs'
import { setting } from './settings'
import { trainingFilesIn, writeExcluded, writeTrainingFiles } from './training-files'
import { markRunning } from './unfinished'

export interface RunRequest {
  settings: TrainSettings
  /** As the Train screen had it, so that the training downloads no other encoder than the screen named. */
  size?: DataSize
}

type BegunRun = Omit<FinishedRun, 'summary'> & RunRequest

export const begunRun = setting<BegunRun | null>('train.begunRun', null)

/** Annotating goes on during a training, so one that is interrupted needs a copy of the sentences that it began with. */
export const begunFolder = (project: Project) => project.path(MODELS_FOLDER, '.training-data')

/** Takes the place of any interrupted run. */
export async function beginRun(project: Project, request: RunRequest, watcher?: Watcher): Promise<BegunRun> {
  const { id } = nextRun(project)
  await removeWork(project, id)
  const exposure = await writeTrainingFiles(project, begunFolder(project), watcher)
  const run = { id, scoredOnGold: trainingFilesIn(begunFolder(project)).dev !== undefined, exposure, ...request }
  project.settings.set(begunRun, run)
  return run
}

/** The begun run, if it has got far enough to be worth going on with. */
export function resumableRun(project: Project): BegunRun | undefined {
  const run = project.settings.get(begunRun)
  if (run && hasCheckpoint(runFolder(project, run.id)) && existsSync(begunFolder(project))) return run
}

export function countHeldOutSince({ db }: Project, { exposure }: BegunRun): number {
  return new Set(heldOutSentences(db).map(({ id }) => id)).difference(new Set(exposure.heldOut)).size
}

/**
 * The resumable run, without the sentences that have been held out since it began. If that changes its data, its
 * checkpoint no longer matches, and the training starts from the beginning.
 */
export async function resumeRun(project: Project, signal?: AbortSignal): Promise<BegunRun | undefined> {
  const run = resumableRun(project)
  if (!run || countHeldOutSince(project, run) === 0) return run
  const heldOut = await writeExcluded(project, begunFolder(project), signal)
  const gold = [...new Set(run.exposure.gold).difference(new Set(heldOut))]
  const updated = { ...run, exposure: { gold, heldOut } }
  project.settings.set(begunRun, updated)
  return updated
}

/** Records the begun run if its model is saved, and says whether it was. No other process may be training. */
export async function completeRun(project: Project): Promise<boolean> {
  const { db, settings } = project
  const run = settings.get(begunRun)
  if (!run) return false
  const summary = savedSummary(runFolder(project, run.id))
  if (!summary) return false
  db.transaction(() => {
    recordRun(project, { ...run, summary })
    settings.set(begunRun, null)
    markRunning(settings, 'train', false)
  })
  await removeWork(project, run.id)
  return true
}

/** The checkpoint goes first, so that none is ever left beside other sentences than its own. */
async function removeWork(project: Project, id: number): Promise<void> {
  await removeCheckpoints(runFolder(project, id))
  await rm(begunFolder(project), { recursive: true, force: true })
}

/** A model's folder appears whole or not at all. */
function savedSummary(folder: string): TrainSummary | undefined {
  try {
    return JSON.parse(readFileSync(join(folder, SUMMARY_FILE), 'utf8')) as TrainSummary
  } catch {
    return undefined
  }
}
