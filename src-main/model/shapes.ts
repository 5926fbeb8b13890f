// Which tensors a configuration needs, so that a file that does not match is refused before anything runs.
import type { Weights } from '@main/runtime/nd-array'
import { UserError } from '@shared/errors'
import type { EncoderConfig } from './config'

export type Shapes = Record<string, number[]>

const ADVICE = 'Copy or download the whole model again.'

export function encoderShapes({ layers, width, feedForward, vocabulary, positions }: EncoderConfig): Shapes {
  const shapes: Shapes = {
    'embeddings.pieces': [vocabulary, width],
    'embeddings.positions': [positions, width],
    'embeddings.segments': [2, width],
  }
  const add = (name: string, outputs: number, ...inputs: number[]) => {
    shapes[`encoder.${name}.weight`] = [outputs, ...inputs]
    shapes[`encoder.${name}.bias`] = [outputs]
  }
  add('inputNorm', width)
  for (let layer = 0; layer < layers; layer++) {
    for (const part of ['query', 'key', 'value', 'attended']) add(`${layer}.${part}`, width, width)
    for (const part of ['attentionNorm', 'outputNorm']) add(`${layer}.${part}`, width)
    add(`${layer}.expand`, feedForward, width)
    add(`${layer}.contract`, width, feedForward)
  }
  return shapes
}

/** Comes before `encoderShapes`, which lists every layer, and before anything of the encoder's width is made. */
export function checkEncoderSizes(
  { layers, width, heads, frozenLayers }: EncoderConfig,
  weights: Weights,
  file: string,
): void {
  const squares = Object.values(weights).filter(({ shape }) => shape.join() === `${width},${width}`).length
  if (layers <= squares && frozenLayers <= layers && width % heads === 0) return
  const declared = `${layers} layers, ${frozenLayers} of them frozen, of width ${width} with ${heads} heads`
  throw new UserError(`the configuration beside it declares ${declared}, which does not fit it. ${ADVICE}`, { file })
}

export function checkShapes(weights: Weights, shapes: Shapes, file: string): void {
  for (const [name, shape] of Object.entries(shapes)) {
    if (weights[name]?.shape.join() === shape.join()) continue
    throw new UserError(`${name} should be ${shape.join(' × ')} by the configuration beside it. ${ADVICE}`, { file })
  }
}
