// What each TensorFlow.js kernel becomes in ONNX, and the shape of its result.
import * as tf from '@tensorflow/tfjs-core'
import type { ElasticAxes } from './elastic-axes'
import { int8Linear, type QuantizedWeight } from './int8'
import { ELEMENT_TYPES, type ElementType, type OnnxGraph } from './onnx-graph'
import type { Loop } from './scan'

/** A tensor during a trace: the name of an ONNX value. */
export interface Value {
  name: string
  shape: number[]
  dtype: tf.DataType
}

export interface Tracing {
  graph: OnnxGraph
  axes: ElasticAxes
  /** The constants that linear layers should quantise, by the names of their values. */
  int8: Map<string, () => QuantizedWeight>
  /** Traces model code from within a kernel. */
  call(code: (tensors: tf.Tensor[]) => tf.Tensor[], values: Value[]): Value[]
}

/** Kernels name their inputs; those that take a list number them. */
type Inputs = Record<'x' | 'a' | 'b' | 't' | 'e' | 'condition' | 'input' | 'logits' | 'indices' | 'segmentIds', Value>
export type Kernel<Attrs = never> = (tracing: Tracing, inputs: Inputs, attrs: Attrs) => Value | Value[]

const { assertAndGetBroadcastShape: broadcast, computeOutAndReduceShapes, expandShapeToKeepDim } = tf.backend_util

function unary(emit: string | ((graph: OnnxGraph, x: string) => string)): Kernel {
  return ({ graph }, { x }) => ({
    ...x,
    name: typeof emit === 'string' ? graph.node(emit, [x.name]) : emit(graph, x.name),
  })
}

function binary(opType: string, dtype?: tf.DataType): Kernel {
  return ({ graph }, { a, b }) => ({
    name: graph.node(opType, [a.name, b.name]),
    shape: broadcast(a.shape, b.shape),
    dtype: dtype ?? a.dtype,
  })
}

function reduction(opType: string, { graph }: Tracing, x: Value, axis: number | number[], keepDims: boolean): Value {
  const axes = tf.util.parseAxisParam(axis, x.shape)
  const [shape] = computeOutAndReduceShapes(x.shape, axes)
  return {
    name: graph.node(opType, [x.name, graph.indices(axes)], { keepdims: Number(keepDims), noop_with_empty_axes: 1 }),
    shape: keepDims ? expandShapeToKeepDim(shape, axes) : shape,
    dtype: x.dtype,
  }
}

function reshaped({ graph, axes }: Tracing, x: Value, shape: number[]): Value {
  if (tf.util.arraysEqual(x.shape, shape)) return x
  return { ...x, shape, name: graph.node('Reshape', [x.name, axes.lengths(shape)]) }
}

/** WebGPU has no ConstantOfShape. */
function zeros({ graph, axes }: Tracing, shape: number[]): Value {
  return { name: graph.node('Expand', [graph.scalar(0), axes.lengths(shape)]), shape, dtype: 'float32' }
}

function transposed({ graph }: Tracing, x: Value, perm: number[]): Value {
  return { ...x, name: graph.node('Transpose', [x.name], { perm }), shape: perm.map((axis) => x.shape[axis]!) }
}

const matMul: Kernel<tf.BatchMatMulAttrs> = (tracing, { a, b }, { transposeA, transposeB }) => {
  const swap = (x: Value) => {
    const order = [...x.shape.keys()]
    return transposed(tracing, x, [...order.slice(0, -2), ...order.slice(-2).reverse()])
  }
  const [left, right] = [transposeA ? swap(a) : a, transposeB ? swap(b) : b]
  const batch = broadcast(left.shape.slice(0, -2), right.shape.slice(0, -2))
  const name = batch.length
    ? tracing.graph.node('MatMul', [left.name, right.name])
    : tracing.graph.node('Gemm', [a.name, b.name], { transA: Number(transposeA), transB: Number(transposeB) })
  return { name, shape: [...batch, left.shape.at(-2)!, right.shape.at(-1)!], dtype: a.dtype }
}

const scan: Kernel<Loop> = (tracing, inputs, { stateWidths, backwards, step }) => {
  const { graph, axes } = tracing
  const sequences = Object.values(inputs)
  const [steps, lanes] = sequences[0]!.shape as [number, number]
  const initial = stateWidths.map((width) => zeros(tracing, [lanes, width]))
  const slices = sequences.map((sequence) => ({ ...sequence, shape: sequence.shape.slice(1) }))
  const before = [...initial, ...slices].map((value) => ({ ...value, name: graph.newName() }))
  const after = tracing.call((tensors) => {
    const { state, outputs } = step(tensors.slice(0, initial.length), tensors.slice(initial.length))
    return [...state, ...outputs]
  }, before)
  const open = ({ name, shape }: Value) => ({ name, shape: shape.map((n) => (axes.varies(n) ? undefined : n)) })
  const outputs = after.slice(initial.length)
  const names = graph.scan(
    [...initial, ...sequences].map(({ name }) => name),
    { inputs: before.map(open), outputs: after.map(open) },
    {
      num_scan_inputs: sequences.length,
      scan_input_directions: sequences.map(() => Number(backwards)),
      scan_output_directions: outputs.map(() => Number(backwards)),
    },
  )
  return outputs.map((output, at) => ({
    ...output,
    name: names[initial.length + at]!,
    shape: [steps, ...output.shape],
  }))
}

export const kernels: Record<string, Kernel> = {
  Abs: unary('Abs'),
  Erf: unary('Erf'),
  Exp: unary('Exp'),
  Log: unary('Log'),
  LogicalNot: unary('Not'),
  Neg: unary('Neg'),
  Relu: unary('Relu'),
  Sigmoid: unary('Sigmoid'),
  Sqrt: unary('Sqrt'),
  Tanh: unary('Tanh'),
  Square: unary((graph, x) => graph.node('Mul', [x, x])),
  Rsqrt: unary((graph, x) => graph.node('Reciprocal', [graph.node('Sqrt', [x])])),
  // WebGPU has no Sign.
  Step: ({ graph }, { x }, { alpha }: tf.StepAttrs) => ({
    ...x,
    name: graph.node('Where', [graph.node('Greater', [x.name, graph.scalar(0)]), graph.scalar(1), graph.scalar(alpha)]),
  }),
  // max(x, 0) − ln σ(|x|) cannot overflow, and these operators are vectorised where ONNX's Softplus is not.
  Softplus: unary((graph, x) =>
    graph.node('Sub', [graph.node('Relu', [x]), graph.node('Log', [graph.node('Sigmoid', [graph.node('Abs', [x])])])]),
  ),
  // tanh(x/2)·(eˣ + 1) keeps its digits near 0.
  Expm1: unary((graph, x) =>
    graph.node('Mul', [
      graph.node('Tanh', [graph.node('Mul', [x, graph.scalar(0.5)])]),
      graph.node('Add', [graph.node('Exp', [x]), graph.scalar(1)]),
    ]),
  ),
  // ln(1 + x), less the error of rounding 1 + x. The bounds keep that error finite at x = −1 and at x = ∞.
  Log1p: unary((graph, x) => {
    const addOne = (value: string) => graph.node('Add', [value, graph.scalar(1)])
    const bounded = graph.node('Min', [x, graph.scalar(2 ** 64)])
    const error = graph.node('Sub', [graph.node('Sub', [addOne(bounded), graph.scalar(1)]), bounded])
    const relativeError = graph.node('Div', [error, graph.node('Max', [addOne(x), graph.scalar(2 ** -64)])])
    return graph.node('Sub', [graph.node('Log', [addOne(x)]), relativeError])
  }),

  Add: binary('Add'),
  Sub: binary('Sub'),
  Multiply: binary('Mul'),
  RealDiv: binary('Div'),
  Maximum: binary('Max'),
  Minimum: binary('Min'),
  Equal: binary('Equal', 'bool'),
  Greater: binary('Greater', 'bool'),
  GreaterEqual: binary('GreaterOrEqual', 'bool'),
  Less: binary('Less', 'bool'),
  LessEqual: binary('LessOrEqual', 'bool'),
  BatchMatMul: matMul,

  Select: ({ graph }, { condition, t, e }) => ({ ...t, name: graph.node('Where', [condition.name, t.name, e.name]) }),
  Softmax: ({ graph }, { logits }, { dim }: tf.SoftmaxAttrs) => ({
    ...logits,
    name: graph.node('Softmax', [logits.name], { axis: dim }),
  }),
  Sum: (tracing, { x }, { axis, keepDims }: tf.SumAttrs) => reduction('ReduceSum', tracing, x, axis, keepDims),
  Max: (tracing, { x }, { reductionIndices, keepDims }: tf.MaxAttrs) =>
    reduction('ReduceMax', tracing, x, reductionIndices, keepDims),

  Identity: (_, { x }) => x,
  Cast: ({ graph }, { x }, { dtype }: tf.CastAttrs) =>
    x.dtype === dtype
      ? x
      : { ...x, dtype, name: graph.node('Cast', [x.name], { to: ELEMENT_TYPES[dtype as ElementType] }) },
  Reshape: (tracing, { x }, { shape }: tf.ReshapeAttrs) =>
    reshaped(tracing, x, tf.util.inferFromImplicitShape(shape, tf.util.sizeFromShape(x.shape))),
  ExpandDims: (tracing, { input }, { dim }: tf.ExpandDimsAttrs) =>
    reshaped(tracing, input, input.shape.toSpliced(dim < 0 ? input.shape.length + dim + 1 : dim, 0, 1)),
  Transpose: (tracing, { x }, { perm }: tf.TransposeAttrs) => transposed(tracing, x, perm),
  Tile: ({ graph, axes }, { x }, { reps }: tf.TileAttrs) => {
    const shape = x.shape.map((length, axis) => length * reps[axis]!)
    const broadcasts = reps.every((count, axis) => count === 1 || x.shape[axis] === 1)
    return { ...x, shape, name: graph.node(broadcasts ? 'Expand' : 'Tile', [x.name, axes.lengths(reps)]) }
  },
  Concat: ({ graph }, inputs, { axis }: tf.ConcatAttrs) => {
    const parts = Object.values(inputs)
    const [along] = tf.util.parseAxisParam(axis, parts[0]!.shape)
    const shape = tf.backend_util.computeOutShape(
      parts.map((part) => part.shape),
      along!,
    )
    return {
      ...parts[0]!,
      shape,
      name: graph.node(
        'Concat',
        parts.map((part) => part.name),
        { axis },
      ),
    }
  },
  SplitV: ({ graph, axes }, { x }, { numOrSizeSplits, axis }: tf.SplitVAttrs) => {
    const [along] = tf.util.parseAxisParam(axis, x.shape)
    const sizes = tf.backend_util.prepareSplitSize(x as unknown as tf.TensorInfo, numOrSizeSplits, along)
    return graph
      .nodeWithOutputs(sizes.length, 'Split', [x.name, axes.lengths(sizes)], { axis })
      .map((name, part) => ({ ...x, name, shape: x.shape.with(along!, sizes[part]!) }))
  },
  GatherV2: ({ graph }, { x, indices }, { axis, batchDims }: tf.GatherV2Attrs) => {
    if (batchDims) throw new Error(`Cannot trace GatherV2 with batchDims = ${batchDims}: only 0 is supported.`)
    const shape = x.shape.toSpliced(axis, 1, ...indices.shape)
    return { ...x, shape, name: graph.node('Gather', [x.name, indices.name], { axis }) }
  },
  // Gather's gradient. A product with one-hot rows adds in a fixed order; a scatter on threads or a GPU does not.
  UnsortedSegmentSum: (tracing, { x, segmentIds }, { numSegments }: tf.UnsortedSegmentSumAttrs) => {
    const { graph } = tracing
    const ones = graph.node('Add', [zeros(tracing, [numSegments, 1]).name, graph.scalar(1)])
    const counted = graph.node('CumSum', [ones, graph.constant('int32', [], Int32Array.of(0))], { exclusive: 1 })
    const matches = graph.node('Equal', [graph.node('Cast', [counted], { to: ELEMENT_TYPES.int32 }), segmentIds.name])
    const oneHot = graph.node('Cast', [matches], { to: ELEMENT_TYPES.float32 })
    const rows = reshaped(tracing, x, [x.shape[0]!, tf.util.sizeFromShape(x.shape.slice(1))])
    const sums = { ...x, name: graph.node('MatMul', [oneHot, rows.name]), shape: rows.shape.with(0, numSegments) }
    return reshaped(tracing, sums, x.shape.with(0, numSegments))
  },

  // Handbox's own kernels; see fused.ts and scan.ts.
  Scan: scan,
  // tf.scatterND has no kernel here: it sums the updates of a repeated index, where ONNX Runtime's threads race.
  ScatterDistinct: (tracing, inputs, { shape }: { shape: number[] }) => {
    const { graph } = tracing
    const [indices, updates] = Object.values(inputs) as [Value, Value]
    const int64Indices = graph.node('Cast', [indices.name], { to: ELEMENT_TYPES.int64 })
    return {
      ...updates,
      shape,
      name: graph.node('ScatterND', [zeros(tracing, shape).name, int64Indices, updates.name]),
    }
  },
  Linear: ({ graph, int8 }, inputs) => {
    const [x, weight, bias] = Object.values(inputs) as [Value, Value, Value]
    const name = int8.has(weight.name)
      ? int8Linear(graph, x.name, int8.get(weight.name)!(), bias.name)
      : graph.node('Gemm', [x.name, weight.name, bias.name], { transB: 1 })
    return { ...x, name, shape: [x.shape[0]!, weight.shape[0]!] }
  },
  LayerNorm: ({ graph }, inputs, { epsilon }: { epsilon: number }) => {
    const values = Object.values(inputs)
    const x = values[0]!
    return graph
      .nodeWithOutputs(
        3,
        'LayerNormalization',
        values.map(({ name }) => name),
        { epsilon: { float: epsilon } },
      )
      .map((name, output) => ({ ...x, name, shape: output === 0 ? x.shape : x.shape.with(-1, 1) }))
  },
  Gelu: ({ graph }, inputs) => Object.values(inputs).map((x) => ({ ...x, name: graph.node('Gelu', [x.name]) })),
}
