// The whole loop on the sample, as a script would run it.
import { join } from 'node:path'
import { samplePaths } from '@main/files/sample'
import { evaluate, type Evaluation } from '@main/formats/evaluate'
import { buildSilver } from '@main/hands/build'
import { predictFile } from '@main/inference/predict-file'
import type { BuildReport } from '@shared/build'
import { UserError } from '@shared/errors'
import { causeOfFailure, isDownloadFailure, LSTM_ENCODER } from '@shared/offline'
import type { Watcher } from '@shared/progress'
import type { TrainOptions, TrainProgress, TrainSummary } from '@shared/training'
import { train } from './train'

export interface DemoOptions extends Pick<TrainOptions, 'encoder' | 'minutes' | 'epochs' | 'overwrite'> {
  /** The folder for the silver data, the model and the predictions. */
  out: string
}

export interface DemoResult {
  build: BuildReport
  training: TrainSummary
  evaluation: Evaluation
  predictions: string
}

/** The sample's gold sentences are only scored: the model neither learns from them nor stops on them. */
export async function runDemo(
  { out, overwrite, ...options }: DemoOptions,
  watcher: Watcher<TrainProgress>,
  warn: (message: string) => void,
): Promise<DemoResult> {
  const { corpus, kb, typeMap, gold } = samplePaths()
  const [silver, model, predictions] = [join(out, 'silver'), join(out, 'model'), join(out, 'predictions.jsonl')]
  const build = await buildSilver(
    { corpus: [corpus], kb: [kb], typeMap, exclude: [gold], out: silver, overwrite },
    watcher,
  )
  const trainWith = (encoder?: string) =>
    train({ ...options, encoder, silver: [silver], out: model, overwrite }, watcher)
  const training = await trainWith(options.encoder).catch((error: unknown) => {
    // An encoder that was asked for by name is never replaced.
    if (options.encoder !== undefined || !(error instanceof UserError && isDownloadFailure(error.message))) throw error
    warn(`${causeOfFailure(error.message)} Training the LSTM instead, which needs no download and is less accurate.`)
    return trainWith(LSTM_ENCODER)
  })
  await predictFile({ model, in: gold, out: predictions, overwrite }, watcher)
  return { build, training, evaluation: await evaluate({ gold, predicted: predictions }), predictions }
}
