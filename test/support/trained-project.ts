import { cp, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { beginRun, begunFolder, completeRun } from '@main/project/begun-run'
import { saveAnnotation } from '@main/project/layers'
import { addSentences, setSplit } from '@main/project/pool'
import type { Project } from '@main/project/project'
import { nextRun, recordRun, runFolder } from '@main/project/runs'
import { trainingFilesIn } from '@main/project/training-files'
import type { Split } from '@shared/annotation'
import { TrainSettings } from '@shared/api/train'
import type { Sentence } from '@shared/sentence'
import type { TrainOptions } from '@shared/training'
import { tinyEncoder } from './tiny-encoder'

/** Adds finished sentences of the annotator `one`, and returns their ids. */
export function addGold({ db }: Project, sentences: Sentence[], split: Split): number[] {
  return db.transaction(() => {
    const ids = addSentences(db, sentences, 'imported')
    ids.forEach((id, at) => saveAnnotation(db, id, 'one', { ...sentences[at]!, status: 'done' }))
    setSplit(db, ids, split)
    return ids
  })
}

/** A run of the tiny encoder, as Train records it, but with options that the window does not offer. */
export async function addRun(project: Project, options: Partial<TrainOptions>): Promise<void> {
  // Only a bundler can load the trainer, and benchmarks use this file without one.
  const { train } = await import('@main/training/train')
  const encoder = options.encoder ?? (await tinyEncoder())
  const { id } = await beginRun(project, { settings: TrainSettings.parse({ head: options.head, encoder }) })
  await train({ ...trainingFilesIn(begunFolder(project)), ...options, encoder, out: runFolder(project, id) })
  await completeRun(project)
}

/** Gives the project a copy of a model, as if it had trained it. */
export async function adoptModel(project: Project, model: string): Promise<number> {
  const { id, folder } = nextRun(project)
  await cp(model, folder, { recursive: true })
  const summary = JSON.parse(await readFile(join(model, 'training.json'), 'utf8'))
  const exposure = { gold: [], heldOut: [] }
  recordRun(project, { id, scoredOnGold: false, settings: TrainSettings.parse({}), summary, exposure })
  return id
}
