// Chooses the encoder, its input and how much of it to train, from the time allowed and the amount of data.
import { LSTM_ENCODER } from '@shared/offline'
import {
  type DataSize,
  DEFAULT_ENCODER,
  EFFORT_MINUTES,
  LARGER_ENCODER,
  LARGEST_ENCODER,
  type Task,
  type TrainOptions,
  type TyperInput,
} from '@shared/training'
import { silverDrawn } from './mixture'

/** Plans assume a two-core laptop whatever the machine, so that one command gives the same kind of model anywhere. */
const PLANNED_OPERATIONS_A_SECOND = 150e9
const PIECES_A_SENTENCE = 36
/** An int8 forward pass, and a float one with its backward pass, against one float forward pass. */
const LAYER_COST = { frozen: 0.5, trained: 3 }
/** A pass for each mention beside the detector's, against the detector's alone. */
const MENTION_PASSES_COST = 3
const SIZES = new Map([
  [DEFAULT_ENCODER, { layers: 6, width: 384 }],
  [LARGER_ENCODER, { layers: 12, width: 768 }],
  [LARGEST_ENCODER, { layers: 24, width: 1024 }],
])
/** As much as a transformer would do in the time that the LSTM takes over a sentence. */
const LSTM_OPERATIONS = 0.3e9
/** What a plan must have time for. */
const WANTED = { silverPasses: 3, silver: 12_000, goldPasses: 8 }

/** Best first. `above` is in minutes, so that a short training does not begin with a long download. */
const LADDER = [
  { encoder: LARGEST_ENCODER, input: 'prompt', fewest: 4, most: 4, above: EFFORT_MINUTES.standard },
  { encoder: LARGER_ENCODER, input: 'prompt', fewest: 3, most: 12, above: EFFORT_MINUTES.quick },
  { encoder: LARGER_ENCODER, input: 'sentence', fewest: 2, most: 12, above: EFFORT_MINUTES.quick },
] as const

export interface Plan {
  encoder: string
  input: TyperInput
  /** Absent when all are trained. */
  trainedLayers?: number
  minutes?: number
}

export type Wishes = Pick<TrainOptions, 'effort' | 'minutes' | 'epochs' | 'encoder' | 'input' | 'trainedLayers'>

/** What the user asked for is kept, and the rest is filled in. */
export function planTraining(wishes: Wishes, data: DataSize): Plan {
  const { encoder, epochs, trainedLayers } = wishes
  // Starting from nothing, the LSTM needs the further passes that a time limit allows.
  const { effort = encoder === LSTM_ENCODER && !epochs ? 'standard' : undefined } = wishes
  const { minutes = effort && EFFORT_MINUTES[effort] } = wishes
  // With no detector to share a pass with, a prompt costs little more than the sentence.
  const usual = data.task === 'typing' && encoder !== LSTM_ENCODER ? 'prompt' : 'sentence'
  const input = wishes.input ?? (data.task === 'both' ? undefined : usual)
  const best = !encoder && minutes ? bestAffordable(minutes, data, { input, trainedLayers }) : undefined
  if (best) return best
  return { encoder: encoder ?? DEFAULT_ENCODER, input: input ?? usual, trainedLayers, minutes }
}

/** The arithmetic of training on one sentence, for the LSTM and the encoders that a plan may choose. */
export function operationsASentence({ encoder, input, trainedLayers }: Plan, task: Task): number | undefined {
  if (encoder === LSTM_ENCODER) return LSTM_OPERATIONS
  const size = SIZES.get(encoder)
  if (!size) return undefined
  const trained = Math.min(trainedLayers ?? Infinity, size.layers)
  const layers = LAYER_COST.trained * trained + LAYER_COST.frozen * (size.layers - trained)
  const passes = task === 'both' && input !== 'sentence' ? MENTION_PASSES_COST : 1
  return passes * layers * PIECES_A_SENTENCE * 24 * size.width ** 2
}

export function sentencesInPass({ silver, gold }: DataSize): number {
  return silverDrawn(silver) + gold
}

function bestAffordable(minutes: number, { silver, gold, task }: DataSize, wishes: Wishes): Plan | undefined {
  const wanted = Math.min(WANTED.silverPasses * silverDrawn(silver), WANTED.silver) + WANTED.goldPasses * gold
  const budget = (60 * minutes * PLANNED_OPERATIONS_A_SECOND) / wanted
  for (const rung of LADDER.filter(({ above }) => minutes > above)) {
    for (let layers: number = rung.most; layers >= rung.fewest; layers--) {
      const { input = rung.input, trainedLayers = layers } = wishes
      const plan = { encoder: rung.encoder, input, trainedLayers, minutes }
      if (operationsASentence(plan, task)! <= budget) return plan
    }
  }
}
