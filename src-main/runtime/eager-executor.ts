// Runs programs operation by operation on a TensorFlow.js backend, with no tracing.
import * as tf from '@tensorflow/tfjs-core'
import { outcomeOf, type Body, type Executor, type Prepared } from './executor'
import { mapValues, type Floats, type NdArray } from './nd-array'
import type { Signature, Tensors } from './trace'

const toTensor = ({ data, shape }: NdArray) => tf.tensor(data, shape)
/** TensorFlow leaves a new tensor in main memory and copies it for each use, but an operation's result on the GPU. */
const onDevice = (array: NdArray) => (array.data instanceof Float32Array ? tf.mul(toTensor(array), 1) : toTensor(array))
const toFloats = (tensor: tf.Tensor): Floats => ({ data: tensor.dataSync<'float32'>(), shape: tensor.shape })

export class EagerExecutor implements Executor<tf.Tensor> {
  private readonly constants: Tensors[] = []

  constructor(private readonly backend: string) {}

  async upload(array: Floats): Promise<tf.Tensor> {
    return this.onBackend(() => onDevice(array))
  }

  async download(held: tf.Tensor): Promise<Floats> {
    return toFloats(held)
  }

  free(held: tf.Tensor): void {
    held.dispose()
  }

  async prepare(signature: Signature, body: Body): Promise<Prepared<tf.Tensor>> {
    const constants: Tensors = {}
    this.constants.push(constants)
    for (const [name, input] of Object.entries(signature)) {
      if ('data' in input) constants[name] = this.onBackend(() => onDevice(input))
    }
    return {
      inputNames: Object.keys(signature).filter((name) => !(name in constants)),
      run: async (arrays, held) => {
        let results = {}
        const next = this.onBackend(() => {
          // Cloned, which copies nothing, in case an output is an input that is about to be freed.
          const outputs = mapValues(body({ ...constants, ...mapValues(arrays, toTensor), ...held }), tf.clone)
          const outcome = outcomeOf(outputs, toFloats)
          results = outcome.results
          return outcome.next
        })
        return { results, next }
      },
    }
  }

  async release(): Promise<void> {
    tf.dispose(this.constants.splice(0))
  }

  /** Frees every tensor that `work` makes but those it returns. */
  private onBackend<Kept extends tf.TensorContainer>(work: () => Kept): Kept {
    // A trace may have switched it. This takes effect at once, as the backend is already running.
    if (tf.getBackend() !== this.backend) void tf.setBackend(this.backend)
    return tf.tidy(work)
  }
}
