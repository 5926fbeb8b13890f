// How a pretrained encoder is fine-tuned together with its heads.
import * as tf from '@tensorflow/tfjs-core'
import { assignsTypes, detects } from '@main/model/config'
import { tagScores } from '@main/model/detector'
import { encodeFrozen, encodeTrained, isFrozen } from '@main/model/encoder'
import type { TransformerModel } from '@main/model/model'
import { batchSignature, layOut, packRows, type Batch } from '@main/model/packing'
import { pieceStarts } from '@main/model/passage'
import { logProbabilities, mentionVectors, typeVectors, typingLoss } from '@main/model/typer'
import { floats, type NdArray } from '@main/runtime/nd-array'
import type { Signature, Tensors } from '@main/runtime/trace'
import { chunks } from '@shared/chunks'
import { shuffled, type Random } from '@shared/random'
import type { Sentence } from '@shared/sentence'
import type { Device } from '@shared/training'
import type { Course } from './course'
import type { TrainingData } from './data'
import { SeededDropout } from './dropout'
import { FrozenStates } from './frozen-states'
import { lessonsOf, nameLessons, type Lesson } from './lessons'
import { detectionLoss, detectionSignature, detectionTargets, TYPING_SIGNATURE, typingTargets } from './targets'
import { samplingChances } from './type-sampling'

const BATCH_PIECES = 512
/** Powers of two, as the CRF needs. */
const [SHORT_ROW, LONG_ROW] = [64, 128]
/** Short rows make attention cheaper, and are used unless more than this share of passages would be cut for them. */
const CUT_SHARE = 0.1

/** A mention has few of the types, so that saying no to all is nearly right. Calibration undoes the bias. */
const POSITIVE_WEIGHT = 3

/** By the first part of a weight's name. */
const HEAD_RATES: Record<string, number> = {
  cases: 1e-3,
  detector: 2e-3,
  crf: 2e-2,
  typer: 1e-3,
  names: 3e-4,
  types: 2e-2,
}

type Row = Lesson[]
type Taught = Pick<TrainingData, 'silver' | 'names' | 'gold'>

export class TransformerCourse implements Course<Row> {
  readonly signature: Signature
  private readonly dropout: SeededDropout
  private readonly typeIndex: Map<string, number>
  private readonly chances: number[]
  private readonly names: Set<Sentence>
  /** The same objects in every pass, so that their frozen states can be found again. */
  private readonly lessons = new Map<Sentence, Lesson[]>()

  private constructor(
    private readonly model: TransformerModel,
    { silver, names, gold }: Taught,
    private readonly rowLength: number,
    private readonly frozen?: FrozenStates,
  ) {
    const { config } = model
    this.dropout = new SeededDropout(config.encoder.width, 2 * config.encoder.layers + 2)
    this.typeIndex = new Map(config.types.map(({ label }, index) => [label, index]))
    this.names = new Set(names)
    const counts = config.types.map(() => 0)
    for (const { mentions } of [...silver, ...names, ...gold]) {
      for (const { labels } of mentions) for (const label of labels) counts[this.typeIndex.get(label)!]!++
    }
    this.chances = samplingChances(counts)
    this.signature = {
      ...batchSignature(rowLength),
      ...this.dropout.signature(rowLength),
      ...(frozen && { frozen: { dtype: 'float32', shape: ['rows', rowLength, config.encoder.width] } }),
      ...(detects(config) && detectionSignature(rowLength)),
      ...(assignsTypes(config) && TYPING_SIGNATURE),
      ...(assignsTypes(config) && { pooling: { dtype: 'float32', shape: ['mentions', 'rows', rowLength] } }),
    }
  }

  static async create(model: TransformerModel, taught: Taught, device?: Device): Promise<TransformerCourse> {
    const rowLength = chooseRowLength(model, [...taught.silver, ...taught.gold])
    const frozen = model.config.encoder.frozenLayers ? await FrozenStates.create(model, rowLength, device) : undefined
    return new TransformerCourse(model, taught, rowLength, frozen)
  }

  rateOf(weight: string): number {
    const { encoder } = this.model.config
    if (isFrozen(encoder, weight)) return 0
    // A wider encoder needs smaller steps: 5e-5 at the width of BERT-base.
    if (weight.startsWith('encoder.')) return Math.min(1.5e-4 * (384 / encoder.width) ** 1.5, 2e-3)
    return HEAD_RATES[weight.split('.')[0]!] ?? 0
  }

  loss(inputs: Tensors): tf.Tensor {
    const { config } = this.model
    const { encoder } = config
    const dropout = this.dropout.apply(inputs)
    const frozen = inputs.frozen ? tf.reshape(inputs.frozen, [-1, encoder.width]) : encodeFrozen(encoder, inputs)
    const states = encodeTrained(encoder, inputs, frozen, dropout)
    const losses: tf.Tensor[] = []
    if (detects(config)) losses.push(detectionLoss(inputs, tagScores(inputs, states, inputs.cases!)))
    if (assignsTypes(config)) {
      const pooled = tf.matMul(tf.reshape(inputs.pooling!, [-1, states.shape[0]]), dropout(states))
      const scores = logProbabilities(config, mentionVectors(inputs, pooled), typeVectors(inputs, inputs.scoredTypes))
      losses.push(
        tf.mul(
          typingLoss(scores, inputs.targets!, { present: POSITIVE_WEIGHT, absent: inputs.absentWeights }),
          inputs.typingWeight!,
        ),
      )
    }
    return losses.reduce((sum, loss) => tf.add(sum, loss))
  }

  batches(sentences: readonly Sentence[], random: Random): Row[][] {
    const lessons = sentences.flatMap((sentence) => {
      const teach = this.names.has(sentence) ? nameLessons : lessonsOf
      if (!this.lessons.has(sentence)) this.lessons.set(sentence, teach(sentence, this.model, this.rowLength))
      return this.lessons.get(sentence)!
    })
    return chunks(shuffled(packRows(lessons, this.rowLength), random), BATCH_PIECES / this.rowLength)
  }

  sentencesIn(rows: readonly Row[]): number {
    return rows.flat().filter(({ first }) => first).length
  }

  async feed(rows: readonly Row[], random: Random): Promise<Record<string, NdArray>> {
    const { config, tokenizer } = this.model
    const batch = layOut(rows, this.rowLength, tokenizer)
    const tagged = batch.placed.flatMap(({ passage, row, offset }) =>
      passage.tags ? { row, tags: passage.tags, places: pieceStarts(passage).map((start) => offset + start) } : [],
    )
    return {
      ...batch.inputs,
      ...this.dropout.draw(rows.length, this.rowLength, random),
      ...(this.frozen && { frozen: await this.frozen.of(batch) }),
      ...(detects(config) && detectionTargets(tagged, rows.length, this.rowLength)),
      ...(assignsTypes(config) && this.typingInputs(batch, random)),
    }
  }

  async release(): Promise<void> {
    await this.frozen?.release()
  }

  /** The targets, and the matrix that pools each mention's pieces. */
  private typingInputs({ inputs, placed }: Batch<Lesson>, random: Random): Record<string, NdArray> {
    const mentions = placed.flatMap(({ passage, offset }) => passage.mentions.map((one) => ({ ...one, offset })))
    const pooling = floats([Math.max(mentions.length, 1), ...inputs.pieces.shape])
    mentions.forEach(({ focus, offset }, row) => {
      const first = row * inputs.pieces.data.length + offset
      for (const { start, end } of focus) pooling.data.fill(1 / (end - start), first + start, first + end)
    })
    const types = mentions.map(({ labels }) => labels.map((label) => this.typeIndex.get(label)!))
    return { pooling, ...typingTargets(types, this.chances, random) }
  }
}

function chooseRowLength(model: TransformerModel, sentences: readonly Sentence[]): number {
  if (model.config.encoder.positions < LONG_ROW) return SHORT_ROW
  const stride = Math.ceil(sentences.length / 2000)
  const some = sentences.flatMap((sentence, index) => (index % stride ? [] : lessonsOf(sentence, model, LONG_ROW)))
  return some.filter(({ length }) => length > SHORT_ROW).length > CUT_SHARE * some.length ? LONG_ROW : SHORT_ROW
}
