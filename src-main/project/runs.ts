import { existsSync } from 'node:fs'
import type { PoolSentence } from '@shared/annotation'
import type { TrainingRun } from '@shared/api/train'
import { UserError } from '@shared/errors'
import type { Project } from './project'
import { setting } from './settings'

export const runsSchema = `CREATE TABLE training_runs (
  id INTEGER PRIMARY KEY,
  finished_at INTEGER NOT NULL,
  scored_on_gold INTEGER NOT NULL,
  settings TEXT NOT NULL,
  summary TEXT NOT NULL,
  exposure TEXT NOT NULL
);`

/** The ids of the gold sentences that a run learned from, and of those that were kept from it even as silver. */
export interface Exposure {
  gold: number[]
  heldOut: number[]
}

const chosenId = setting('train.chosenRun', 0)
/** The run whose model made the suggestions that are stored. */
export const suggestingRun = setting('train.suggestingRun', 0)

export const MODELS_FOLDER = 'models'

/** An id may come from someone else's database, and must not become a path. */
export const runFolder = (project: Project, id: number) => project.path(MODELS_FOLDER, String(Number(id)))

export type FinishedRun = Pick<TrainingRun, 'id' | 'scoredOnGold' | 'settings' | 'summary'> & { exposure: Exposure }

/** The new run is also the chosen one. */
export function recordRun(project: Project, { id, scoredOnGold, settings, summary, exposure }: FinishedRun): void {
  const json = [settings, summary, exposure].map((value) => JSON.stringify(value))
  project.db.transaction(() => {
    project.db.run('INSERT INTO training_runs VALUES (?, ?, ?, ?, ?, ?)', id, Date.now(), Number(scoredOnGold), ...json)
    project.settings.set(chosenId, id)
  })
}

/** The latest first. */
export function listRuns(project: Project): TrainingRun[] {
  type Row = { id: number; finished_at: number; scored_on_gold: number; settings: string; summary: string }
  const chosen = project.settings.get(chosenId)
  const suggesting = project.settings.get(suggestingRun)
  return project.db
    .all<Row>('SELECT id, finished_at, scored_on_gold, settings, summary FROM training_runs ORDER BY id DESC')
    .map((row) => ({
      id: Number(row.id),
      finishedAt: row.finished_at,
      folder: runFolder(project, row.id),
      scoredOnGold: Boolean(row.scored_on_gold),
      settings: JSON.parse(row.settings) as TrainingRun['settings'],
      summary: JSON.parse(row.summary) as TrainingRun['summary'],
      chosen: row.id === chosen,
      suggests: row.id === suggesting,
    }))
}

/** The same until a training finishes. */
export function nextRun(project: Project): Pick<TrainingRun, 'id' | 'folder'> {
  for (let id = (listRuns(project)[0]?.id ?? 0) + 1; ; id++) {
    const folder = runFolder(project, id)
    if (!existsSync(folder)) return { id, folder }
  }
}

export function readRun(project: Project, id: number): TrainingRun {
  const run = listRuns(project).find((run) => run.id === id)
  if (!run) throw new UserError(`This project has no model ${id}.`)
  return run
}

/** The run that makes the suggestions. */
export function chosenRun(project: Project): TrainingRun | undefined {
  return listRuns(project).find(({ chosen }) => chosen)
}

export function chooseRun(project: Project, id: number): void {
  project.settings.set(chosenId, readRun(project, id).id)
}

/**
 * Those that the run could learn from: as gold, or as silver because they were not held out until later.
 * `silverIds` names the imported sentences that the silver has too.
 */
export function exposedTo<S extends PoolSentence>(
  project: Project,
  run: TrainingRun,
  sentences: S[],
  silverIds: ReadonlySet<number> = new Set(),
): S[] {
  const row = project.db.get<{ exposure: string }>('SELECT exposure FROM training_runs WHERE id = ?', run.id)!
  const exposure = JSON.parse(row.exposure) as Exposure
  const [gold, heldOut] = [new Set(exposure.gold), new Set(exposure.heldOut)]
  const hadSilver = run.summary.sentences.silver > 0
  return sentences.filter(
    ({ id, source }) => gold.has(id) || (hadSilver && (source === 'silver' || silverIds.has(id)) && !heldOut.has(id)),
  )
}
