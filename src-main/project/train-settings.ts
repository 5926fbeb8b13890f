// What the Train screen's settings ask of a training, and what that would cost.
import { existsSync } from 'node:fs'
import { userPath } from '@main/files/user-path'
import { isDownloaded } from '@main/model/hub'
import { estimateSeconds } from '@main/training/estimate'
import { planTraining } from '@main/training/plan'
import { taughtTask } from '@main/training/task'
import { EFFORTS, type Forecast, TrainSettings } from '@shared/api/train'
import { LSTM_ENCODER } from '@shared/offline'
import type { DataSize } from '@shared/training'
import type { Project } from './project'
import { setting } from './settings'
import { readBuildReport } from './silver'
import { goldIn } from './splits'

export const trainSettings = setting('train.settings', TrainSettings.parse({}))

export function wishesOf({ effort, device, head, input, glove, ...settings }: TrainSettings) {
  const named = settings.encoder || process.env.HANDBOX_ENCODER || undefined
  if (named === LSTM_ENCODER) return { effort, device, encoder: named, glove: glove ? userPath(glove) : undefined }
  const encoder = named && existsSync(userPath(named)) ? userPath(named) : named
  return { effort, device, encoder, head, input: input || undefined }
}

/** Before the sentences are read, so it may differ a little from what a training finds. */
export async function dataSize(project: Project): Promise<DataSize> {
  const silver = (await readBuildReport(project))?.sentences.kept ?? 0
  const gold = await goldIn(project, 'train')
  return { silver, gold: gold.length, task: silver ? 'both' : taughtTask(gold) }
}

export async function forecast(project: Project, settings: TrainSettings): Promise<Forecast[]> {
  const size = await dataSize(project)
  const forecasts: Forecast[] = []
  for (const effort of EFFORTS) {
    const wishes = wishesOf({ ...settings, effort })
    const { encoder } = planTraining(wishes, size)
    const download = encoder !== LSTM_ENCODER && !existsSync(encoder) && !isDownloaded(encoder)
    forecasts.push({ effort, encoder, download, seconds: await estimateSeconds(wishes, size) })
  }
  return forecasts
}
