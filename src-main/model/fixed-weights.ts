// How a finished model's weights enter a graph.
import { mapValues, type Weights } from '@main/runtime/nd-array'
import { resolveDevice } from '@main/runtime/program'
import { specOf, type Signature } from '@main/runtime/trace'
import type { Device } from '@shared/training'

export interface Placement {
  device?: Device
  /** Runs the encoder's matrices in 8-bit integers. On by default on the processor, the only device that gains. */
  int8?: boolean
}

/**
 * Constants, which the runtime can lay out for speed. The embedding tables, which it would only copy, are inputs,
 * except on CUDA, where an input is sent to the GPU in every run.
 */
export function fixedWeights(weights: Weights, { device, int8 = true }: Placement): Signature {
  const quantise = int8 && resolveDevice(device) === 'cpu'
  return mapValues(weights, (array, name) => {
    if (name.startsWith('embeddings.') && device !== 'cuda') return specOf(array)
    return { ...array, int8: quantise && name.startsWith('encoder.') && array.shape.length === 2 }
  })
}
