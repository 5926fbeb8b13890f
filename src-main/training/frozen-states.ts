// Runs the encoder's frozen layers outside the training step, once for each passage if they all fit in memory.
import { encodeFrozen } from '@main/model/encoder'
import { fixedWeights } from '@main/model/fixed-weights'
import type { TransformerModel } from '@main/model/model'
import { batchSignature, type Batch } from '@main/model/packing'
import type { Passage } from '@main/model/passage'
import { floats, type Floats } from '@main/runtime/nd-array'
import { compile, type Program } from '@main/runtime/program'
import type { Device } from '@shared/training'

/** About 10,000 sentences of a base-size encoder. */
const MAX_CACHED_BYTES = 1 << 30

export class FrozenStates {
  private readonly cache = new Map<Passage, Float32Array>()
  private cachedBytes = 0

  private constructor(
    private readonly model: TransformerModel,
    private readonly program: Program,
  ) {}

  static async create(model: TransformerModel, rowLength: number, device?: Device): Promise<FrozenStates> {
    const program = await compile(
      { ...fixedWeights(model.weights, { device }), ...batchSignature(rowLength) },
      (inputs) => ({ states: encodeFrozen(model.config.encoder, inputs) }),
      device,
    )
    return new FrozenStates(model, program)
  }

  /** [rows, rowLength, width] */
  async of({ inputs, placed }: Batch<Passage>): Promise<Floats> {
    const { width } = this.model.config.encoder
    const states = floats([...inputs.pieces.shape, width])
    if (placed.every(({ passage }) => this.cache.has(passage))) {
      for (const { passage, offset } of placed) states.data.set(this.cache.get(passage)!, offset * width)
      return states
    }
    states.data = (await this.program.run({ ...this.model.weights, ...inputs })).states!.data
    // A batch is spared only if all of it is cached, so a cache of part of the data would be of no use.
    if (this.cachedBytes > MAX_CACHED_BYTES) {
      this.cache.clear()
      return states
    }
    for (const { passage, offset } of placed.filter(({ passage }) => !this.cache.has(passage))) {
      const own = states.data.slice(offset * width, (offset + passage.length) * width)
      this.cache.set(passage, own)
      this.cachedBytes += own.byteLength
    }
    return states
  }

  release(): Promise<void> {
    this.cache.clear()
    return this.program.release()
  }
}
