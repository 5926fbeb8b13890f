// An untrained LSTM model for the given sentences, and its course.
import type { ModelConfig } from '@main/model/config'
import { readGlove } from '@main/model/lstm/glove'
import { Lexicon, wordKey } from '@main/model/lstm/lexicon'
import { newLstmWeights } from '@main/model/lstm/weights'
import { plainlyTyped } from '@main/model/word-pieces'
import { UserError } from '@shared/errors'
import { LSTM_ENCODER } from '@shared/offline'
import type { Watcher } from '@shared/progress'
import type { Random } from '@shared/random'
import type { TrainOptions } from '@shared/training'
import type { Start } from './course'
import type { TrainingData } from './data'
import { LstmCourse } from './lstm-course'

/** Each step updates the whole of a learned table, so its size is paid for in speed. */
const LEARNED = { words: 20_000, width: 64 }
/** The commonest characters: at least this many, and then as many as make up this share of the text. */
const ALPHABET = { least: 100, share: 0.999, most: 4000 }

/** Refuses options that the encoder would ignore. */
export function checkEncoderOptions({ encoder, glove, input = 'sentence', trainedLayers }: TrainOptions): void {
  if (encoder !== LSTM_ENCODER) {
    if (glove !== undefined)
      throw new UserError(`Only the LSTM reads word vectors. Add --encoder ${LSTM_ENCODER}, or leave out --glove.`)
  } else if (input !== 'sentence' || trainedLayers !== undefined) {
    throw new UserError(
      '--input and --trained-layers are for transformers. Leave them out, or choose another --encoder.',
    )
  }
}

export async function startLstm(
  { glove, head = 'vector' }: TrainOptions,
  common: Pick<ModelConfig, 'task' | 'decision' | 'types'>,
  { silver, gold }: TrainingData,
  random: Random,
  watcher: Watcher,
): Promise<Start> {
  const tokens = new Map<string, number>()
  for (const sentence of [...silver, ...gold]) {
    for (const token of sentence.tokens) tokens.set(token, (tokens.get(token) ?? 0) + 1)
  }
  const counted = commonestFirst(tokens, (token) => [wordKey(token)])
  const wanted = counted.map(([word]) => word)
  const vectors = glove === undefined ? undefined : await readGlove(glove, wanted, watcher)
  const tokenizer = new Lexicon({
    words: vectors?.words ?? wanted.slice(0, LEARNED.words),
    characters: alphabet(tokens),
  })
  const wordWidth = vectors?.table.shape[1] ?? LEARNED.width
  const encoder = { name: LSTM_ENCODER, ...tokenizer.rows, wordWidth, pretrainedWords: !!vectors } as const
  const config = { ...common, encoder, head, input: 'sentence' as const }
  const untrained = { config, tokenizer, weights: newLstmWeights(config, random, vectors?.table) }
  const counts = vectors ? undefined : [Infinity, ...counted.map(([, count]) => count)]
  return { untrained, courseOn: async () => new LstmCourse(untrained, new Set(gold), counts) }
}

function alphabet(tokens: Map<string, number>): string[] {
  const counted = commonestFirst(tokens, (token) => ` ${plainlyTyped(token)}`)
  let uncovered = ALPHABET.share * counted.reduce((sum, [, count]) => sum + count, 0)
  const needed = counted.findIndex(([, count]) => (uncovered -= count) <= 0) + 1
  return counted.slice(0, Math.min(Math.max(needed, ALPHABET.least), ALPHABET.most)).map(([character]) => character)
}

function commonestFirst(tokens: Map<string, number>, partsOf: (token: string) => Iterable<string>): [string, number][] {
  const counts = new Map<string, number>()
  for (const [token, count] of tokens)
    for (const part of partsOf(token)) counts.set(part, (counts.get(part) ?? 0) + count)
  return [...counts].sort((a, b) => b[1] - a[1])
}
