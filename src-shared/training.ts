import type { Noise } from './analysis/report'
import type { FieldMapping } from './field-mapping'
import type { Interval } from './metrics/interval'
import type { Progress } from './progress'

export type Task = 'both' | 'typing' | 'detection'
export const DEVICES = ['auto', 'cpu', 'webgpu', 'cuda', 'tensorflow'] as const
export type Device = (typeof DEVICES)[number]

/**
 * What the typer reads for a mention: its own pieces in the one pass over the sentence; the published pair of mention
 * and sentence; or the sentence followed by "MENTION is a [MASK]."
 */
export const TYPER_INPUTS = ['sentence', 'mention-context', 'prompt'] as const
export type TyperInput = (typeof TYPER_INPUTS)[number]

/** The most minutes that each of the window's three choices may take. */
export const EFFORT_MINUTES = { quick: 2, standard: 15, best: 60 }
export type Effort = keyof typeof EFFORT_MINUTES

export interface DeviceChoice {
  device: Exclude<Device, 'auto'>
  /** A whole sentence for the user, such as "No GPU was found." */
  reason: string
}

export const DEFAULT_ENCODER = 'sentence-transformers/all-MiniLM-L6-v2'
/** Chosen when the time allows. */
export const LARGER_ENCODER = 'FacebookAI/roberta-base'
export const LARGEST_ENCODER = 'FacebookAI/roberta-large'

export interface DataSize {
  /** In sentences. */
  silver: number
  gold: number
  task: Task
}

export interface TrainOptions {
  /** Files or folders of sentences, in any format that Handbox reads. */
  silver?: string[]
  gold?: string[]
  /** Files of typed names out of any text, for the typer. By default those of each build in `silver`. */
  names?: string[]
  /** Sentences to stop on. By default the data's dev split, or else a slice of the training data. */
  dev?: string
  /** Sentences that must not be trained on, wherever they occur. Those in `dev` never are. */
  exclude?: string[]
  /** How every file's fields are read. By default it is inferred. */
  mapping?: FieldMapping
  /** `figer` or a hierarchy file; by default the types in the data. */
  types?: string
  /** By default, whatever the data can teach. */
  task?: Task
  /** By default boxes, and for the LSTM vectors. */
  head?: 'box' | 'vector'
  input?: TyperInput
  /** A Hugging Face name, a folder or `lstm`. By default, the largest that the time allows. */
  encoder?: string
  /** For the LSTM: a file of word vectors. Without it they are learned. */
  glove?: string
  /** How many of the encoder's layers to train, from the top. By default, as many as the time allows. */
  trainedLayers?: number
  /** What the encoder is chosen for, in place of the sentences that are found. */
  plannedFor?: DataSize
  /** Stands for `minutes`. */
  effort?: Effort
  /** With neither `minutes` nor `epochs`, the length is chosen from the amount of data. */
  minutes?: number
  epochs?: number
  device?: Device
  /** The time between checkpoints. By default a minute, or longer where writing one is slow. */
  checkpointSeconds?: number
  seed?: number
  /** Drops a third of these training labels, to measure robustness. */
  dropLabels?: Noise
  /** The model folder to write. */
  out: string
  /** Allows `out` to be a model folder that exists. */
  overwrite?: boolean
}

export type DevScoreName = 'detectionF1' | 'microF1'

/** One point of the training chart. Scores are percentages on the dev sentences, where they were taken. */
export interface TrainPoint {
  seconds: number
  sentences: number
  loss: number
  detectionF1?: number
  microF1?: number
  /** These two come with the scores, except in a model of Handbox 0.1. */
  intervals?: Partial<Record<DevScoreName, Interval>>
  scoredOn?: { sentences: number; mentions: number }
}

/** How much of a training its checkpoint holds. */
export interface CheckpointPosition {
  seconds: number
  /** From 0 to 1. */
  fraction: number
}

export interface TrainProgress extends Progress {
  point?: TrainPoint
  /** Sent when the training starts, and again if it has to move to another device. */
  device?: DeviceChoice
  /** Sent when an interrupted training goes on: the seconds it had already had. Its earlier points follow. */
  resumedAt?: number
  /** Sent whenever a checkpoint is written or resumed from. */
  checkpoint?: CheckpointPosition
}

export interface TrainSummary {
  encoder: string
  device: string
  deviceReason?: string
  resumedAt?: number
  seconds: number
  /** It learned from `silver` and `gold`, and stopped on `dev`. No sentence is in two of them. */
  sentences: { silver: number; gold: number; dev: number; excluded: number; seen: number }
  /** Where `dev` came from: dev data that was given, or a slice of the gold or silver. Absent in a model of Handbox 0.1. */
  devSource?: 'given' | 'gold' | 'silver'
  /** Things for the user to know about the data, as sentences. */
  warnings?: string[]
  /** The point whose weights were kept. */
  best: TrainPoint
  history: TrainPoint[]
}
