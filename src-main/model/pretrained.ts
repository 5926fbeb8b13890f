// Loads a Hugging Face checkpoint and renames its tensors to the names that encoder.ts uses.
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { floats, mapValues, type Weights } from '@main/runtime/nd-array'
import { readSafetensors } from '@main/runtime/safetensors'
import { UserError } from '@shared/errors'
import type { Watcher } from '@shared/progress'
import { ARCHITECTURES, checkpointName, type Architecture } from './architectures'
import type { EncoderConfig } from './config'
import { readHubFile } from './hub'
import { readJsonFile } from './json-file'
import { checkEncoderSizes, checkShapes, encoderShapes } from './shapes'
import { TOKENIZER_FILE, WordPieces } from './word-pieces'

const ADVICE = 'Choose a BERT, MiniLM, DistilBERT or RoBERTa encoder.'

/** Settings that would change the arithmetic, each with the one value that Handbox computes. */
const ASSUMED = { hidden_act: 'gelu', activation: 'gelu', position_embedding_type: 'absolute', is_decoder: false }

/** What any model's files have, supported or not, and the JSON error of a proxy does not. */
const ANY_CONFIG = z.union([z.object({ model_type: z.string() }), z.object({ vocab_size: z.int() })])
const ANY_TOKENIZER = z.object({ model: z.object({}) })

export interface Pretrained {
  config: EncoderConfig
  weights: Weights
  tokenizer: WordPieces
}

/** `source` is a folder or a Hugging Face name. */
export async function loadPretrained(source: string, watcher: Watcher = {}): Promise<Pretrained> {
  const readPart = async <Content>(name: string, read: (path: string) => Promise<Content>) => {
    const path = join(source, name)
    return existsSync(source) ? { path, content: await read(path) } : readHubFile(source, name, read, watcher)
  }
  const locateJson = async (name: string, schema: z.ZodType) =>
    (await readPart(name, (path) => readJsonFile(path, schema))).path
  // The configuration comes first, so that an unsupported encoder is refused before its weights are downloaded.
  const configFile = await locateJson('config.json', ANY_CONFIG)
  const architecture = await readArchitecture(source, configFile)
  const config = { name: source, frozenLayers: 0, ...(await readJsonFile(configFile, architecture.config)) }
  const tokenizer = await WordPieces.read(dirname(await locateJson(TOKENIZER_FILE, ANY_TOKENIZER)), config.vocabulary)
  const { path: file, content: checkpoint } = await readPart('model.safetensors', readSafetensors)
  const weights = renamed(architecture, config, checkpoint, file)
  checkShapes(weights, encoderShapes(config), file)
  return { config, weights, tokenizer }
}

async function readArchitecture(name: string, file: string): Promise<Architecture> {
  const settings = await readJsonFile(file, z.looseObject({ model_type: z.string().default('bert') }))
  const architecture = ARCHITECTURES.get(settings.model_type)
  const unmet = Object.entries(ASSUMED).find(([key, value]) => (settings[key] ?? value) !== value)
  if (architecture && !unmet) return architecture
  const key = architecture ? unmet![0] : 'model_type'
  throw new UserError(`The encoder ${name} has ${key} "${settings[key]}", which Handbox cannot run. ${ADVICE}`)
}

function renamed(architecture: Architecture, config: EncoderConfig, checkpoint: Weights, file: string): Weights {
  checkEncoderSizes(config, checkpoint, file)
  // The first BERTs called a layer norm's weight and bias gamma and beta.
  const plain = (name: string) =>
    name
      .replace(architecture.prefix, '')
      .replace(/\.gamma$/, '.weight')
      .replace(/\.beta$/, '.bias')
  const tensors = new Map(Object.entries(checkpoint).map(([name, tensor]) => [plain(name), tensor]))
  const take = (name: string) => {
    const tensor = tensors.get(name)
    if (!tensor) throw new UserError(`the tensor ${name} is missing. ${ADVICE}`, { file })
    return tensor
  }
  const { 'embeddings.segments': segmentShape, ...shapes } = encoderShapes(config)
  const weights = mapValues(shapes, (_, name) => take(checkpointName(architecture, name)))

  const { data, shape } = weights['embeddings.positions']!
  weights['embeddings.positions'] = {
    shape: shape.with(0, shape[0]! - architecture.paddingPositions),
    data: data.subarray(architecture.paddingPositions * config.width),
  }
  // RoBERTa has one segment, and DistilBERT none.
  const known = architecture.hasSegments ? take('embeddings.token_type_embeddings.weight').data : [0]
  const segments = floats(segmentShape!)
  segments.data = segments.data.map((_, index) => known[index % known.length]!)
  return { ...weights, 'embeddings.segments': segments }
}
