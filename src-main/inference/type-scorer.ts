// From mentions' vectors to the probabilities of types: all of them, or only those that could matter.
import { toBoxes } from '@main/model/boxes'
import type { Model } from '@main/model/model'
import { logProbabilities, typeVectors } from '@main/model/typer'
import type { Body } from '@main/runtime/executor'
import { mapValues, rowsOf, stacked, type Floats } from '@main/runtime/nd-array'
import { Workspace, type Run } from '@main/runtime/program'
import { specOf, type Signature } from '@main/runtime/trace'
import type { Box } from '@shared/analysis/report'
import { chunks } from '@shared/chunks'
import { boxSearch, type BoxSearch } from './box-search'
import { candidatesIn, type Candidate } from './choose-types'

/** Mentions × types scored at once. The box head's values then stay in the processor's cache. */
const BATCH_PAIRS = { box: 1024, vector: 1 << 20 }

/** Always on the processor: the work comes in pieces too small to send to a GPU. */
export class TypeScorer {
  private readonly programs = new Map<string, Promise<Run>>()

  private constructor(
    private readonly model: Model,
    private readonly workspace: Workspace,
    /** [types, size] */
    private readonly table: Floats,
    private readonly search?: BoxSearch,
  ) {}

  static async create(model: Model): Promise<TypeScorer> {
    const workspace = new Workspace('cpu')
    const run = await workspace.compile(mapValues(model.weights, specOf), (inputs) => ({ table: typeVectors(inputs) }))
    const table = (await run(model.weights)).table!
    return new TypeScorer(
      model,
      workspace,
      table,
      model.config.head === 'box' ? await boxSearch(table, workspace) : undefined,
    )
  }

  /** The raw ln p of every type, for each vector. */
  async scoreAll(vectors: Float32Array[], types = this.table): Promise<Float32Array[]> {
    const { config } = this.model
    const run = await this.program('all', { types: this.vectorsSpec('types') }, ({ vectors, types }) => ({
      scores: logProbabilities(config, vectors!, types!),
    }))
    const [count, size] = types.shape as [number, number]
    const scores = vectors.map(() => new Float32Array(count))
    const tile = Math.min(count, BATCH_PAIRS[config.head])
    for (let first = 0; first < count; first += tile) {
      const data = types.data.subarray(first * size, (first + tile) * size)
      const some = { data, shape: [data.length / size, size] }
      for (const rows of chunks([...vectors.keys()], Math.ceil(BATCH_PAIRS[config.head] / tile))) {
        const outputs = await run({ vectors: stacked(rows.map((row) => vectors[row]!)), types: some })
        rowsOf(outputs.scores!).forEach((part, at) => scores[rows[at]!]!.set(part, first))
      }
    }
    return scores
  }

  /** For each vector the types at or above `floor` or, if there is none, the likeliest: what `scoreAll` would give. */
  async candidates(vectors: Float32Array[], floor: number): Promise<Candidate[][]> {
    if (!vectors.length) return []
    const found = this.search ? await this.search(vectors, floor) : vectors.map((): Candidate[] => [])
    const lacking = [...found.keys()].filter((row) => !found[row]!.length)
    const scores = await this.scoreAll(lacking.map((row) => vectors[row]!))
    lacking.forEach((row, at) => (found[row] = candidatesIn(scores[at]!, floor)))
    return found
  }

  typeVectors(types: readonly number[]): Float32Array[] {
    const size = this.table.shape[1]!
    return types.map((type) => this.table.data.subarray(type * size, (type + 1) * size))
  }

  async boxes(vectors: Float32Array[]): Promise<Box[]> {
    if (!vectors.length) return []
    const run = await this.program('corners', {}, ({ vectors }) => ({ ...toBoxes(vectors!) }))
    const { low, high } = mapValues(await run({ vectors: stacked(vectors) }), rowsOf)
    return low!.map((edges, row) => ({ low: [...edges], high: [...high![row]!] }))
  }

  release(): Promise<void> {
    return this.workspace.release()
  }

  /** Compiled when first needed. Each takes `vectors`. */
  private program(name: string, signature: Signature, body: Body): Promise<Run> {
    if (!this.programs.has(name)) {
      this.programs.set(name, this.workspace.compile({ vectors: this.vectorsSpec('mentions'), ...signature }, body))
    }
    return this.programs.get(name)!
  }

  private vectorsSpec(axis: string): Signature[string] {
    return { dtype: 'float32', shape: [axis, this.table.shape[1]!] }
  }
}
