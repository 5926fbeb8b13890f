// Loads each model file on WebGPU, so that ONNX Runtime logs where it puts every node. Its log is native, so only a
// parent process can read it.
import ort from 'onnxruntime-node'

process.env.ORT_DISABLE_TELEMETRY = '1'
for (const file of process.argv.slice(2))
  await ort.InferenceSession.create(file, { executionProviders: ['webgpu'], logSeverityLevel: 0 })
