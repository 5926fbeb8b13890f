// How the checkpoints of each supported family name things. The arithmetic, in encoder.ts, is the same for all.
import { z } from 'zod'
import type { EncoderConfig } from './config'

type LayerPart = 'query' | 'key' | 'value' | 'attended' | 'attentionNorm' | 'expand' | 'contract' | 'outputNorm'

export interface Architecture {
  /** Reads config.json. `positions` counts those that a sentence can use. */
  config: z.ZodType<Omit<EncoderConfig, 'name' | 'frozenLayers'>>
  /** What a checkpoint with a task's head puts before the encoder's names. */
  prefix: string
  layers: string
  parts: Record<LayerPart, string>
  /** How many rows at the start of the position table are for padding. */
  paddingPositions: number
  hasSegments: boolean
}

const size = z.int().positive()
const tables = { vocab_size: size, max_position_embeddings: size }

function bertLike(prefix: string, paddingPositions: number): Architecture {
  const fields = z.object({
    ...tables,
    num_hidden_layers: size,
    hidden_size: size,
    num_attention_heads: size,
    intermediate_size: size,
    layer_norm_eps: z.number().default(1e-12),
  })
  return {
    config: fields.transform((given) => ({
      layers: given.num_hidden_layers,
      width: given.hidden_size,
      heads: given.num_attention_heads,
      feedForward: given.intermediate_size,
      vocabulary: given.vocab_size,
      positions: given.max_position_embeddings - paddingPositions,
      epsilon: given.layer_norm_eps,
    })),
    prefix,
    layers: 'encoder.layer',
    parts: {
      query: 'attention.self.query',
      key: 'attention.self.key',
      value: 'attention.self.value',
      attended: 'attention.output.dense',
      attentionNorm: 'attention.output.LayerNorm',
      expand: 'intermediate.dense',
      contract: 'output.dense',
      outputNorm: 'output.LayerNorm',
    },
    paddingPositions,
    hasSegments: true,
  }
}

const distilbert: Architecture = {
  config: z.object({ ...tables, n_layers: size, dim: size, n_heads: size, hidden_dim: size }).transform((given) => ({
    layers: given.n_layers,
    width: given.dim,
    heads: given.n_heads,
    feedForward: given.hidden_dim,
    vocabulary: given.vocab_size,
    positions: given.max_position_embeddings,
    epsilon: 1e-12,
  })),
  prefix: 'distilbert.',
  layers: 'transformer.layer',
  parts: {
    query: 'attention.q_lin',
    key: 'attention.k_lin',
    value: 'attention.v_lin',
    attended: 'attention.out_lin',
    attentionNorm: 'sa_layer_norm',
    expand: 'ffn.lin1',
    contract: 'ffn.lin2',
    outputNorm: 'output_layer_norm',
  },
  paddingPositions: 0,
  hasSegments: false,
}

/** By config.json's `model_type`. MiniLM's is `bert`. */
export const ARCHITECTURES = new Map([
  ['bert', bertLike('bert.', 0)],
  ['distilbert', distilbert],
  ['roberta', bertLike('roberta.', 2)],
])

/** What a checkpoint calls the tensor that Handbox calls `name`. */
export function checkpointName({ layers, parts }: Architecture, name: string): string {
  return name
    .replace('embeddings.pieces', 'embeddings.word_embeddings.weight')
    .replace('embeddings.positions', 'embeddings.position_embeddings.weight')
    .replace('encoder.inputNorm', 'embeddings.LayerNorm')
    .replace(/^encoder\.(\d+)\.(\w+)/, (_, layer, part: LayerPart) => `${layers}.${layer}.${parts[part]}`)
}
