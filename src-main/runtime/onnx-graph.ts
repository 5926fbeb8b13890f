// Collects ONNX nodes and serialises them. It knows nothing of TensorFlow.js.
import { isDeepStrictEqual } from 'node:util'
import proto from 'onnx-proto'
import type { onnx as Onnx } from 'onnx-proto'
import { bytesOf } from './nd-array'

const { ModelProto, TensorProto, AttributeProto } = proto.onnx
const OPSET = 20
const IR_VERSION = 9

export const ELEMENT_TYPES = {
  float32: TensorProto.DataType.FLOAT,
  int8: TensorProto.DataType.INT8,
  uint8: TensorProto.DataType.UINT8,
  int32: TensorProto.DataType.INT32,
  int64: TensorProto.DataType.INT64,
  bool: TensorProto.DataType.BOOL,
}
export type ElementType = keyof typeof ELEMENT_TYPES

/** A length, or the name of one that may differ from run to run. */
export type Dimension = number | string

/** A bare number is an integer attribute. */
type Attributes = Record<string, number | number[] | string | { float: number }>

/** `reads` holds what a loop's body takes from the graph around it. */
type Node = Onnx.INodeProto & { input: string[]; output: string[]; reads?: string[] }

/** A value of floats that enters or leaves a loop's body. A length that varies is undefined. */
export interface LoopValue {
  name: string
  shape: (number | undefined)[]
}

export class OnnxGraph {
  private nodes: Node[] = []
  private readonly constants: (Onnx.ITensorProto & { name: string })[] = []
  private readonly inputs: (Onnx.IValueInfoProto & { name: string })[] = []
  private readonly outputs: (Onnx.IValueInfoProto & { name: string })[] = []
  private readonly known = new Map<string, string[]>()
  private values = 0

  /** `namePrefix` starts every generated value name, so that two graphs can be concatenated. */
  constructor(private readonly namePrefix = '_') {}

  input(name: string, type: ElementType, shape: Dimension[]): string {
    const dim = shape.map((length) => (typeof length === 'string' ? { dimParam: length } : { dimValue: length }))
    this.inputs.push({ name, type: { tensorType: { elemType: ELEMENT_TYPES[type], shape: { dim } } } })
    return name
  }

  output(name: string, type: ElementType, value: string): void {
    this.nodes.push({ opType: 'Identity', input: [value], output: [name] })
    this.outputs.push({ name, type: { tensorType: { elemType: ELEMENT_TYPES[type] } } })
  }

  constant(type: ElementType, shape: number[], data: ArrayBufferView): string {
    const name = this.newName()
    this.constants.push({ name, dims: shape, dataType: ELEMENT_TYPES[type], rawData: bytesOf(data) })
    return name
  }

  scalar(value: number): string {
    return this.once(`float ${value}`, () => [this.constant('float32', [], Float32Array.of(value))])[0]!
  }

  byte(value: number): string {
    return this.once(`byte ${value}`, () => [this.constant('uint8', [], Uint8Array.of(value))])[0]!
  }

  /** Axes, lengths and pads, which ONNX wants as 64-bit integers. */
  indices(values: readonly number[]): string {
    const create = () => [this.constant('int64', [values.length], BigInt64Array.from(values, BigInt))]
    return this.once(`indices ${values}`, create)[0]!
  }

  /** An operator of ONNX Runtime's own is named with its domain, as in `com.microsoft.Gelu`. */
  node(opType: string, input: string[], attributes: Attributes = {}): string {
    return this.nodeWithOutputs(1, opType, input, attributes)[0]!
  }

  nodeWithOutputs(count: number, opType: string, input: string[], attributes: Attributes = {}): string[] {
    return this.once(JSON.stringify([opType, input, attributes, count]), () => {
      const output = Array.from({ length: count }, () => this.newName())
      const [, domain, name] = /^(?:(.+)\.)?(\w+)$/.exec(opType)!
      this.nodes.push({ opType: name, domain, input, output, attribute: encodeAttributes(attributes) })
      return output
    })
  }

  /**
   * Moves the nodes that depend on `body.inputs` into a Scan, and gives its results. What is the same at every step
   * stays outside, and is computed once.
   */
  scan(input: string[], body: Record<'inputs' | 'outputs', LoopValue[]>, attributes: Attributes): string[] {
    const outputs = body.outputs.map(({ name, shape }) => {
      const copy = this.newName()
      this.nodes.push({ opType: 'Identity', input: [name], output: [copy] })
      return { name: copy, shape }
    })
    const varying = new Set(body.inputs.map(({ name }) => name))
    const inside: Node[] = []
    this.nodes = this.nodes.filter((node) => {
      if (!node.input.some((name) => varying.has(name))) return true
      for (const name of node.output) varying.add(name)
      inside.push(node)
      return false
    })
    const describe = ({ name, shape }: LoopValue) => ({
      name,
      type: {
        tensorType: { elemType: ELEMENT_TYPES.float32, shape: { dim: shape.map((dimValue) => ({ dimValue })) } },
      },
    })
    const g = { name: this.newName(), node: inside, input: body.inputs.map(describe), output: outputs.map(describe) }
    const attribute = [{ name: 'body', type: AttributeProto.AttributeType.GRAPH, g }, ...encodeAttributes(attributes)]
    const output = outputs.map(() => this.newName())
    this.nodes.push({ opType: 'Scan', input, output, attribute, reads: inside.flatMap((node) => node.input) })
    return output
  }

  /** The graph, without whatever neither an output nor one of `retainedNames` depends on. */
  toProto(retainedNames: string[] = []) {
    const needed = new Set([...this.outputs.map(({ name }) => name), ...retainedNames])
    const node = this.nodes.toReversed().filter(({ input, output, reads = [] }) => {
      if (!output.some((name) => needed.has(name))) return false
      for (const name of [...input, ...reads]) needed.add(name)
      return true
    })
    const isNeeded = ({ name }: { name: string }) => needed.has(name)
    return {
      name: 'handbox',
      node: node.reverse(),
      initializer: this.constants.filter(isNeeded),
      input: this.inputs.filter(isNeeded),
      output: this.outputs,
    }
  }

  /** The model file. */
  serialise(): Uint8Array {
    const graph = this.toProto()
    const domains = new Set(graph.node.flatMap(({ domain }) => domain ?? []))
    const opsetImport = [{ version: OPSET }, ...[...domains].map((domain) => ({ domain, version: 1 }))]
    return ModelProto.encode({ irVersion: IR_VERSION, opsetImport, graph }).finish()
  }

  /** Whether both graphs have the same nodes and constants, in the same order. */
  equals(other: OnnxGraph): boolean {
    const getContent = ({ nodes, constants }: OnnxGraph) => [JSON.stringify(nodes), constants]
    return isDeepStrictEqual(getContent(this), getContent(other))
  }

  /** Every node is pure, so one that is asked for twice is emitted once. */
  private once(key: string, create: () => string[]): string[] {
    if (!this.known.has(key)) this.known.set(key, create())
    return this.known.get(key)!
  }

  newName(): string {
    return `${this.namePrefix}${this.values++}`
  }
}

function encodeAttributes(attributes: Attributes): Onnx.IAttributeProto[] {
  return Object.entries(attributes).map(([name, value]) => ({ name, ...encodeAttribute(value) }))
}

function encodeAttribute(value: Attributes[string]): Onnx.IAttributeProto {
  const { INT, INTS, FLOAT, STRING } = AttributeProto.AttributeType
  if (typeof value === 'number') return { type: INT, i: value }
  if (typeof value === 'string') return { type: STRING, s: Buffer.from(value) }
  return Array.isArray(value) ? { type: INTS, ints: value } : { type: FLOAT, f: value.float }
}
