// The sizes of the LSTM detector and typer, which are those of Abhishek et al. (2019), and their untrained weights.
import { floats, mapValues, type Floats, type Weights } from '@main/runtime/nd-array'
import type { Random } from '@shared/random'
import { assignsTypes, detects, type LstmConfig } from '../config'
import { newDetector } from '../detector'
import { newDense, uniform } from '../layers'
import type { Shapes } from '../shapes'
import { newTypeHead } from '../typer'
import { GATES } from './recurrence'

/** The prefix gives the table the optimiser's factored moments, which spares each step two more copies of it. */
export const WORD_TABLE = 'encoder.words'

export const DETECTOR = { characters: 50, filters: 30, filterLength: 3, lstm: 100 }
export const TYPER = { characters: 200, mentionLstm: 50, contextLstm: 200, vector: 500 }

export const DETECTOR_LSTMS = ['detector.forward', 'detector.backward'] as const
export const MENTION_LSTM = 'typer.mention'
/** The left context ends with the mention, and the right context starts with it. */
export const CONTEXT_LSTMS = [
  'typer.left.forward',
  'typer.left.backward',
  'typer.right.forward',
  'typer.right.backward',
] as const

/** How many numbers describe a word to the CRF, and a mention to the type head. */
export const WORD_STATE = DETECTOR_LSTMS.length * DETECTOR.lstm
export const MENTION_STATE = TYPER.mentionLstm + CONTEXT_LSTMS.length * TYPER.contextLstm

const EMBEDDING_SPREAD = 0.3

export function newLstmWeights(config: LstmConfig, random: Random, wordVectors?: Floats): Weights {
  const { words, wordWidth } = config.encoder
  return {
    [WORD_TABLE]: wordVectors ?? uniform([words, wordWidth], EMBEDDING_SPREAD, random),
    ...newLayers(config, random),
  }
}

export function lstmShapes(config: LstmConfig): Shapes {
  const { words, wordWidth } = config.encoder
  return {
    [WORD_TABLE]: [words, wordWidth],
    ...mapValues(
      newLayers(config, () => 0),
      ({ shape }) => shape,
    ),
  }
}

function newLayers(config: LstmConfig, random: Random): Weights {
  const { characters, wordWidth } = config.encoder
  const layers: Weights[] = []
  if (detects(config)) {
    layers.push(
      { 'detector.characters': uniform([characters, DETECTOR.characters], EMBEDDING_SPREAD, random) },
      newDense('detector.filters', DETECTOR.characters, DETECTOR.filterLength * DETECTOR.filters, random),
      ...DETECTOR_LSTMS.map((name) => newLstm(name, wordWidth + DETECTOR.filters, DETECTOR.lstm, random)),
      newDetector(WORD_STATE, random),
    )
  }
  if (assignsTypes(config)) {
    layers.push(
      { 'typer.characters': uniform([characters, TYPER.characters], EMBEDDING_SPREAD, random) },
      newLstm(MENTION_LSTM, TYPER.characters, TYPER.mentionLstm, random),
      ...CONTEXT_LSTMS.map((name) => newLstm(name, wordWidth, TYPER.contextLstm, random)),
      newTypeHead(config, MENTION_STATE, TYPER.vector, random),
    )
  }
  return Object.fromEntries(layers.flatMap((layer) => Object.entries(layer)))
}

function newLstm(name: string, inputs: number, width: number, random: Random): Weights {
  // The forget gate starts mostly open, so that gradients reach back from the first step.
  const bias = floats([GATES * width])
  bias.data.fill(1, width, 2 * width)
  return {
    ...newDense(name, inputs, GATES * width, random),
    [`${name}.bias`]: bias,
    [`${name}.recurrent`]: uniform([width, GATES * width], width ** -0.5, random),
  }
}
