import { z } from 'zod'
import { LSTM_ENCODER } from '@shared/offline'
import { TYPER_INPUTS } from '@shared/training'

/** In a model's folder. */
export const CONFIG_FILE = 'handbox-model.json'
export const SUMMARY_FILE = 'training.json'

const size = z.int().positive()

export const EncoderConfig = z.object({
  name: z.string(),
  layers: size,
  width: size,
  heads: size,
  feedForward: size,
  vocabulary: size,
  positions: size,
  epsilon: z.number().positive(),
  /** The lower layers that training left as they were. */
  frozenLayers: z.int().nonnegative(),
})
export type EncoderConfig = z.infer<typeof EncoderConfig>

export const LstmSizes = z.object({
  name: z.literal(LSTM_ENCODER),
  /** The rows of the two tables. */
  words: size,
  characters: size,
  wordWidth: size,
  /** The word vectors came from a file, and training left them as they were. */
  pretrainedWords: z.boolean(),
})
export type LstmSizes = z.infer<typeof LstmSizes>

/** How raw probabilities are calibrated, and the calibrated probability above which a type is chosen. */
export const Decision = z.object({
  ceiling: z.number().gt(0).max(1),
  scale: z.number().positive(),
  shift: z.number(),
  threshold: z.number().gt(0).lt(1),
  relative: z.boolean().optional(),
})
export type Decision = z.infer<typeof Decision>

/** Everything about a model but its weights and its tokenizer. */
export const ModelConfig = z.object({
  encoder: z.union([EncoderConfig, LstmSizes]),
  task: z.enum(['both', 'typing', 'detection']),
  head: z.enum(['box', 'vector']),
  input: z.enum(TYPER_INPUTS),
  decision: Decision,
  /** In the order of the head's rows. */
  types: z.array(z.object({ label: z.string(), parents: z.array(z.string()), definition: z.string() })),
})
export type ModelConfig = z.infer<typeof ModelConfig>
export type TransformerConfig = ModelConfig & { encoder: EncoderConfig }
export type LstmConfig = ModelConfig & { encoder: LstmSizes }

export const isTransformer = (config: ModelConfig): config is TransformerConfig => 'layers' in config.encoder

export const detects = ({ task }: Pick<ModelConfig, 'task'>): boolean => task !== 'typing'
export const assignsTypes = ({ task }: Pick<ModelConfig, 'task'>): boolean => task !== 'detection'
