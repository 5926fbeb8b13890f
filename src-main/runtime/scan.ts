// A loop whose body is traced once, so that one small graph serves sequences of every length.
import * as tf from '@tensorflow/tfjs-core'
import { fused } from './fused'

export interface Loop {
  /** Each part of the state is [lanes, width], and starts at zero. */
  stateWidths: number[]
  backwards: boolean
  step(state: tf.Tensor[], slices: tf.Tensor[]): Record<'state' | 'outputs', tf.Tensor[]>
}

/**
 * Runs `loop` along `sequences`, each [steps, lanes, …], and gives each of its outputs in the sequences' order.
 * It has no gradient: the caller writes that as a second scan.
 */
export function scan(sequences: tf.Tensor[], loop: Loop): tf.Tensor[] {
  const plain = () => {
    const [steps, lanes] = sequences[0]!.shape as [number, number]
    const slices = sequences.map((sequence) => tf.unstack(sequence))
    const order = [...Array(steps).keys()]
    const outputs: tf.Tensor[][] = []
    let state: tf.Tensor[] = loop.stateWidths.map((width) => tf.zeros([lanes, width]))
    for (const at of loop.backwards ? order.reverse() : order) {
      const now = slices.map((sequence) => sequence[at]!)
      ;({ state, outputs: outputs[at] } = loop.step(state, now))
    }
    return outputs[0]!.map((_, which) => tf.stack(outputs.map((ofStep) => ofStep[which]!)))
  }
  return fused('Scan', sequences, plain, loop)
}
