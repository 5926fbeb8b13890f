import { freePath } from '@main/files/output'
import { userPath } from '@main/files/user-path'
import { completeRun, countHeldOutSince, resumableRun } from '@main/project/begun-run'
import { heldOutSentences } from '@main/project/gold'
import type { Project } from '@main/project/project'
import { chooseRun, listRuns, readRun, runFolder } from '@main/project/runs'
import { readBuildReport } from '@main/project/silver'
import { plannedGold } from '@main/project/splits'
import { dataSize, forecast, trainSettings } from '@main/project/train-settings'
import { poolEntries } from '@main/queue/pool-index'
import { pendingDecisions } from '@main/review/decision-store'
import { readCheckpointPosition } from '@main/training/checkpoints'
import type { Job } from '@shared/api/jobs'
import { type LiveTraining, trainApi, trainingMoved, type TrainStatus } from '@shared/api/train'
import type { DataSize, TrainProgress } from '@shared/training'
import type { Engine } from '../engine'
import { route } from '../route'
import { startBuild } from '../start-build'
import { suggestForNewSentences } from '../suggest'

/** Each running training so far, for a window that opens in the middle of it. */
const running = new WeakMap<Project, LiveTraining>()

/** For a cancelled training to finish its step and its dev check, and to write a checkpoint of a large encoder. */
const CHECKPOINT_TIMEOUT_MS = 120_000

export const trainRoutes = [
  route(trainApi.status, (_, { project }) => trainStatus(project)),
  route(trainApi.setSettings, (settings, { project }) => project.settings.set(trainSettings, settings)),
  route(trainApi.forecast, (settings, { project }) => forecast(project, settings)),
  route(trainApi.choose, async ({ run }, engine) => {
    // A running training makes no suggestions, and its model is chosen when it ends.
    engine.jobs.assertIdle('train')
    chooseRun(engine.project, run)
    await suggestForNewSentences(engine)
  }),
  route(trainApi.exportOnnx, async ({ run, parent }, { project, jobs }) => {
    const input = {
      folder: project.info.folder,
      run: readRun(project, run).id,
      out: freePath(userPath(parent), `model-${run}-onnx`),
    }
    const { state } = await jobs.start('export-model', input, { title: 'Exporting the model' })
    return state === 'done' ? input.out : null
  }),
  route(trainApi.start, (_, engine) => startAfresh(engine)),
  route(trainApi.resume, (_, engine) =>
    resumableRun(engine.project) ? startTraining(engine, { resume: true }) : startAfresh(engine),
  ),
  route(trainApi.suggest, (_, engine) => suggestForNewSentences(engine)),
]

async function trainStatus(project: Project): Promise<TrainStatus> {
  const silver = (await readBuildReport(project))?.sentences.kept ?? 0
  const runs = listRuns(project)
  const offered = runs.length > 0 ? (await poolEntries(project.db)).filter(({ retired }) => !retired) : []
  const isCurrent = runs.some(({ chosen, suggests }) => chosen && suggests)
  const made = isCurrent ? offered.filter(({ doubt }) => doubt !== undefined).length : 0
  const gold = await plannedGold(project)
  const { train = [], dev = [], test = [] } = Object.groupBy(gold, ({ split }) => split)
  const heldOut = new Set([...heldOutSentences(project.db), ...dev, ...test].map(({ id }) => id))
  const interrupted = resumableRun(project)
  return {
    data: { silver, gold: train.length, heldOut: heldOut.size },
    pendingDecisions: await pendingDecisions(project),
    settings: project.settings.get(trainSettings),
    live: running.get(project) ?? { points: [] },
    interrupted: interrupted !== undefined,
    checkpoint: interrupted && (await readCheckpointPosition(runFolder(project, interrupted.id))),
    heldOutSince: interrupted && countHeldOutSince(project, interrupted),
    runs,
    suggestions: { made, pending: offered.length - made },
  }
}

/** What was decided in review reaches the silver data only through a build. */
async function startAfresh(engine: Engine): Promise<void> {
  const size = await dataSize(engine.project)
  const start = () => startTraining(engine, { size })
  return (await pendingDecisions(engine.project)) > 0 ? startBuild(engine, start) : start()
}

async function startTraining(engine: Engine, how: { size: DataSize } | { resume: true }): Promise<void> {
  const { project, jobs, events } = engine
  await jobs.cancel('predict')
  jobs.assertIdle('build', 'train', 'robustness', 'backup')
  const live: LiveTraining = { points: [] }
  let hasStepped = false
  const onProgress = ({ stage, point, device, resumedAt }: TrainProgress) => {
    hasStepped ||= stage === 'Training'
    // A training that goes on from a checkpoint sends its earlier points again.
    if (resumedAt !== undefined) live.points = []
    if (point) live.points.push(point)
    live.device = device ?? live.device
    live.resumedAt = resumedAt ?? live.resumedAt
    if (point || device || resumedAt) events.emit(trainingMoved, live)
  }
  const input = { folder: project.info.folder, settings: project.settings.get(trainSettings), ...how }
  const ended = jobs.start('train', input, {
    title: 'Training',
    whenDone: 'The model is trained. Its suggestions are on their way to Annotate.',
    onProgress,
    getCancelTimeoutMs: () => (hasStepped ? CHECKPOINT_TIMEOUT_MS : undefined),
  })
  running.set(project, live)
  const afterwards = async ({ state }: Job) => {
    running.delete(project)
    // The process may have died just after it saved the model.
    if (state === 'done' || (await completeRun(project))) await suggestForNewSentences(engine)
  }
  ended.then(afterwards).catch(console.error)
}
