// The LSTM-CNN-CRF detector (Ma and Hovy, 2016) and the LSTM typer (Abhishek et al., 2017). inputs.ts feeds them.
import * as tf from '@tensorflow/tfjs-core'
import { gatherDistinct } from '@main/runtime/fused'
import type { Tensors } from '@main/runtime/trace'
import { IMPOSSIBLE } from '../crf'
import { tagScores } from '../detector'
import type { Graph } from '../graphs'
import { dense, type Dropout } from '../layers'
import { DETECTOR_INPUTS, TYPER_INPUTS } from './inputs'
import { PADDING } from './lexicon'
import { recur } from './recurrence'
import { CONTEXT_LSTMS, DETECTOR, DETECTOR_LSTMS, MENTION_LSTM, WORD_TABLE } from './weights'

/** What prediction runs. */
export const LSTM_GRAPHS: Record<'detector' | 'typer', Graph> = {
  detector: { signature: DETECTOR_INPUTS, body: (inputs) => detect(inputs, wordVectors(inputs)) },
  typer: { signature: TYPER_INPUTS, body: (inputs) => ({ vectors: describeMentions(inputs, wordVectors(inputs)) }) },
}

/** Of each of the batch's forms: [forms, width]. */
export function wordVectors(inputs: Tensors): tf.Tensor {
  return tf.gather(gatherDistinct(inputs[WORD_TABLE]!, inputs.wordRows!), inputs.formWords!)
}

/** The CRF's scores, with a row of emissions for each word. */
export function detect(inputs: Tensors, words: tf.Tensor, dropout: Dropout = (x) => x): ReturnType<typeof tagScores> {
  const forms = tf.concat([words, spellingFeatures(inputs)], 1)
  const states = DETECTOR_LSTMS.map((name) => lstm(inputs, name, forms))
  return tagScores(inputs, dropout(tf.concat(states, 1)), inputs.cases!)
}

/** What the type head scores, a row for each mention. */
export function describeMentions(inputs: Tensors, words: tf.Tensor, dropout: Dropout = (x) => x): tf.Tensor {
  const states = [
    lstm(inputs, MENTION_LSTM, inputs['typer.characters']!),
    ...CONTEXT_LSTMS.map((name) => lstm(inputs, name, words)),
  ]
  return dense(inputs, 'typer.project', dropout(tf.concat(states, 1)))
}

/** The convolution over each form's characters, and each filter's strongest answer: [forms, filters]. */
function spellingFeatures(inputs: Tensors): tf.Tensor {
  const { filters, filterLength } = DETECTOR
  const spellings = inputs.spellings!
  const [forms, length] = spellings.shape as [number, number]
  const shifted = (x: tf.Tensor, by: number) => {
    const rest = filterLength - 1 - by
    return tf.split(x, [by, length - by - rest, rest].filter(Boolean), 1)[Math.sign(by)]!
  }
  // What a character adds at each of a filter's places is worked out once, for the alphabet and not for the text.
  const byPlace = dense(inputs, 'detector.filters', inputs['detector.characters']!)
  const added = tf.gather(byPlace, tf.reshape(spellings, [-1]))
  const answers = tf.split(tf.reshape(added, [forms, length, filterLength * filters]), filterLength, 2).map(shifted)
  const beyondEnd = tf.cast(tf.equal(shifted(spellings, 1), tf.scalar(PADDING, 'int32')), 'float32')
  const sums = answers.reduce((sum, answer) => tf.add(sum, answer), tf.mul(tf.expandDims(beyondEnd, 2), IMPOSSIBLE))
  return tf.relu(tf.max(sums, 1))
}

/** Reads rows of `table` as lanes.ts laid them out, and gives the state at each tap. */
function lstm(inputs: Tensors, name: string, table: tf.Tensor): tf.Tensor {
  const items = inputs[`${name}.items`]!
  const driven = dense(inputs, name, tf.gather(table, tf.reshape(items, [-1])))
  const states = recur(
    tf.reshape(driven, [...items.shape, -1]),
    inputs[`${name}.recurrent`]!,
    inputs[`${name}.carries`]!,
  )
  return tf.gather(tf.reshape(states, [items.size, -1]), inputs[`${name}.taps`]!)
}
