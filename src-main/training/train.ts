// From files of sentences to a model folder.
import { checkModelDestination, writeModel } from '@main/model/folder'
import { assignsTypes, type ModelConfig } from '@main/model/config'
import { newHeads } from '@main/model/model'
import { loadPretrained } from '@main/model/pretrained'
import { nameVectors } from '@main/model/type-names'
import { UNCALIBRATED } from '@shared/analysis/calibration'
import { UserError } from '@shared/errors'
import { LSTM_ENCODER } from '@shared/offline'
import type { Watcher } from '@shared/progress'
import { seededRandom, shuffled, type Random } from '@shared/random'
import { Spellings } from '@shared/spellings'
import type { TrainOptions, TrainProgress, TrainSummary } from '@shared/training'
import { removeCheckpoints } from './checkpoints'
import type { Start } from './course'
import { readTrainingData, type TrainingData } from './data'
import { rememberSpeed } from './estimate'
import { checkEncoderOptions, startLstm } from './lstm-start'
import { planTraining, type Plan } from './plan'
import { standardisedOutput } from './standardise'
import { superviseFit } from './supervise'
import { TransformerCourse } from './transformer-course'

export async function train(options: TrainOptions, watcher: Watcher<TrainProgress> = {}): Promise<TrainSummary> {
  const { seed = 1, out } = options
  if (!options.silver?.length && !options.gold?.length)
    throw new UserError('There is nothing to train on. Give --silver, --gold or both.')
  checkEncoderOptions(options)
  await checkModelDestination(out, options.overwrite)

  const random = seededRandom(seed)
  const readingBegan = performance.now()
  watcher.onProgress?.({ stage: 'Reading the sentences' })
  const data = await readTrainingData(options, random, watcher.signal)
  const readingTook = performance.now() - readingBegan
  const size = options.plannedFor ?? { silver: data.silver.length, gold: data.gold.length, task: data.task }
  const plan = planTraining(options, size)
  const { encoder, minutes } = plan
  const pretrained = encoder === LSTM_ENCODER ? undefined : await loadPretrained(encoder, watcher)
  // The time budget covers everything but fetching the encoder, which a slow connection could make use it all.
  const began = performance.now() - readingTook

  watcher.onProgress?.({ stage: 'Preparing the model' })
  const common = { task: data.task, decision: { ...UNCALIBRATED, threshold: 0.5 }, types: [...data.hierarchy.entries] }
  const { untrained, courseOn } = pretrained
    ? await startTransformer(pretrained, { ...options, ...plan }, common, data, random)
    : await startLstm(options, common, data, random, watcher)
  const { model, best, history, ...run } = await superviseFit(
    untrained,
    courseOn,
    data,
    { ...options, minutes, began, seed },
    watcher,
  )

  watcher.onProgress?.({ stage: 'Saving the model' })
  const { silver, gold, dev, excluded } = data
  const spellings = new Spellings()
  const warnings = [...data.warnings, ...data.hierarchy.labels.flatMap((label) => spellings.add(label) ?? [])]
  const summary: TrainSummary = {
    encoder,
    ...run,
    sentences: { silver: silver.length, gold: gold.length, dev: dev.length, excluded, seen: history.at(-1)!.sentences },
    devSource: data.isDevSilver ? 'silver' : data.isDevGiven ? 'given' : 'gold',
    ...(warnings.length && { warnings }),
    best,
    history,
  }
  await writeModel(out, model, summary, options.overwrite)
  await removeCheckpoints(out)
  await rememberSpeed(plan, data.task, summary)
  return summary
}

async function startTransformer(
  pretrained: Awaited<ReturnType<typeof loadPretrained>>,
  { head = 'box', input, trainedLayers }: TrainOptions & Plan,
  common: Pick<ModelConfig, 'task' | 'decision' | 'types'>,
  data: TrainingData,
  random: Random,
): Promise<Start> {
  const encoder = { ...pretrained.config, frozenLayers: frozenLayers(pretrained.config.layers, trainedLayers) }
  const config = { ...common, encoder, head, input }
  const { tokenizer } = pretrained
  const weights = { ...pretrained.weights, ...newHeads(config, random) }
  if (assignsTypes(config)) weights['fixed.names'] = nameVectors(config.types, tokenizer, weights['embeddings.pieces']!)
  const untrained = { config, tokenizer, weights }
  // The start mark that the published input reads varies too little to scale every state by.
  if (assignsTypes(config) && input !== 'mention-context') {
    const typical = [...shuffled(data.gold, random), ...shuffled(data.silver, random)]
    Object.assign(weights, await standardisedOutput(untrained, typical))
  }
  return { untrained, courseOn: (device) => TransformerCourse.create(untrained, data, device) }
}

function frozenLayers(layers: number, trained = layers): number {
  return Math.max(layers - trained, 0)
}
