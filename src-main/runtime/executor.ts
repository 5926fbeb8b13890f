// What a device has to do to run programs. program.ts builds the rest on it.
import type { Floats, NdArray, Weights } from './nd-array'
import type { InputSpec, Signature, Tensors } from './trace'

export type Body = (inputs: Tensors) => Tensors

/** An output named `next:NAME` is not returned. It stays on the device, and is the input NAME from then on. */
export const NEXT = 'next:'

/** `Held` is the device's own handle on numbers in its memory. */
export interface Executor<Held> {
  upload(array: Floats): Promise<Held>
  download(held: Held): Promise<Floats>
  free(held: Held): void
  prepare(signature: Signature, body: Body): Promise<Prepared<Held>>
  /** Implemented where held arrays are copied to and from the device in each run, so that steps should share a run. */
  prepareLoop?(signature: Signature, body: Body): Promise<PreparedLoop<Held>>
  /** Ends everything that was prepared. What is held must be freed first. */
  release(): Promise<void>
}

export interface Prepared<Held> {
  inputNames: readonly string[]
  /** Each input is in one of the two. */
  run(arrays: Record<string, NdArray>, held: Record<string, Held>): Promise<Outcome<Held>>
}

export interface PreparedLoop<Held> {
  inputNames: readonly string[]
  /** Runs the body once for each of `steps`. Each result has a leading axis with one entry for each step. */
  run(steps: Record<string, NdArray>[], held: Record<string, Held>): Promise<Outcome<Held>>
}

/** Whether an input has a fixed shape, like a weight, and is therefore held on the device between runs. */
export function isHeldInput({ dtype, shape }: InputSpec): boolean {
  return dtype === 'float32' && shape.length > 0 && shape.every((length) => typeof length === 'number')
}

export interface Outcome<Held> {
  results: Weights
  /** By the names of the inputs that they replace. */
  next: Record<string, Held>
}

/** Sorts a run's outputs into those that stay on the device and those that are read. */
export function outcomeOf<Held>(outputs: Record<string, Held>, read: (output: Held) => Floats): Outcome<Held> {
  const outcome: Outcome<Held> = { results: {}, next: {} }
  for (const [name, output] of Object.entries(outputs)) {
    if (name.startsWith(NEXT)) outcome.next[name.slice(NEXT.length)] = output
    else outcome.results[name] = read(output)
  }
  return outcome
}
