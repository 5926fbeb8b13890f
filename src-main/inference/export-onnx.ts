// A model as standard ONNX, for programs that have ONNX Runtime and no Handbox.
import * as tf from '@tensorflow/tfjs-core'
import { checkFolderFree, writeFolder, type FolderKind } from '@main/files/output'
import { assignsTypes, detects, isTransformer, type ModelConfig } from '@main/model/config'
import { readModel } from '@main/model/folder'
import { encoderGraph, mentionGraph, type Graph } from '@main/model/graphs'
import { LSTM_GRAPHS } from '@main/model/lstm/network'
import type { Model } from '@main/model/model'
import { logProbabilities, typeVectors } from '@main/model/typer'
import { TOKENIZER_FILE } from '@main/model/word-pieces'
import type { CurrentType } from '@main/project/current-types'
import { log1mexp } from '@main/runtime/fused'
import { mapValues } from '@main/runtime/nd-array'
import { trace } from '@main/runtime/trace'
import { UserError } from '@shared/errors'
import type { TypeEntry } from '@shared/hierarchy'

const LABELS_FILE = 'labels.json'
const EXPORT_FOLDER: FolderKind = {
  marker: LABELS_FILE,
  names: /^((encoder|detector|typer)\.onnx|tokenizer\.json)$/,
  flush: true,
}

export interface ExportOptions {
  model: string
  out: string
  overwrite?: boolean
  /** Gives the types to export in place of the model's own. */
  mapTypes?: (types: TypeEntry[]) => CurrentType[]
}

/** Gives the names of the files. */
export async function exportOnnx({ model: folder, out, overwrite, mapTypes }: ExportOptions): Promise<string[]> {
  await checkFolderFree(out, EXPORT_FOLDER, overwrite)
  const model = await readModel(folder)
  const { config } = model
  const { task, input, decision } = config
  const types = mapTypes?.(config.types) ?? config.types.map((type, index) => ({ ...type, sourceIndices: [index] }))
  if (assignsTypes(config) && types.length === 0)
    throw new UserError("None of this model's types is in the project any more. Train again, and export that model.")
  const files = {
    ...mapValues(graphFiles(config, types), (graph) => onnxOf(model, graph)),
    [TOKENIZER_FILE]: JSON.stringify(model.tokenizer.definition),
    [LABELS_FILE]: JSON.stringify(
      {
        task,
        input,
        tags: ['O', 'B', 'I'],
        threshold: decision.threshold,
        relative: decision.relative ?? false,
        ...(isTransformer(config) && { maxPieces: config.encoder.positions }),
        types: types.map(({ sourceIndices, ...type }) => type),
      },
      null,
      1,
    ),
  }
  await writeFolder(out, EXPORT_FOLDER, Object.entries(files), overwrite)
  return Object.keys(files)
}

function graphFiles(config: ModelConfig, types: CurrentType[]): Record<string, Graph> {
  const files: Record<string, Graph> = {}
  if (isTransformer(config)) files['encoder.onnx'] = encoderGraph(config)
  else if (detects(config)) files['detector.onnx'] = LSTM_GRAPHS.detector
  if (assignsTypes(config)) {
    files['typer.onnx'] = typerGraph(config, types, isTransformer(config) ? mentionGraph(config) : LSTM_GRAPHS.typer)
  }
  return files
}

function onnxOf({ weights }: Model, { signature, body }: Graph): Uint8Array[] {
  return [trace({ ...weights, ...signature }, body)]
}

/** Goes on from the mentions' vectors to the calibrated probability of every type. */
function typerGraph(config: ModelConfig, types: CurrentType[], { signature, body }: Graph): Graph {
  const { ceiling, scale, shift } = config.decision
  return {
    signature,
    body(inputs) {
      const capped = tf.add(logProbabilities(config, body(inputs).vectors!, typeVectors(inputs)), Math.log(ceiling))
      const probabilities = tf.sigmoid(tf.add(tf.mul(tf.sub(capped, log1mexp(capped)), scale), shift))
      return { probabilities: mergeColumns(probabilities, types) }
    },
  }
}

/** A column for each of `types`: the highest of its sources, as in the project's suggestions. */
function mergeColumns(probabilities: tf.Tensor, types: CurrentType[]): tf.Tensor {
  const maxSourceCount = types.reduce((most, { sourceIndices }) => Math.max(most, sourceIndices.length), 0)
  return Array.from({ length: maxSourceCount }, (_, rank) => {
    const indices = types.map(({ sourceIndices }) => sourceIndices[rank] ?? sourceIndices[0]!)
    return tf.gather(probabilities, tf.tensor1d(indices, 'int32'), 1)
  }).reduce((merged, columns) => tf.maximum(merged, columns))
}
