import { listRuns } from '@main/project/runs'
import { isActive } from '@shared/api/jobs'
import { poolChanged } from '@shared/api/queue'
import type { Engine } from './engine'

/** Has the chosen model, if there is one, look at the sentences that it has not seen. Call it when some arrive. */
export async function suggestForNewSentences(engine: Engine): Promise<void> {
  const { current: project, jobs, events } = engine
  await jobs.cancel('predict')
  // A training that is running will do this with its own model.
  const superseded = jobs.all.some((job) => ['train', 'predict'].includes(job.name) && isActive(job))
  if (superseded || !project || engine.current !== project || listRuns(project).length === 0) return
  let stage = ''
  const onProgress = (progress: { stage: string }) => {
    if (progress.stage !== stage) events.emit(poolChanged)
    stage = progress.stage
  }
  void jobs
    .start('predict', { folder: project.info.folder }, { title: 'Making suggestions', inBackground: true, onProgress })
    .then(() => events.emit(poolChanged))
}
