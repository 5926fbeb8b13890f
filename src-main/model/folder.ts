// A trained model on disk: JSON and safetensors, so it is data and runs no code.
import { existsSync } from 'node:fs'
import { access, constants, realpath } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { z } from 'zod'
import { confined } from '@main/files/confine'
import { createDirectory } from '@main/files/directories'
import { checkFolderFree, writeFolder, type FolderKind } from '@main/files/output'
import { encodeSafetensors, readSafetensors } from '@main/runtime/safetensors'
import { UserError } from '@shared/errors'
import type { TrainSummary } from '@shared/training'
import { checkWeights } from './check-weights'
import { CONFIG_FILE, isTransformer, ModelConfig, SUMMARY_FILE, type LstmConfig } from './config'
import { readJsonFile } from './json-file'
import { Lexicon } from './lstm/lexicon'
import type { Model } from './model'
import { TOKENIZER_FILE, WordPieces } from './word-pieces'

const FORMAT = 1
const WEIGHTS_FILE = 'weights.safetensors'
const MODEL_FOLDER: FolderKind = {
  marker: CONFIG_FILE,
  names: new RegExp(`^(${WEIGHTS_FILE}|${SUMMARY_FILE}|${TOKENIZER_FILE})$`),
  flush: true,
}

export async function readModel(folder: string): Promise<Model> {
  const configFile = join(folder, CONFIG_FILE)
  if (!existsSync(configFile)) {
    throw new UserError(`there is no ${CONFIG_FILE} here. Name a folder that "handbox train" wrote.`, { file: folder })
  }
  const chosen = [await realpath(folder)]
  const files = [CONFIG_FILE, WEIGHTS_FILE, TOKENIZER_FILE].map((name) => join(folder, name))
  for (const file of files.filter(existsSync)) await confined(file, chosen)
  const { format } = await readJsonFile(configFile, z.object({ format: z.int() }))
  if (format > FORMAT)
    throw new UserError('a newer Handbox wrote this model. Upgrade Handbox to use it.', { file: folder })
  const config = await readJsonFile(configFile, ModelConfig)
  const weightsFile = join(folder, WEIGHTS_FILE)
  const weights = await readSafetensors(weightsFile)
  checkWeights(config, weights, weightsFile)
  const tokenizer = await (isTransformer(config)
    ? WordPieces.read(folder, config.encoder.vocabulary)
    : Lexicon.read(folder, (config as LstmConfig).encoder))
  return { config, weights, tokenizer }
}

/** Fails now, rather than after the training, if a model cannot or must not be written to `folder`. */
export async function checkModelDestination(folder: string, overwrite = false): Promise<void> {
  const parent = dirname(resolve(await checkFolderFree(folder, MODEL_FOLDER, overwrite)))
  createDirectory(parent)
  await access(parent, constants.W_OK)
}

export function writeModel(folder: string, model: Model, summary: TrainSummary, overwrite?: boolean): Promise<void> {
  const files = {
    [WEIGHTS_FILE]: encodeSafetensors(model.weights),
    [TOKENIZER_FILE]: JSON.stringify(model.tokenizer.definition),
    [SUMMARY_FILE]: JSON.stringify(summary, null, 1),
    [CONFIG_FILE]: JSON.stringify({ format: FORMAT, ...model.config }, null, 1),
  }
  return writeFolder(folder, MODEL_FOLDER, Object.entries(files), overwrite)
}
