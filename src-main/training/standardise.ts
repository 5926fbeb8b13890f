// An encoder's states share a large offset and a few huge dimensions, which a short training cannot see past.
import { encode } from '@main/model/encoder'
import { fixedWeights } from '@main/model/fixed-weights'
import type { TransformerModel } from '@main/model/model'
import { batchSignature, layOut, packRows } from '@main/model/packing'
import { pool } from '@main/model/passage'
import type { Weights } from '@main/runtime/nd-array'
import { compile } from '@main/runtime/program'
import type { Sentence } from '@shared/sentence'
import { lessonsOf, type Lesson } from './lessons'

const MENTIONS = { fewest: 10, most: 100 }
const ROW_LENGTH = 64
/** Added to each dimension's variance, as a share of the mean one, so that a still dimension is not blown up. */
const STEADYING = 0.1

/** The encoder's last layer norm, changed so that what the typer reads of these sentences has mean 0 and variance 1. */
export async function standardisedOutput(model: TransformerModel, sentences: readonly Sentence[]): Promise<Weights> {
  const lessons: Lesson[] = []
  for (const sentence of sentences) {
    if (lessons.length >= MENTIONS.most) break
    lessons.push(...lessonsOf(sentence, model, ROW_LENGTH).filter(({ mentions }) => mentions.length))
  }
  if (lessons.length < MENTIONS.fewest) return {}
  const pooled = await pooledStates(model, lessons.slice(0, MENTIONS.most))

  const norm = `encoder.${model.config.encoder.layers - 1}.outputNorm`
  const [weight, bias] = [model.weights[`${norm}.weight`]!, model.weights[`${norm}.bias`]!]
  const meanOf = (value: (row: Float32Array) => number) =>
    pooled.reduce((sum, row) => sum + value(row), 0) / pooled.length
  const centre = bias.data.map((_, at) => meanOf((row) => row[at]!))
  const variance = centre.map((mean, at) => meanOf((row) => (row[at]! - mean) ** 2))
  const floor = (STEADYING * variance.reduce((sum, one) => sum + one)) / variance.length
  if (!(floor > 1e-8)) return {}
  const spread = variance.map((one) => Math.sqrt(one + floor))
  // The typer adds up the runs of a focus, and so gets the bias once from each.
  const runs = lessons[0]!.mentions[0]!.focus.length
  return {
    [`${norm}.weight`]: { ...weight, data: weight.data.map((value, at) => value / spread[at]!) },
    [`${norm}.bias`]: { ...bias, data: bias.data.map((value, at) => (value - centre[at]! / runs) / spread[at]!) },
  }
}

/** Always on the processor, so that a training starts from the same weights on every device. */
async function pooledStates({ config, weights, tokenizer }: TransformerModel, lessons: Lesson[]) {
  const signature = { ...fixedWeights(weights, { device: 'cpu' }), ...batchSignature(ROW_LENGTH) }
  const program = await compile(signature, (inputs) => ({ states: encode(config.encoder, inputs) }), 'cpu')
  try {
    const { inputs, placed } = layOut(packRows(lessons, ROW_LENGTH), ROW_LENGTH, tokenizer)
    const { states } = await program.run({ ...weights, ...inputs })
    return placed.flatMap(({ passage, offset }) => passage.mentions.map(({ focus }) => pool(states!, offset, focus)))
  } finally {
    await program.release()
  }
}
