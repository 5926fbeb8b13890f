// Traces programs and runs them on ONNX Runtime's cpu, cuda or webgpu provider.
import { availableParallelism } from 'node:os'
import ort from 'onnxruntime-node'
import { isHeldInput, NEXT, outcomeOf, type Body, type Executor, type Prepared, type PreparedLoop } from './executor'
import { DeviceUnavailable, isOutOfMemory } from './gpu-support'
import { mapValues, type Floats, type NdArray } from './nd-array'
import { packStepInputs, wrapInLoop, type StepSignature } from './onnx-loop'
import { specOf, trace, type Signature } from './trace'

// ONNX Runtime's own builds report to Microsoft unless this is set when their first session is made.
process.env.ORT_DISABLE_TELEMETRY = '1'

const toTensor = (array: NdArray) => new ort.Tensor(specOf(array).dtype, array.data, array.shape)
const toFloats = ({ data, dims }: ort.Tensor): Floats => ({ data: data as Float32Array, shape: [...dims] })

/** Holds arrays in main memory. */
export class OnnxExecutor implements Executor<ort.Tensor> {
  private readonly sessions: ort.InferenceSession[] = []

  constructor(private readonly provider: 'cpu' | 'cuda' | 'webgpu') {}

  async upload(array: Floats): Promise<ort.Tensor> {
    return toTensor(array)
  }

  async download(held: ort.Tensor): Promise<Floats> {
    return toFloats(held)
  }

  free(held: ort.Tensor): void {
    held.dispose()
  }

  async prepare(signature: Signature, body: Body): Promise<Prepared<ort.Tensor>> {
    let staying: string[] = []
    const model = trace(signature, (inputs) => {
      const outputs = body(inputs)
      staying = Object.keys(outputs).filter((name) => name.startsWith(NEXT))
      return outputs
    })
    return this.prepareModel(model, staying)
  }

  protected async prepareModel(model: Uint8Array, staying: string[] = []): Promise<Prepared<ort.Tensor>> {
    const session = await this.createSession(model, staying)
    this.sessions.push(session)
    return {
      inputNames: session.inputNames,
      run: async (arrays, held) => outcomeOf(await session.run({ ...mapValues(arrays, toTensor), ...held }), toFloats),
    }
  }

  async release(): Promise<void> {
    await Promise.all(this.sessions.splice(0).map((session) => session.release()))
  }

  private async createSession(model: Uint8Array, staying: string[]): Promise<ort.InferenceSession> {
    const { provider } = this
    const onGpu = provider === 'webgpu' ? staying.map((name) => [name, 'gpu-buffer'] as const) : []
    try {
      return await ort.InferenceSession.create(model, {
        executionProviders: [provider],
        ...(onGpu.length && { preferredOutputLocation: Object.fromEntries(onGpu) }),
        intraOpNumThreads: availableParallelism(),
        // Chromium's allocator traps when the arena asks for a gigabyte at once (electron issue 44291).
        enableCpuMemArena: !process.versions.electron,
        // Plans are kept for each distinct set of shapes, and nearly every batch has its own.
        enableMemPattern: false,
        logSeverityLevel: 3,
        // Saturated sigmoids make denormal numbers, which are many times slower. A program's idle threads must not
        // spin while another program runs.
        extra: { session: { set_denormal_as_zero: '1', force_spinning_stop: '1' } },
      })
    } catch (error) {
      throw provider === 'cpu' || isOutOfMemory(error) ? error : new DeviceUnavailable(provider, error)
    }
  }
}

/** For CUDA, whose memory the binding has no handle on: held arrays are copied in each run, but not between its steps. */
export class LoopExecutor extends OnnxExecutor {
  async prepareLoop(signature: Signature, body: Body): Promise<PreparedLoop<ort.Tensor>> {
    const stepSignature: StepSignature = {}
    for (const [name, input] of Object.entries(signature))
      if ('dtype' in input && !isHeldInput(input)) stepSignature[name] = input
    const { inputNames, run } = await this.prepareModel(wrapInLoop(trace(signature, body), stepSignature))
    return { inputNames, run: (steps, held) => run(packStepInputs(stepSignature, steps), held) }
  }
}

/** The binding can neither make a GPU buffer nor read one, so numbers travel through graphs that only copy them. */
export class WebGpuExecutor extends OnnxExecutor {
  private up?: Prepared<ort.Tensor>
  private down?: Prepared<ort.Tensor>

  constructor() {
    super('webgpu')
  }

  override async upload({ data, shape }: Floats): Promise<ort.Tensor> {
    this.up ??= await this.prepareCopy(`${NEXT}copy`)
    const flat = (await this.up.run({ flat: { data, shape: [data.length] } }, {})).next.copy!
    return viewOf(flat, shape, () => flat.dispose())
  }

  override async download(held: ort.Tensor): Promise<Floats> {
    this.down ??= await this.prepareCopy('copy')
    const { results } = await this.down.run({}, { flat: viewOf(held, [held.size]) })
    return { data: results.copy!.data, shape: [...held.dims] }
  }

  private prepareCopy(output: string): Promise<Prepared<ort.Tensor>> {
    return this.prepare({ flat: { dtype: 'float32', shape: ['size'] } }, ({ flat }) => ({ [output]: flat! }))
  }
}

function viewOf({ gpuBuffer }: ort.Tensor, dims: number[], dispose?: () => void): ort.Tensor {
  return ort.Tensor.fromGpuBuffer(gpuBuffer, { dataType: 'float32', dims, dispose })
}
