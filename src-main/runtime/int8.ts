// A linear layer in 8-bit integers, which takes less than half the time of floats on a processor.
import type { Floats } from './nd-array'
import type { OnnxGraph } from './onnx-graph'

const INPUT_LEVELS = 127
const INPUT_ZERO = 128
/** Seven bits: without VNNI, x86 adds pairs of products in 16 bits, which full-range weights would overflow. */
const WEIGHT_LEVELS = 63
/** Keeps a row of zeros from being divided by zero. */
const SMALLEST_SCALE = 1e-20

export interface QuantizedWeight {
  /** [in, out] */
  transposed: Int8Array
  /** [out] */
  scales: Float32Array
}

/** Returns a function that quantizes `weight` [out, in] on its first call, since a graph may not use every weight. */
export function quantizeLazily(weight: Floats): () => QuantizedWeight {
  let quantized: QuantizedWeight | undefined
  return () => (quantized ??= quantize(weight))
}

/**
 * x [rows, in] · weight [out, in]ᵀ + bias. Each row of x has its own scale. ONNX Runtime's dynamic quantisation takes
 * one for the whole batch, which would make a sentence's result depend on its neighbours.
 */
export function int8Linear(graph: OnnxGraph, x: string, { transposed, scales }: QuantizedWeight, bias: string): string {
  const largest = graph.node('ReduceMax', [graph.node('Abs', [x]), graph.indices([1])])
  const rowScale = graph.node('Add', [
    graph.node('Mul', [largest, graph.scalar(1 / INPUT_LEVELS)]),
    graph.scalar(SMALLEST_SCALE),
  ])
  const [one, zero] = [graph.scalar(1), graph.byte(INPUT_ZERO)]
  const scaled = graph.node('Mul', [x, graph.node('Reciprocal', [rowScale])])
  const levels = graph.node('QuantizeLinear', [scaled, one, zero])

  const weights = graph.constant('int8', [transposed.length / scales.length, scales.length], transposed)
  const columnScale = graph.constant('float32', [scales.length], scales)
  const sums = graph.node('com.microsoft.MatMulIntegerToFloat', [levels, weights, one, columnScale, zero])
  return graph.node('Add', [graph.node('Mul', [sums, rowScale]), bias])
}

function quantize({ data, shape }: Floats): QuantizedWeight {
  const [outputs, inputs] = shape as [number, number]
  const [transposed, scales] = [new Int8Array(data.length), new Float32Array(outputs)]
  for (let output = 0; output < outputs; output++) {
    const row = data.subarray(output * inputs, (output + 1) * inputs)
    let largest = SMALLEST_SCALE
    for (let input = 0; input < inputs; input++) if (Math.abs(row[input]!) > largest) largest = Math.abs(row[input]!)
    scales[output] = largest / WEIGHT_LEVELS
    const factor = WEIGHT_LEVELS / largest
    for (let input = 0; input < inputs; input++) {
      // Truncating a positive number rounds several times faster than Math.round.
      transposed[input * outputs + output] = ((row[input]! * factor + 64.5) | 0) - 64
    }
  }
  return { transposed, scales }
}
