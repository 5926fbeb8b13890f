// What a detector and a typer should say about a batch, as arrays.
import * as tf from '@tensorflow/tfjs-core'
import { BEGIN, crfLoss, IMPOSSIBLE, INSIDE, OUTSIDE, TAGS } from '@main/model/crf'
import { floats, integers, type Floats, type NdArray } from '@main/runtime/nd-array'
import type { Signature, Tensors } from '@main/runtime/trace'
import type { Random } from '@shared/random'
import { outermost, type Mention, type Span } from '@shared/sentence'
import { sampleTypes } from './type-sampling'

const ANY_TAG = -1

/** The outermost mentions' tags. Any tag will do for a word nobody judged, or in a mention that `part` cuts. */
export function tagsOf(part: Span, mentions: Mention[], unknown: Span[]): Int8Array {
  const { start, end } = part
  const tags = new Int8Array(end - start).fill(OUTSIDE)
  const fill = (span: Span, tag: number) =>
    tags.fill(tag, Math.max(span.start - start, 0), Math.max(span.end - start, 0))
  // Mentions are included for the one that crosses another: it cannot be tagged, but is not outside either.
  for (const span of [...unknown, ...mentions]) fill(span, ANY_TAG)
  for (const mention of outermost(mentions)) {
    if (mention.start >= start && mention.end <= end) fill(mention, INSIDE)[mention.start - start] = BEGIN
  }
  return tags
}

export function detectionSignature(rowLength: number): Signature {
  const mask = { dtype: 'float32' as const, shape: ['rows', rowLength, TAGS] }
  return { chain: { dtype: 'int32', shape: ['rows', rowLength] }, freeMask: mask, goldMask: mask }
}

/** Consecutive words of one row: each one's tag, and its place among the batch's emissions. */
export interface TaggedWords {
  row: number
  tags: Int8Array
  places: number[]
}

/**
 * One chain a row, with an OUTSIDE forced after each run of words and as padding. Those forced links cut the row into
 * independent sentences, and add the same to both sides of the loss.
 */
export function detectionTargets(runs: TaggedWords[], rows: number, rowLength: number): Record<string, NdArray> {
  const chain = integers([rows, rowLength])
  const [freeMask, goldMask] = [floats([rows, rowLength, TAGS]), floats([rows, rowLength, TAGS])]
  const allow = ({ data }: Floats, link: number, tag: number) => {
    data.fill(tag === ANY_TAG ? 0 : IMPOSSIBLE, link * TAGS, (link + 1) * TAGS)
    if (tag !== ANY_TAG) data[link * TAGS + tag] = 0
  }
  for (const link of chain.data.keys()) for (const mask of [freeMask, goldMask]) allow(mask, link, OUTSIDE)
  const nextLink = Array.from({ length: rows }, (_, row) => row * rowLength)
  for (const { row, tags, places } of runs) {
    for (const [word, tag] of tags.entries()) {
      const link = nextLink[row]!++
      chain.data[link] = places[word]!
      allow(freeMask, link, ANY_TAG)
      allow(goldMask, link, tag)
    }
    nextLink[row]!++
  }
  return { chain, freeMask, goldMask }
}

/** `inputs` holds what `detectionTargets` gave. */
export function detectionLoss(inputs: Tensors, scores: Record<'emissions' | 'transitions', tf.Tensor>): tf.Tensor {
  const { chain, freeMask, goldMask } = inputs as Record<'chain' | 'freeMask' | 'goldMask', tf.Tensor>
  const ofWords = tf.reshape(tf.gather(scores.emissions, tf.reshape(chain, [-1])), freeMask.shape)
  return crfLoss(ofWords, scores.transitions, freeMask, goldMask)
}

export const TYPING_SIGNATURE: Signature = {
  scoredTypes: { dtype: 'int32', shape: ['types'] },
  targets: { dtype: 'float32', shape: ['mentions', 'types'] },
  absentWeights: { dtype: 'float32', shape: ['types'] },
  /** 0 for a batch without mentions, which is given a blank one because a graph's axes cannot be empty. */
  typingWeight: { dtype: 'float32', shape: [] },
}

/** Each mention's types, as indices, against the batch's own types and a shared sample of the others. */
export function typingTargets(
  mentions: number[][],
  chances: readonly number[],
  random: Random,
): Record<string, NdArray> {
  const sampled = sampleTypes(mentions.flat(), chances, random)
  const scored = [...sampled.keys()]
  const column = new Map(scored.map((type, index) => [type, index]))
  const targets = floats([Math.max(mentions.length, 1), scored.length])
  mentions.forEach((own, row) => own.forEach((type) => (targets.data[row * scored.length + column.get(type)!] = 1)))
  return {
    scoredTypes: integers([scored.length], scored),
    targets,
    absentWeights: floats([scored.length], [...sampled.values()]),
    typingWeight: floats([], [Math.sign(mentions.length)]),
  }
}
