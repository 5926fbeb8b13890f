// The functions that prediction runs, which are also those that the ONNX export writes.
import type { Body } from '@main/runtime/executor'
import type { Signature } from '@main/runtime/trace'
import { detects, type TransformerConfig } from './config'
import { tagScores } from './detector'
import { encode } from './encoder'
import { batchSignature } from './packing'
import { mentionVectors } from './typer'

/** `signature` leaves out the weights. */
export interface Graph {
  signature: Signature
  body: Body
}

export function encoderGraph(config: TransformerConfig): Graph {
  return {
    signature: batchSignature('length'),
    body(inputs) {
      const states = encode(config.encoder, inputs)
      return { states, ...(detects(config) && tagScores(inputs, states, inputs.cases!)) }
    },
  }
}

/** From the mean of each mention's states to what the type head scores. */
export function mentionGraph({ encoder }: TransformerConfig): Graph {
  return {
    signature: { pooled: { dtype: 'float32', shape: ['mentions', encoder.width] } },
    body: (inputs) => ({ vectors: mentionVectors(inputs, inputs.pooled!) }),
  }
}
