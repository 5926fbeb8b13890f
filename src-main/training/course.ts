// What the training loop needs to know about a kind of model.
import type * as tf from '@tensorflow/tfjs-core'
import type { Model } from '@main/model/model'
import type { NdArray } from '@main/runtime/nd-array'
import type { Signature, Tensors } from '@main/runtime/trace'
import type { Random } from '@shared/random'
import type { Sentence } from '@shared/sentence'
import type { Device } from '@shared/training'

/** A model before its training, and how to train it. */
export interface Start {
  untrained: Model
  courseOn(device: Device): Promise<Course>
}

/** A batch is a list of rows. The loss is a sum over them, so a batch can be fed in parts. */
export interface Course<Row = unknown> {
  /** The inputs that `feed` gives. */
  signature: Signature
  /** The learning rate of a weight, which is 0 if it stays as it is. */
  rateOf(weight: string): number
  /** `inputs` holds the weights and what `feed` gave. */
  loss(inputs: Tensors): tf.Tensor
  /** The sentences as batches, in a random order. */
  batches(sentences: readonly Sentence[], random: Random): Row[][]
  sentencesIn(rows: readonly Row[]): number
  feed(rows: readonly Row[], random: Random): Promise<Record<string, NdArray>>
  release(): Promise<void>
}
