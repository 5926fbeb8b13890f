import { z } from 'zod'
import {
  type CheckpointPosition,
  DEVICES,
  type DeviceChoice,
  type Effort,
  type TrainPoint,
  type TrainSummary,
  TYPER_INPUTS,
} from '../training'
import { endpoint, engineEvent, path } from './contract'

export const EFFORTS = ['quick', 'standard', 'best'] as const satisfies Effort[]

/** What the Train screen can set. What is empty is left to the training's plan. */
export const TrainSettings = z.object({
  effort: z.enum(EFFORTS).default('quick'),
  /** A Hugging Face name, a folder, or `lstm`. */
  encoder: z.string().trim().default(''),
  /** Word vectors for the LSTM. */
  glove: z.string().trim().default(''),
  head: z.enum(['box', 'vector']).default('box'),
  input: z.enum(['', ...TYPER_INPUTS]).default(''),
  device: z.enum(DEVICES).default('auto'),
})
export type TrainSettings = z.infer<typeof TrainSettings>

/** What one effort would come to, on this machine and this data. */
export interface Forecast {
  effort: Effort
  encoder: string
  /** Whether the encoder has yet to be downloaded. */
  download: boolean
  seconds: number
}

export interface TrainingRun {
  id: number
  /** Milliseconds since 1970. */
  finishedAt: number
  folder: string
  /** Whether the scores are on the project's gold dev split, or on a slice held out of the training data. */
  scoredOnGold: boolean
  settings: TrainSettings
  summary: TrainSummary
  /** Whether it is the one to make the suggestions. */
  chosen: boolean
  /** Whether the stored suggestions are its own. For the chosen run, that is so once the job `predict` has loaded it. */
  suggests: boolean
}

export interface LiveTraining {
  points: TrainPoint[]
  device?: DeviceChoice
  /** The seconds that it had had before it was interrupted. */
  resumedAt?: number
}

export interface TrainStatus {
  /** Sentences that a training would start from. */
  data: { silver: number; gold: number; heldOut: number }
  /** Review decisions that the silver data lacks; training then starts with a build. */
  pendingDecisions: number
  settings: TrainSettings
  /** Of the training that is running. */
  live: LiveTraining
  /** Whether a training was stopped and left a checkpoint, and how much of it that holds. */
  interrupted: boolean
  checkpoint?: CheckpointPosition
  /** How many sentences have been held out since that training began. */
  heldOutSince?: number
  /** The latest first. */
  runs: TrainingRun[]
  /** Sentences that have the chosen model's suggestions, and those that still lack them. */
  suggestions: { made: number; pending: number }
}

export const trainApi = {
  status: endpoint('train.status').returns<TrainStatus>(),
  setSettings: endpoint('train.setSettings', TrainSettings).returns(),
  forecast: endpoint('train.forecast', TrainSettings).returns<Forecast[]>(),
  /** Has this run's model make the suggestions, until another is chosen or trained. Refused during a training. */
  choose: endpoint('train.choose', z.object({ run: z.int() })).returns(),
  /** Answers with the new folder, or with null if the job `export-model` did not finish. */
  exportOnnx: endpoint('train.exportOnnx', z.object({ run: z.int(), parent: path })).returns<string | null>(),
  /** Starts the job `train`, which is followed by the job `predict`. */
  start: endpoint('train.start').returns(),
  /** The same, but an interrupted training goes on, with the sentences and settings that it began with. */
  resume: endpoint('train.resume').returns(),
  /** Starts the job `predict` for the sentences that still lack suggestions. */
  suggest: endpoint('train.suggest').returns(),
}

export const trainingMoved = engineEvent<LiveTraining>('train.moved')
