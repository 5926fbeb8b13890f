// Functions of tensors, ready to run on a device, and the arrays that stay there between runs.
import type { Device, DeviceChoice } from '@shared/training'
import { EagerExecutor } from './eager-executor'
import { isHeldInput, type Body, type Executor, type Outcome } from './executor'
import { mapValues, type Floats, type NdArray, type Weights } from './nd-array'
import { LoopExecutor, OnnxExecutor, WebGpuExecutor } from './onnx-executor'
import { loadTensorFlow } from './tensorflow'
import type { InputSpec, Signature } from './trace'

/** Left to itself `auto` is the processor. Work that is long enough to repay a GPU asks `chooseDevice` first. */
export function resolveDevice(device: Device = 'auto'): DeviceChoice['device'] {
  return device === 'auto' ? 'cpu' : device
}

/**
 * Inputs that the function does not use are ignored. One of fixed shape, such as a weight, is sent to the device only
 * when it is another array than last time, so it must not be changed in place.
 */
export type Run = (inputs: Record<string, NdArray>) => Promise<Weights>

/** Runs a function once for each of `steps`, in order. Inputs of fixed shape must be the same arrays in every step. */
export type RunSteps = (steps: Record<string, NdArray>[]) => Promise<Weights[]>

export interface Program {
  run: Run
  release(): Promise<void>
}

export async function compile(signature: Signature, body: Body, device?: Device): Promise<Program> {
  const workspace = new Workspace(device)
  try {
    return { run: await workspace.compile(signature, body), release: () => workspace.release() }
  } catch (error) {
    await workspace.release()
    throw error
  }
}

/** Named arrays on a device, and functions that take from them whichever inputs they are not given. */
export class Workspace {
  private readonly executor: Executor<unknown>
  /** `source` is the array that was uploaded, until a run replaces it. */
  private readonly arrays = new Map<string, { held: unknown; source?: Float32Array }>()
  private lastTurn: Promise<unknown> = Promise.resolve()

  constructor(device?: Device) {
    const resolved = resolveDevice(device)
    if (resolved === 'tensorflow') this.executor = new EagerExecutor(loadTensorFlow())
    else if (resolved === 'cuda') this.executor = new LoopExecutor(resolved)
    else this.executor = resolved === 'webgpu' ? new WebGpuExecutor() : new OnnxExecutor(resolved)
  }

  async compile(signature: Signature, body: Body): Promise<Run> {
    const prepared = await this.executor.prepare(signature, body)
    return (inputs) =>
      this.inTurn(async () => {
        const { passing, held } = await this.bindInputs(prepared.inputNames, signature, inputs)
        return this.storeOutcome(await prepared.run(passing, held))
      })
  }

  /** Whether one call of a `compileSteps` function with many steps is faster than many calls with one step. */
  get prefersMultipleSteps(): boolean {
    return this.executor.prepareLoop !== undefined
  }

  /** Like `compile`, for a function whose results have fixed shapes. */
  async compileSteps(signature: Signature, body: Body): Promise<RunSteps> {
    const loop = await this.executor.prepareLoop?.(signature, body)
    if (!loop) {
      const run = await this.compile(signature, body)
      return (steps) => Array.fromAsync(steps, (inputs) => run(inputs))
    }
    return (steps) =>
      this.inTurn(async () => {
        const { held } = await this.bindInputs(loop.inputNames, signature, steps[0]!)
        const results = this.storeOutcome(await loop.run(steps, held))
        return steps.map((_, index) =>
          mapValues(results, ({ data, shape }) => {
            const size = data.length / steps.length
            return { data: data.subarray(index * size, (index + 1) * size), shape: shape.slice(1) }
          }),
        )
      })
  }

  put(arrays: Weights): Promise<void> {
    return this.inTurn(async () => {
      for (const [name, array] of Object.entries(arrays)) await this.upload(name, array)
    })
  }

  get(names: readonly string[]): Promise<Weights> {
    return this.inTurn(async () => {
      const arrays: Weights = {}
      for (const name of names) arrays[name] = await this.executor.download(this.arrays.get(name)!.held)
      return arrays
    })
  }

  release(): Promise<void> {
    return this.inTurn(() => {
      for (const { held } of this.arrays.values()) this.executor.free(held)
      this.arrays.clear()
      return this.executor.release()
    })
  }

  /** Splits the named inputs into arrays to pass and handles on the device, uploading those that have changed. */
  private async bindInputs(inputNames: readonly string[], signature: Signature, inputs: Record<string, NdArray>) {
    const passing: Record<string, NdArray> = {}
    const held: Record<string, unknown> = {}
    for (const name of inputNames) {
      const input = inputs[name]
      if (input && isHeldInput(signature[name] as InputSpec)) await this.upload(name, input as Floats)
      else if (input) passing[name] = input
      if (!passing[name] && this.arrays.has(name)) held[name] = this.arrays.get(name)!.held
    }
    return { passing, held }
  }

  private storeOutcome({ results, next }: Outcome<unknown>): Weights {
    for (const [name, output] of Object.entries(next)) this.replace(name, output)
    return results
  }

  private async upload(name: string, array: Floats): Promise<void> {
    if (this.arrays.get(name)?.source !== array.data) this.replace(name, await this.executor.upload(array), array.data)
  }

  private replace(name: string, held: unknown, source?: Float32Array): void {
    const old = this.arrays.get(name)
    if (old) this.executor.free(old.held)
    this.arrays.set(name, { held, source })
  }

  /** One thing at a time, or a buffer could be freed under a run that is waiting to use it. */
  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return (this.lastTurn = this.lastTurn.then(work, work))
  }
}
