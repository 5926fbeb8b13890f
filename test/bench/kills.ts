// Kills the engine at seeded random moments while it takes edits, alone and during an import, a build and a training.
// HANDBOX_KILLS=12 makes a short run. It needs none of the benchmark data.
import { rmSync } from 'node:fs'
import { mkdtemp } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as pause } from 'node:timers/promises'
import { Database } from '@main/project/database'
import { jobsApi } from '@shared/api/jobs'
import { type Random, seededRandom } from '@shared/random'
import { serve } from '../support/serve'
import { Annotator } from './support/annotator'
import { building, editing, importing, training, type Trial } from './support/kill-trials'

const KILLS = Number(process.env.HANDBOX_KILLS ?? 200)
/** After this many kills a job is left to finish, so that its result can be checked. */
const KILLS_A_PROJECT = 5

export default async function killsBenchmark({ work }: { work: string }) {
  const folder = await mkdtemp(join(work, 'kills-'))
  const began = performance.now()
  const figures: Record<string, Tally> = {}
  const share = (part: number) => Math.round(KILLS * part)
  const run = async (trial: Trial, kills: number, seed: number) =>
    (figures[trial.name] = await killRepeatedly(trial, kills, seededRandom(seed), folder))
  // Side by side to save time, but for the training, whose threads need the cores to themselves.
  await Promise.all([
    run(editing(), KILLS - share(0.25) - share(0.15) - share(0.1), 1),
    run(importing(folder, 6000), share(0.25), 2),
    run(building(), share(0.15), 3),
  ])
  await run(await training(), share(0.1), 4)
  const large = newTally()
  await live(importing(folder, 500 * KILLS), [], folder, large)
  rmSync(folder, { recursive: true })
  return {
    ...figures,
    largeImport: { sentences: 500 * KILLS, edits: large.acknowledgedEdits, longestEditMs: large.longestEditMs },
    seconds: (performance.now() - began) / 1000,
  }
}

const newTally = () => ({
  kills: 0,
  acknowledgedEdits: 0,
  lostEdits: 0,
  damagedDatabases: 0,
  /** Killed jobs that had saved some work, and those of them that went on from it. */
  jobsWithCheckpoint: 0,
  jobsResumed: 0,
  jobsFinished: 0,
  wrongResults: 0,
  longestEditMs: 0,
})
type Tally = ReturnType<typeof newTally>

async function killRepeatedly(trial: Trial, kills: number, random: Random, folder: string): Promise<Tally> {
  // Left alone, the job shows how long it takes and what it should make.
  let usualMs = await live(trial, [], folder, newTally())
  const tally = newTally()
  while (tally.kills < kills) {
    const length = Math.min(trial.job ? KILLS_A_PROJECT : Infinity, kills - tally.kills)
    const before = tally.kills
    // A job that goes on has less left to do.
    const delays = Array.from({ length }, (_, kill) => (random() * usualMs) / (trial.job ? 1 + kill / 2 : 1))
    const tookMs = await live(trial, delays, folder, tally)
    if (tally.kills === before) usualMs = tookMs
  }
  console.error(`${trial.name}, ${Math.round(usualMs)} ms when left alone: ${JSON.stringify(tally)}`)
  return tally
}

/** One project's life: killed after each of `delays` unless its job ends first. Returns how long the last run took. */
async function live(trial: Trial, delays: number[], parent: string, tally: Tally): Promise<number> {
  const project = await mkdtemp(join(parent, trial.name))
  await trial.prepare(project)
  const annotator = new Annotator(trial.job ? 20 : 0, trial.status)
  let tookMs = 0
  for (const delay of [...delays, undefined]) {
    // A project that does not open ends the benchmark with the engine's message.
    const server = await serve({ project, env: trial.env })
    try {
      tally.lostEdits += await annotator.countLost(server.call)
      const wentOn = trial.checkpoint?.(project, await server.call(jobsApi.unfinished))
      const [began, stop] = [performance.now(), new AbortController()]
      const edits = annotator.edit(server.call, stop.signal)
      const moment = delay === undefined ? [] : [pause(delay, 'kill', { ref: false })]
      const work = trial.job?.(server) ?? (moment[0] || pause(300))
      const outcome = await Promise.race([...moment, work, edits])
      tookMs = performance.now() - began
      stop.abort()
      if (outcome === 'kill') await server.stop('SIGKILL')
      await edits
      if (outcome === 'kill') {
        tally.kills++
        continue
      }
      if (trial.job) tally.jobsFinished++
      if (wentOn) tally.jobsWithCheckpoint++
      if (await wentOn?.(server)) tally.jobsResumed++
      if (trial.isRight && !(await trial.isRight(server, project))) tally.wrongResults++
      tally.lostEdits += await annotator.countLost(server.call)
      break
    } finally {
      await server.stop()
    }
  }
  const db = new Database(join(project, 'project.db'))
  if (db.get<{ integrity_check: string }>('PRAGMA integrity_check')!.integrity_check !== 'ok') tally.damagedDatabases++
  db.close()
  tally.acknowledgedEdits += annotator.acknowledged
  tally.longestEditMs = Math.max(tally.longestEditMs, annotator.longestMs)
  return tookMs
}
