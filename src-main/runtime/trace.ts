// Runs TensorFlow.js code on a backend whose kernels compute nothing and append ONNX nodes instead.
import * as tf from '@tensorflow/tfjs-core'
import { ElasticAxes } from './elastic-axes'
import { quantizeLazily, type QuantizedWeight } from './int8'
import { kernels, type Tracing, type Value } from './kernels'
import { mapValues, type Floats, type NdArray } from './nd-array'
import { OnnxGraph, type Dimension, type ElementType } from './onnx-graph'

export interface InputSpec {
  dtype: 'float32' | 'int32'
  shape: Dimension[]
}

export type Tensors = Record<string, tf.Tensor>

/** Arrays among the inputs become constants of the graph. `int8` lets a linear layer quantise its weight. */
export type Signature = Record<string, InputSpec | (NdArray & { int8?: boolean })>

export function specOf({ data, shape }: NdArray): InputSpec {
  return { dtype: data instanceof Int32Array ? 'int32' : 'float32', shape }
}

const BACKEND = 'onnx-trace'
/**
 * The first placeholder length of each of the two traces. They are small enough that products of a few stay exact, and
 * larger than any length that model code computes.
 */
const FIRST_PRIMES = [10_007, 10_501]
let tracing: Tracing
const valueNames = new WeakMap<object, string>()

function tensorInfo({ name, shape, dtype }: Value): tf.TensorInfo {
  const dataId = {}
  valueNames.set(dataId, name)
  return { dataId, shape, dtype }
}

function tensorOf(value: Value): tf.Tensor {
  return tf.engine().makeTensorFromTensorInfo(tensorInfo(value))
}

function valueOf({ dataId, shape, dtype }: tf.TensorInfo): Value {
  return { name: valueNames.get(dataId)!, shape, dtype }
}

class TracingBackend extends tf.KernelBackend {
  override write(values: tf.backend_util.BackendValues, shape: number[], dtype: tf.DataType): object {
    const { graph, axes } = tracing
    const [type, data] = [dtype as ElementType, values as Float32Array]
    if (!shape.some((length) => axes.varies(length))) {
      return tensorInfo({ name: graph.constant(type, shape, data), shape, dtype }).dataId
    }
    // Such as the zeros that stand for the gradient of an unused part of a split.
    if (data.some((value) => value !== data[0]))
      throw new Error(`Cannot trace a non-uniform constant of dynamic shape [${shape}]. Pass it as a graph input.`)
    const name = graph.node('Expand', [graph.constant(type, [], data.slice(0, 1)), axes.lengths(shape)])
    return tensorInfo({ name, shape, dtype }).dataId
  }
  override disposeData = () => true
  override incRef = () => undefined
  override numDataIds = () => 0
  override floatPrecision = () => 32 as const
}

// The lowest priority: it is only ever chosen by name.
tf.registerBackend(BACKEND, () => new TracingBackend(), -1)
for (const [kernelName, kernel] of Object.entries(kernels)) {
  tf.registerKernel({
    kernelName,
    backendName: BACKEND,
    kernelFunc({ inputs, attrs }) {
      const values = mapValues(inputs as Record<string, tf.TensorInfo>, valueOf)
      const unread = new Set(Object.keys(attrs ?? {}).filter((name) => attrs![name] !== undefined))
      const trackedAttrs = new Proxy(attrs ?? {}, {
        get: (target, name: string) => (unread.delete(name), target[name]),
      })
      const result = kernel(tracing, values as Parameters<typeof kernel>[1], trackedAttrs as never)
      if (unread.size) throw new Error(`Cannot trace ${kernelName}: its attribute ${[...unread]} is not supported.`)
      return Array.isArray(result) ? result.map(tensorInfo) : tensorInfo(result)
    },
  })
}

/**
 * The ONNX model that computes `body`. Whatever `body` computes in JavaScript becomes a constant, so it is traced twice,
 * with different placeholders for the dynamic lengths, and rejected unless both traces give the same graph.
 */
export function trace(signature: Signature, body: (inputs: Tensors) => Tensors): Uint8Array {
  const quantizedWeights = mapValues(signature, (input) =>
    'data' in input && input.int8 ? quantizeLazily(input as Floats) : undefined,
  )
  const [graph, control] = FIRST_PRIMES.map((prime) => traceGraph(signature, body, quantizedWeights, prime))
  if (!graph!.equals(control!))
    throw new Error(
      'Cannot trace this function: a constant differs between two traces. It is random, or computed from a dynamic ' +
        'length other than as a product in a shape. Pass it as a graph input.',
    )
  return graph!.serialise()
}

function traceGraph(
  signature: Signature,
  body: (inputs: Tensors) => Tensors,
  quantizedWeights: Record<string, (() => QuantizedWeight) | undefined>,
  firstPrime: number,
): OnnxGraph {
  const graph = new OnnxGraph()
  const lengths = Object.values(signature).flatMap(({ shape }): Dimension[] => shape)
  const axes = new ElasticAxes(
    graph,
    lengths.filter((length) => typeof length === 'number'),
    firstPrime,
  )
  tracing = { graph, axes, int8: new Map(), call: (code, values) => code(values.map(tensorOf)).map(valueOf) }
  // Takes effect at once, as this backend's factory is synchronous.
  void tf.setBackend(BACKEND)
  tf.tidy(() => {
    const inputs = mapValues(signature, (input, name) => {
      if ('data' in input) {
        const constant = tf.tensor(input.data, input.shape)
        if (input.int8) tracing.int8.set(valueOf(constant).name, quantizedWeights[name]!)
        return constant
      }
      const { dtype, shape } = input
      const value = { name: graph.input(name, dtype, shape), shape: axes.standIn(name, shape), dtype }
      return tensorOf(value)
    })
    for (const [name, tensor] of Object.entries(body(inputs))) {
      graph.output(name, tensor.dtype as ElementType, valueOf(tensor).name)
    }
  })
  return graph
}
