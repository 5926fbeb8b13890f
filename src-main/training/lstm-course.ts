// How the LSTM detector and typer are trained. They share the word table and each batch, and nothing else.
import * as tf from '@tensorflow/tfjs-core'
import { assignsTypes, detects } from '@main/model/config'
import { hingeLoss } from '@main/model/lstm/hinge'
import {
  DETECTOR_INPUTS,
  Forms,
  MAX_STRETCH,
  spansIn,
  stretchesOf,
  TYPER_INPUTS,
  type Spanned,
} from '@main/model/lstm/inputs'
import { UNKNOWN } from '@main/model/lstm/lexicon'
import { describeMentions, detect, wordVectors } from '@main/model/lstm/network'
import { MENTION_STATE, WORD_STATE, WORD_TABLE } from '@main/model/lstm/weights'
import type { LstmModel } from '@main/model/model'
import { packRows } from '@main/model/packing'
import { logProbabilities, typeVectors, typingLoss } from '@main/model/typer'
import { spansByWindow } from '@main/model/windows'
import { floats, type NdArray } from '@main/runtime/nd-array'
import type { Signature, Tensors } from '@main/runtime/trace'
import { chunks } from '@shared/chunks'
import { Hierarchy } from '@shared/hierarchy'
import { shuffled, type Random } from '@shared/random'
import type { Sentence } from '@shared/sentence'
import type { Course } from './course'
import { SeededDropout } from './dropout'
import { detectionLoss, detectionSignature, detectionTargets, tagsOf, TYPING_SIGNATURE, typingTargets } from './targets'
import { samplingChances } from './type-sampling'

const BATCH_LESSONS = 32
/** Lessons are sorted by length within this many batches, since an LSTM takes as many steps as the longest needs. */
const SORTED_BATCHES = 8
const DROPOUT = 0.3
/** How often any word is hidden from a batch, and a word seen once. Thus the models learn to read unknown words. */
const HIDING = { any: 0.05, seenOnce: 0.7 }

/** By the first part of a weight's name. */
const RATES: Record<string, number> = { encoder: 3e-2, detector: 5e-3, crf: 2e-2, typer: 3e-3, types: 5e-3 }
const BOX_RATE = 2e-2

interface Lesson extends Spanned {
  tags: Int8Array
  /** Of each span. */
  labels: string[][]
  silver: boolean
  /** Set on one lesson of each sentence, so that sentences can be counted. */
  first: boolean
}

export class LstmCourse implements Course<Lesson> {
  readonly signature: Signature
  private readonly wordDropout = new SeededDropout(WORD_STATE, 1, DROPOUT, 'words')
  private readonly mentionDropout = new SeededDropout(MENTION_STATE, 1, DROPOUT, 'mentions')
  private readonly hierarchy: Hierarchy
  private readonly typeIndex: Map<string, number>
  private readonly chances: number[]

  /** `counts` says how often each row of the word table occurs, where the table is being learned. */
  constructor(
    private readonly model: LstmModel,
    private readonly gold: ReadonlySet<Sentence>,
    private readonly counts?: readonly number[],
  ) {
    const { config } = model
    this.hierarchy = new Hierarchy(config.types)
    this.typeIndex = new Map(config.types.map(({ label }, index) => [label, index]))
    this.chances = samplingChances(config.types.map(() => 1))
    this.signature = {
      ...(detects(config) && {
        ...DETECTOR_INPUTS,
        ...this.wordDropout.signature(1),
        ...detectionSignature(MAX_STRETCH),
      }),
      ...(assignsTypes(config) && {
        ...TYPER_INPUTS,
        ...this.mentionDropout.signature(1),
        ...TYPING_SIGNATURE,
        doubtful: { dtype: 'float32', shape: ['mentions'] },
      }),
    }
  }

  rateOf(weight: string): number {
    const { encoder, head } = this.model.config
    if (weight === WORD_TABLE && encoder.pretrainedWords) return 0
    const part = weight.split('.')[0]!
    return part === 'types' && head === 'box' ? BOX_RATE : RATES[part]!
  }

  loss(inputs: Tensors): tf.Tensor {
    const { config } = this.model
    const words = wordVectors(inputs)
    const losses: tf.Tensor[] = []
    if (detects(config)) losses.push(detectionLoss(inputs, detect(inputs, words, this.wordDropout.apply(inputs))))
    if (assignsTypes(config)) {
      const mentions = describeMentions(inputs, words, this.mentionDropout.apply(inputs))
      const types = typeVectors(inputs, inputs.scoredTypes)
      const loss =
        config.head === 'box'
          ? typingLoss(logProbabilities(config, mentions, types), inputs.targets!, { absent: inputs.absentWeights })
          : hingeLoss(tf.matMul(mentions, types, false, true), inputs.targets!, inputs.doubtful!)
      losses.push(tf.mul(loss, inputs.typingWeight!))
    }
    return losses.reduce((sum, loss) => tf.add(sum, loss))
  }

  batches(sentences: readonly Sentence[], random: Random): Lesson[][] {
    const lessons = shuffled(sentences, random).flatMap((sentence) => this.lessonsOf(sentence))
    const sorted = chunks(lessons, SORTED_BATCHES * BATCH_LESSONS).map((some) =>
      some.sort((a, b) => a.tokens.length - b.tokens.length),
    )
    return shuffled(
      sorted.flatMap((some) => chunks(some, BATCH_LESSONS)),
      random,
    )
  }

  sentencesIn(lessons: readonly Lesson[]): number {
    return lessons.filter(({ first }) => first).length
  }

  async feed(lessons: readonly Lesson[], random: Random): Promise<Record<string, NdArray>> {
    const { config, tokenizer } = this.model
    const forms = new Forms(tokenizer, lessons)
    const hiding = (row: number) => HIDING.any + HIDING.seenOnce / (this.counts?.[row] ?? Infinity)
    return {
      ...forms.wordInputs((row) => (random() < hiding(row) ? UNKNOWN : row)),
      ...(detects(config) && this.detectionInputs(forms, lessons, random)),
      ...(assignsTypes(config) && this.typingInputs(forms, lessons, random)),
    }
  }

  async release(): Promise<void> {}

  private lessonsOf(sentence: Sentence): Lesson[] {
    const { tokens, mentions, unknown = [] } = sentence
    const stretches = stretchesOf(tokens, this.model.tokenizer)
    const [mentionsIn, unknownIn] = [spansByWindow(stretches, mentions), spansByWindow(stretches, unknown)]
    return stretches
      .map((stretch, at) => {
        const typed = spansIn(stretch, mentionsIn[at]!).filter(({ span }) => span.labels.length)
        return {
          tokens: stretch.tokens,
          tags: tagsOf(stretch, mentionsIn[at]!, unknownIn[at]!),
          spans: typed.map(({ within }) => within),
          labels: typed.map(({ span }) => span.labels),
          silver: !this.gold.has(sentence),
        }
      })
      .filter(({ spans }) => detects(this.model.config) || spans.length)
      .map((lesson, at) => ({ ...lesson, first: at === 0 }))
  }

  private detectionInputs(forms: Forms, lessons: readonly Lesson[], random: Random): Record<string, NdArray> {
    let words = 0
    // A run takes one link more than it has words, which parts it from the next.
    const runs = lessons.map(({ tags }) => ({ tags, places: Array.from(tags, () => words++), length: tags.length + 1 }))
    const rows = packRows(runs, MAX_STRETCH)
    const placed = rows.flatMap((inRow, row) => inRow.map((run) => ({ ...run, row })))
    return {
      ...forms.detectorInputs(lessons),
      ...this.wordDropout.draw(words, 1, random),
      ...detectionTargets(placed, rows.length, MAX_STRETCH),
    }
  }

  private typingInputs(forms: Forms, lessons: readonly Lesson[], random: Random): Record<string, NdArray> {
    const labels = lessons.flatMap((lesson) => lesson.labels)
    const types = labels.map((own) => own.map((label) => this.typeIndex.get(label)!))
    // Silver gives a mention every type of its entity, whatever the context. Gold's types all hold.
    const doubtful = lessons.flatMap(({ labels, silver }) =>
      labels.map((own) => Number(silver && !this.onOnePath(own))),
    )
    const texts = labels.length ? lessons : [{ tokens: lessons[0]!.tokens, spans: [{ start: 0, end: 1 }] }]
    const mentions = Math.max(labels.length, 1)
    return {
      ...forms.typerInputs(texts),
      ...this.mentionDropout.draw(mentions, 1, random),
      ...typingTargets(types, this.chances, random),
      doubtful: floats([mentions], labels.length ? doubtful : [0]),
    }
  }

  private onOnePath(labels: string[]): boolean {
    return this.hierarchy.mostSpecific(labels).length <= 1
  }
}
