import { mkdtemp, writeFile } from 'node:fs/promises'
import { rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { ARCHITECTURES, checkpointName } from '@main/model/architectures'
import { encoderShapes } from '@main/model/shapes'
import { floats } from '@main/runtime/nd-array'
import { encodeSafetensors } from '@main/runtime/safetensors'
import { seededRandom } from '@shared/random'

const SPECIAL = ['[PAD]', '[UNK]', '[CLS]', '[SEP]', '[MASK]']
const letters = [...'abcdefghijklmnopqrstuvwxyz']
const pieces = [...letters, ...'0123456789.,-\'"()', ...letters.flatMap((a) => letters.map((b) => a + b))]
const vocabulary = [...SPECIAL, ...pieces, ...pieces.map((piece) => `##${piece}`)]

export const TINY_TOKENIZER = {
  added_tokens: SPECIAL.map((content, id) => ({ id, content, special: true })),
  normalizer: { type: 'BertNormalizer', clean_text: true, lowercase: true },
  pre_tokenizer: { type: 'BertPreTokenizer' },
  post_processor: { type: 'BertProcessing', cls: ['[CLS]', 2], sep: ['[SEP]', 3] },
  decoder: null,
  model: {
    type: 'WordPiece',
    unk_token: '[UNK]',
    continuing_subword_prefix: '##',
    vocab: Object.fromEntries(vocabulary.map((piece, id) => [piece, id])),
  },
}

/** The files of a small, random, uncased BERT checkpoint as Hugging Face lays them out. */
export function tinyEncoderFiles(configChanges = {}) {
  const config = {
    name: '',
    layers: 2,
    width: 32,
    heads: 2,
    feedForward: 64,
    vocabulary: vocabulary.length,
    positions: 128,
    epsilon: 1e-12,
  }
  const random = seededRandom(7)
  const noise = (shape: number[], size: number, mean = 0) => ({
    shape,
    data: floats(shape).data.map(() => mean + size * (2 * random() - 1)),
  })
  const { 'embeddings.segments': segments, ...shapes } = encoderShapes(config)
  const weights = { 'embeddings.token_type_embeddings.weight': noise(segments, 0.02) }
  for (const [name, shape] of Object.entries(shapes)) {
    weights[checkpointName(ARCHITECTURES.get('bert'), name)] = noise(
      shape,
      name === 'embeddings.positions' ? 0.02 : 0.1,
      name.endsWith('Norm.weight') ? 1 : 0,
    )
  }
  return {
    'config.json': JSON.stringify({
      model_type: 'bert',
      num_hidden_layers: config.layers,
      hidden_size: config.width,
      num_attention_heads: config.heads,
      intermediate_size: config.feedForward,
      vocab_size: config.vocabulary,
      max_position_embeddings: config.positions,
      ...configChanges,
    }),
    'tokenizer.json': JSON.stringify(TINY_TOKENIZER),
    'model.safetensors': Buffer.concat(encodeSafetensors(weights)),
  }
}

/** A folder with that checkpoint, to pass as the encoder. It trains in seconds and needs no network. */
export async function tinyEncoder() {
  const folder = await mkdtemp(join(tmpdir(), 'handbox-encoder-'))
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }))
  for (const [name, content] of Object.entries(tinyEncoderFiles())) await writeFile(join(folder, name), content)
  return folder
}
