import type { ScoringOptions } from '@main/analysis/batches'
import type { Recogniser } from '@main/inference/recogniser'
import { findImportedSilver } from '@main/project/article-links'
import { labelTranslator } from '@main/project/former-types'
import { Project } from '@main/project/project'
import { exposedTo, readRun } from '@main/project/runs'
import { goldIn, type SplitSentence } from '@main/project/splits'
import type { Split } from '@shared/annotation'
import type { OnGold } from '@shared/api/inspect'
import type { Watcher } from '@shared/progress'
import { computeGoldDigest } from './gold-digest'
import { loadRun } from './run-model'

/** For a job: does `work` with the runs' models on a split, and notes how much of it they could have learned from. */
export async function onGold<Result>(
  { folder, split }: { folder: string; split: Split },
  runs: number[],
  { onProgress }: Watcher,
  work: (sentences: SplitSentence[], scoring: ScoringOptions, ...models: Recogniser[]) => Promise<Result>,
): Promise<OnGold<Result>> {
  onProgress?.({ stage: 'Loading the model' })
  const project = await Project.open(folder)
  const sentences = await goldIn(project, split)
  const silverIds = await findImportedSilver(project, sentences)
  const exposed = new Set(runs.flatMap((id) => exposedTo(project, readRun(project, id), sentences, silverIds)))
  const models = await Promise.all(runs.map((id) => loadRun(project, id)))
  const scoring = { hierarchies: [project.hierarchy], translateLabels: labelTranslator(project) }
  const result = await work(sentences, scoring, ...models).finally(() =>
    Promise.all(models.map((model) => model.release())),
  )
  return {
    result,
    ids: sentences.map(({ id }) => id),
    trainedOn: exposed.size,
    goldDigest: computeGoldDigest(sentences),
  }
}
