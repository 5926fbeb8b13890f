import { floats, type Weights } from '@main/runtime/nd-array'
import type { Random } from '@shared/random'
import { assignsTypes, detects, type LstmConfig, type ModelConfig, type TransformerConfig } from './config'
import { newDetector } from './detector'
import { LETTER_CASES } from './letter-case'
import type { Lexicon } from './lstm/lexicon'
import { newTyper } from './typer'
import type { WordPieces } from './word-pieces'

export interface Model {
  config: ModelConfig
  weights: Weights
  tokenizer: WordPieces | Lexicon
}

export interface TransformerModel extends Model {
  config: TransformerConfig
  tokenizer: WordPieces
}

export interface LstmModel extends Model {
  config: LstmConfig
  tokenizer: Lexicon
}

/** The untrained weights that Handbox puts around a pretrained encoder. */
export function newHeads(config: TransformerConfig, random: Random): Weights {
  return {
    // Zero, so that training starts from exactly the pretrained function.
    'cases.embeddings': floats([LETTER_CASES, config.encoder.width]),
    ...(detects(config) && newDetector(config.encoder.width, random)),
    ...(assignsTypes(config) && newTyper(config, random)),
  }
}
