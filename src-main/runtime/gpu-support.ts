// Which GPU devices this machine could have, from its files alone, and what to do about one that is missing.
import { existsSync, readdirSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { cacheFolder } from '@main/files/cache-folder'
import { packagePath } from '@main/files/package-path'
import { UserError } from '@shared/errors'
import type { DeviceChoice } from '@shared/training'

export type Gpu = Exclude<DeviceChoice['device'], 'cpu'>
export const GPUS: Gpu[] = ['webgpu', 'cuda', 'tensorflow']
const TENSORFLOW_PACKAGE = '@tensorflow/tfjs-node-gpu'

const { resolve } = createRequire(import.meta.url)
const PLATFORM = `${process.platform}/${process.arch}`

/** The files through which Linux and WSL offer a GPU. A software adapter has none. Other systems are not asked. */
export function gpuFiles(): string[] | undefined {
  if (process.platform !== 'linux') return undefined
  const list = (folder: string) => (existsSync(folder) ? readdirSync(folder) : [])
  return [...list('/dev'), ...list('/dev/dri')].filter((name) => /^(nvidia\d+|renderD\d+|dxg)$/.test(name))
}

/** What to install before the device can be tried, as a sentence, or nothing if its software is there. */
export function missingFor(gpu: Gpu): string | undefined {
  if (gpu === 'webgpu') return PLATFORM === 'linux/arm64' ? 'ONNX Runtime has no WebGPU for Linux on Arm.' : undefined
  if (gpu === 'tensorflow') {
    const command = `npm install --prefix "${cacheFolder()}" ${TENSORFLOW_PACKAGE}`
    return findTensorFlow() ? undefined : `TensorFlow is not installed. Install it with: ${command}`
  }
  if (PLATFORM !== 'linux/x64') return 'ONNX Runtime for Node has CUDA only on Linux x64.'
  const runtime = dirname(resolve('onnxruntime-node/package.json'))
  if (existsSync(join(runtime, 'bin/napi-v6', PLATFORM, 'libonnxruntime_providers_cuda.so'))) return undefined
  const command = `ONNXRUNTIME_NODE_INSTALL=cuda12 node "${join(runtime, 'script/install.js')}"`
  return `ONNX Runtime's CUDA libraries are not installed. Download them with: ${command}`
}

const NEEDS: Record<Gpu, string> = {
  webgpu: 'a GPU with a current Vulkan, Metal or Direct3D 12 driver',
  cuda: 'an NVIDIA GPU, with CUDA 13 and cuDNN 9 on the library path',
  tensorflow: 'its install script to have run, since that downloads TensorFlow itself',
}

export class DeviceUnavailable extends UserError {
  constructor(gpu: Gpu, cause: unknown) {
    const why = missingFor(gpu) ?? `It needs ${NEEDS[gpu]}. (${firstLine(cause)})`
    super(`The ${gpu} device is not available. ${why} Or set the device to cpu.`)
  }
}

const OUT_OF_MEMORY = [
  // ONNX Runtime's arenas, C++ and V8.
  /failed to allocate|bad.alloc|allocation failed/i,
  // CUDA and its libraries, and TensorFlow.
  /out.of.memory|ALLOC_FAILED|OOM when/i,
  // WebGPU only logs the refusal, and fails when the buffer is used. A tensor may also be over the adapter's limit.
  /\[Invalid Buffer|failed to create GPU buffer|larger than the maximum .*binding size/i,
]

export function isOutOfMemory(error: unknown): boolean {
  return error instanceof Error && OUT_OF_MEMORY.some((wording) => wording.test(error.message))
}

export function firstLine(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).trim().split('\n')[0]!.trim()
}

/** The cache folder serves a checkout and the desktop application, where npm cannot add an optional peer. */
export function findTensorFlow(): string | undefined {
  try {
    return resolve(TENSORFLOW_PACKAGE, { paths: [packagePath(), cacheFolder()] })
  } catch {
    return undefined
  }
}
