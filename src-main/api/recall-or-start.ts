// Inspect's results on the gold: worked out by a job, and kept for as long as they hold.
import { computeGoldDigest } from '@main/inspect/gold-digest'
import type { Project } from '@main/project/project'
import { goldIn } from '@main/project/splits'
import { typesRevision } from '@main/project/type-store'
import type { AnalysisRequest, ComparisonRequest, OnGold, SurveyRequest } from '@shared/api/inspect'
import { isActive } from '@shared/api/jobs'
import type { Engine } from './engine'

/** Each route pairs a job with its own kind of request, which a union of the three cannot say. */
type JobInput = AnalysisRequest & ComparisonRequest & { folder: string }

const KEPT_RESULTS = 6
/**
 * A window that waits asks again as soon as the job ends, and gets that result even if a colleague has edited
 * meanwhile: it has heard of the edit, and marks the result as stale. One that comes later knows of no edit.
 */
const COLLECTING_MS = 2000
const TITLES = {
  analyse: 'Analysing the model',
  compare: 'Comparing the models',
  'survey-boxes': 'Measuring the boxes',
}

interface Started {
  request: string
  /** Stands for all that the result depends on. */
  key: string
  doneAt?: number
}

interface Memory {
  /** The latest, by their keys. */
  results: Map<string, unknown>
  /** What each job was last started for, until its result is collected. */
  started: Map<string, Started>
}

const memories = new WeakMap<Project, Memory>()

/** The result if it is known. Otherwise its job is started, in place of one that works on an earlier request. */
export async function recallOrStart<Result>(
  { project, jobs }: Engine,
  name: keyof typeof TITLES,
  request: AnalysisRequest | ComparisonRequest | SurveyRequest,
): Promise<OnGold<Result> | null> {
  if (!memories.has(project)) memories.set(project, { results: new Map(), started: new Map() })
  const { results, started } = memories.get(project)!
  const asked = JSON.stringify(request)
  const last = started.get(name)
  if (last?.request === asked && Date.now() - (last.doneAt ?? 0) < COLLECTING_MS) {
    started.delete(name)
    return results.get(last.key) as OnGold<Result>
  }

  const gold = await goldIn(project, request.split)
  const key = JSON.stringify([name, request, typesRevision(project.db), computeGoldDigest(gold)])
  if (results.has(key)) return results.get(key) as OnGold<Result>

  const running = () => jobs.all.find((job) => job.name === name && isActive(job))
  while (running()) {
    if (started.get(name)?.key === key && running()!.state === 'running') return null
    await jobs.cancel(name)
  }
  const work: Started = { request: asked, key }
  started.set(name, work)
  const onDone = (result: unknown) => {
    results.set(key, result)
    work.doneAt = Date.now()
    if (results.size > KEPT_RESULTS) results.delete(results.keys().next().value!)
  }
  const input = { folder: project.info.folder, ...request } as JobInput
  void jobs.start(name, input, { title: TITLES[name], inBackground: true, onDone })
  return null
}
