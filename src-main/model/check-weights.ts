// A model's configuration is believed only as far as its weights bear it out.
import { mapValues, type Weights } from '@main/runtime/nd-array'
import { assignsTypes, detects, isTransformer, type LstmConfig, type ModelConfig } from './config'
import { GATES } from './lstm/recurrence'
import { CONTEXT_LSTMS, DETECTOR, DETECTOR_LSTMS, lstmShapes, TYPER } from './lstm/weights'
import { newHeads } from './model'
import { checkEncoderSizes, checkShapes, encoderShapes, type Shapes } from './shapes'

/**
 * The shapes of the heads and the LSTMs are found by making untrained ones. Each size that they grow with is first
 * compared with a tensor of the file, so that a few bytes of JSON cannot ask for gigabytes.
 */
export function checkWeights(config: ModelConfig, weights: Weights, file: string): void {
  const check = (shapes: Shapes) => checkShapes(weights, shapes, file)
  if (assignsTypes(config))
    check({ 'types.embeddings': [config.types.length, weights['types.embeddings']?.shape[1] || 1] })
  if (isTransformer(config)) {
    checkEncoderSizes(config.encoder, weights, file)
    check(encoderShapes(config.encoder))
    check(
      mapValues(
        newHeads(config, () => 0),
        ({ shape }) => shape,
      ),
    )
  } else {
    check(lstmWitnesses(config as LstmConfig))
    check(lstmShapes(config as LstmConfig))
  }
}

function lstmWitnesses(config: LstmConfig): Shapes {
  const { characters, wordWidth } = config.encoder
  return {
    ...(detects(config) && {
      'detector.characters': [characters, DETECTOR.characters],
      [`${DETECTOR_LSTMS[0]}.weight`]: [GATES * DETECTOR.lstm, wordWidth + DETECTOR.filters],
    }),
    ...(assignsTypes(config) && {
      'typer.characters': [characters, TYPER.characters],
      [`${CONTEXT_LSTMS[0]}.weight`]: [GATES * TYPER.contextLstm, wordWidth],
    }),
  }
}
