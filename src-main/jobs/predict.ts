import { Recogniser } from '@main/inference/recogniser'
import { detects } from '@main/model/config'
import { readModel } from '@main/model/folder'
import { sentenceTranslator } from '@main/project/former-types'
import { findSentence } from '@main/project/pool'
import { Project } from '@main/project/project'
import { chosenRun, suggestingRun } from '@main/project/runs'
import { clearSuggestions, readSuggestions, setSuggestions } from '@main/project/suggestions'
import { awaitingModel } from '@main/queue/awaiting-model'
import { storeSummaries } from '@main/queue/summary'
import { chunks } from '@shared/chunks'
import type { Watcher } from '@shared/progress'
import type { Sentence } from '@shared/sentence'

const BATCH = 200

/** Stores the chosen model's suggestions a batch at a time, so that they show at once and a stopped job can go on. */
export default async function suggest({ folder }: { folder: string }, { onProgress, signal }: Required<Watcher>) {
  const project = await Project.open(folder)
  const { db, settings } = project
  const run = chosenRun(project)!
  onProgress({ stage: 'Loading the model' })
  const model = await readModel(run.folder)
  const recogniser = await Recogniser.create(model)
  // Data that marks only some mentions, as UFET's does, trains no detector. Such a model types the spans that are there.
  const goldSpans = !detects(model.config)
  const withSpans = (sentence: Sentence & { id: number }): Sentence => {
    const { import: imported, hands } = readSuggestions(db, sentence.id)
    return imported ?? hands ?? { ...sentence, mentions: [] }
  }
  if (settings.get(suggestingRun) !== run.id) {
    db.transaction(() => {
      clearSuggestions(db, 'model')
      settings.set(suggestingRun, run.id)
    })
  }

  const { soon, later } = await awaitingModel(project)
  const total = soon.length + later.length
  const began = performance.now()
  let done = 0
  for (const [stage, ids] of [
    ['Suggesting for the next sentences', soon],
    ['Suggesting for the other sentences', later],
  ] as const) {
    for (const batch of chunks(ids, BATCH)) {
      signal.throwIfAborted()
      const secondsLeft = done ? ((performance.now() - began) / 1000 / done) * (total - done) : undefined
      onProgress({ stage, fraction: done / total, secondsLeft })
      const sentences = batch.flatMap((id) => findSentence(db, id) ?? [])
      const predicted = await recogniser.predict(goldSpans ? sentences.map(withSpans) : sentences, { goldSpans })
      db.transaction(() => {
        // Inside the transaction, since a type may be renamed while the job runs.
        const translate = sentenceTranslator(project)
        const suggested = predicted.map((sentence, index): [number, Sentence] => [
          sentences[index]!.id,
          translate(sentence),
        ])
        setSuggestions(db, 'model', suggested)
        storeSummaries(db, batch)
      })
      done += batch.length
    }
  }
  await recogniser.release()
}
