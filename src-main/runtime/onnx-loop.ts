// Wraps a traced step in an ONNX Loop, so that one session run executes many steps and state stays on the device.
import proto from 'onnx-proto'
import type { onnx as Onnx } from 'onnx-proto'
import { NEXT } from './executor'
import { floats, integers, type NdArray } from './nd-array'
import { ELEMENT_TYPES, OnnxGraph, type ElementType } from './onnx-graph'
import type { InputSpec } from './trace'

const { ModelProto, AttributeProto } = proto.onnx

/** The loop model's inputs that `packStepInputs` fills. */
const STEP_VALUES = { float32: 'steps:float32', int32: 'steps:int32' }
const STEP_LAYOUTS = 'steps:layouts'
const DTYPES = ['float32', 'int32'] as const

/** The inputs whose value and shape may differ between steps, by name. */
export type StepSignature = Record<string, InputSpec>

/**
 * Returns a model that runs `stepModel` once for each step given to `packStepInputs`. An output `next:NAME` becomes the
 * input NAME of the following step. Every other output must have a fixed shape, and gains a leading step axis.
 */
export function wrapInLoop(stepModel: Uint8Array, stepSignature: StepSignature): Uint8Array {
  const model = ModelProto.decode(stepModel)
  const { input: inputs, output: outputs, node: nodes, initializer } = model.graph as Onnx.GraphProto
  const inputsByName = new Map(inputs.map((input) => [input.name!, input]))
  const stateOutputs = outputs.filter(({ name }) => name!.startsWith(NEXT))
  const stateInputs = stateOutputs.map(({ name }) => inputsByName.get(name!.slice(NEXT.length))!)
  const loopOutputs = [...stateOutputs, ...outputs.filter(({ name }) => !name!.startsWith(NEXT))]

  // ONNX forbids a subgraph to reuse a name of its parent graph.
  const parentNames = new Set([...stateInputs, ...outputs].map(({ name }) => name!))
  const toBodyName = (name: string) => (parentNames.has(name) ? `body:${name}` : name)
  const toBodyValue = ({ name, type }: Onnx.IValueInfoProto) => ({ name: toBodyName(name!), type })
  const prologue = createUnpackingGraph(stepSignature)
  const body: Onnx.IGraphProto = {
    name: 'step',
    input: [describeScalar('iteration', 'int64'), describeScalar('condition', 'bool'), ...stateInputs.map(toBodyValue)],
    output: [describeScalar('continue', 'bool'), ...loopOutputs.map(toBodyValue)],
    initializer: [...prologue.initializer, ...initializer],
    node: [
      ...prologue.node,
      ...nodes.map((node) => ({ ...node, input: node.input!.map(toBodyName), output: node.output!.map(toBodyName) })),
    ],
  }

  const graph = new OnnxGraph('loop:')
  for (const dtype of DTYPES) graph.input(STEP_VALUES[dtype], dtype, [`${dtype}Count`])
  graph.input(STEP_LAYOUTS, 'int32', ['stepCount', 'layoutLength'])
  const stepCount = graph.node('Squeeze', [graph.node('Shape', [STEP_LAYOUTS], { end: 1 })])
  const header = graph.toProto([stepCount, ...Object.values(STEP_VALUES)])
  const loop = {
    opType: 'Loop',
    input: [stepCount, '', ...stateInputs.map(({ name }) => name!)],
    output: loopOutputs.map(({ name }) => name!),
    attribute: [{ name: 'body', type: AttributeProto.AttributeType.GRAPH, g: body }],
  }
  model.graph = {
    name: header.name,
    input: [...header.input, ...inputs.filter(({ name }) => !(name! in stepSignature))],
    output: loopOutputs,
    node: [...header.node, loop],
  }
  return ModelProto.encode(model).finish()
}

/** Concatenates the steps' arrays by dtype. Each step's row of layouts holds the start, end and shape of each array. */
export function packStepInputs(
  stepSignature: StepSignature,
  steps: readonly Record<string, NdArray>[],
): Record<string, NdArray> {
  const counts = { float32: 0, int32: 0 }
  const segments = steps.flatMap((step) =>
    Object.entries(stepSignature).map(([name, { dtype }]) => {
      const { data, shape } = step[name]!
      return { dtype, data, shape, start: counts[dtype], end: (counts[dtype] += data.length) }
    }),
  )
  const values = { float32: floats([counts.float32]), int32: integers([counts.int32]) }
  for (const { dtype, data, start } of segments) values[dtype].data.set(data, start)
  const layouts = segments.flatMap(({ start, end, shape }) => [start, end, ...shape])
  return {
    [STEP_VALUES.float32]: values.float32,
    [STEP_VALUES.int32]: values.int32,
    [STEP_LAYOUTS]: integers([steps.length, layouts.length / steps.length], layouts),
  }
}

/** The start of the loop body: it defines each step input as a slice of the packed arrays. */
function createUnpackingGraph(stepSignature: StepSignature) {
  const graph = new OnnxGraph('unpack:')
  const layout = graph.node('Cast', [graph.node('Gather', [STEP_LAYOUTS, 'iteration'])], { to: ELEMENT_TYPES.int64 })
  let offset = 0
  const readLayout = (count: number) =>
    graph.node('Slice', [layout, graph.indices([offset]), graph.indices([(offset += count)])])
  for (const [name, { dtype, shape }] of Object.entries(stepSignature)) {
    const values = graph.node('Slice', [STEP_VALUES[dtype], readLayout(1), readLayout(1)])
    const dimensions = shape.length ? readLayout(shape.length) : graph.indices([])
    graph.output(name, dtype, graph.node('Reshape', [values, dimensions]))
  }
  graph.output('continue', 'bool', 'condition')
  return graph.toProto()
}

function describeScalar(name: string, type: ElementType): Onnx.IValueInfoProto {
  return { name, type: { tensorType: { elemType: ELEMENT_TYPES[type], shape: { dim: [] } } } }
}
