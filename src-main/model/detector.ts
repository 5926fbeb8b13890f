import * as tf from '@tensorflow/tfjs-core'
import { floats, type Weights } from '@main/runtime/nd-array'
import type { Tensors } from '@main/runtime/trace'
import type { Random } from '@shared/random'
import { legalTransitions, TAGS } from './crf'
import { dense, newDense } from './layers'
import { LETTER_CASES } from './letter-case'

export function newDetector(width: number, random: Random): Weights {
  return {
    ...newDense('detector.tags', width, TAGS, random),
    'crf.cases': floats([LETTER_CASES, TAGS]),
    'crf.transitions': floats([TAGS, TAGS]),
  }
}

/** The CRF's scores: `emissions` [pieces, TAGS], of which each word uses its first piece's, and `transitions`. */
export function tagScores(
  weights: Tensors,
  states: tf.Tensor,
  cases: tf.Tensor,
): Record<'emissions' | 'transitions', tf.Tensor> {
  return {
    emissions: tf.add(
      dense(weights, 'detector.tags', states),
      tf.gather(weights['crf.cases']!, tf.reshape(cases, [-1])),
    ),
    transitions: legalTransitions(weights['crf.transitions']!),
  }
}
