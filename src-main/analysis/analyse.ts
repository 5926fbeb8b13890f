// One pass over gold sentences that feeds every analysis of one model.
import type { Recogniser } from '@main/inference/recogniser'
import { assignsTypes } from '@main/model/config'
import type { Report } from '@shared/analysis/report'
import { Scorer } from '@shared/metrics'
import type { Watcher } from '@shared/progress'
import {
  batchesOf,
  createNormalizers,
  noGoldError,
  usesGoldSpans,
  type ScoringOptions,
  type Sentences,
} from './batches'
import { boxIndices, hasBoxes } from './boxes'
import { conllCoverage } from './conll-coverage'
import { ErrorTally } from './errors'
import { isUfet, levelsOf } from './levels'
import { matchSpans } from './matching'
import { notesOn } from './notes'
import { ProbabilityAnalyses } from './probabilities'
import { LevelTally, TypeTally } from './type-scores'

export interface AnalyseOptions extends ScoringOptions {
  /** The types whose boxes and conditionals are given; by default the most used. */
  boxesOf?: readonly string[]
}

export async function analyse(
  recogniser: Recogniser,
  sentences: Sentences,
  { boxesOf, ...options }: AnalyseOptions = {},
  watcher: Watcher = {},
): Promise<Report> {
  const { config, hierarchy, decision } = recogniser
  const goldSpans = usesGoldSpans([recogniser], options.goldSpans)
  // A misspelt type is refused before the long work.
  if (boxesOf?.length) boxIndices(recogniser, boxesOf)

  const { hierarchies, normalizeGold, normalizePrediction } = createNormalizers([recogniser], options)
  const scorer = new Scorer(hierarchies)
  const errors = new ErrorTally(hierarchy)
  const types = new TypeTally()
  const levels = levelsOf(hierarchy).map((level) => new LevelTally(level))
  const probabilities = assignsTypes(config) ? new ProbabilityAnalyses(recogniser, options.translateLabels) : undefined
  let [count, untyped] = [0, 0]
  for await (const batch of batchesOf(sentences, 'Analysing', watcher)) {
    const gold = batch.map(normalizeGold)
    const typed = await probabilities?.add(gold)
    const predictions = goldSpans ? typed! : await recogniser.predict(gold)
    gold.forEach((sentence, row) => {
      const predicted = normalizePrediction(predictions[row]!)
      const matches = matchSpans(sentence, predicted)
      scorer.add(sentence, predicted)
      errors.add(sentence, matches)
      for (const tally of [types, ...levels]) tally.add(matches)
      untyped += sentence.mentions.filter(({ labels }) => !labels.length).length
    })
    count += batch.length
  }
  if (!scorer.counts.gold) throw noGoldError()

  const byType = types.scores
  const used = byType.map(({ label }) => label)
  const report = {
    sentences: count,
    mentions: scorer.counts,
    goldSpans,
    decision,
    scores: scorer.scores,
    errors: errors.errors,
    byType,
    byLevel: levels.map((level) => level.score),
    doubts: [],
    doubtCount: 0,
    ...probabilities?.parts,
    boxes: hasBoxes(recogniser) ? await probabilities!.boxes(used, boxesOf) : undefined,
    conllCoverage: probabilities && !isUfet(hierarchy) ? conllCoverage(hierarchy) : undefined,
  }
  return { ...report, notes: notesOn(report, recogniser, untyped) }
}
