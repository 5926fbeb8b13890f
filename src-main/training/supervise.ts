// Sees a training through: picks its device, and goes on from the last checkpoint after whatever interrupted it.
import { isTransformer } from '@main/model/config'
import type { Model } from '@main/model/model'
import { DeviceUnavailable, firstLine, isOutOfMemory } from '@main/runtime/gpu-support'
import { UserError } from '@shared/errors'
import type { Watcher } from '@shared/progress'
import type { Device, DeviceChoice, TrainOptions, TrainProgress, TrainSummary } from '@shared/training'
import { Checkpoints, getCheckpointPosition } from './checkpoints'
import { chooseDevice, forgetDevices } from './choose-device'
import type { Course } from './course'
import type { TrainingData } from './data'
import { fit, LossNotFinite, type FitState, type Fitted } from './fit'

/** By then a part is about one row. */
const MAX_PARTS = 16
/** ONNX Runtime has no loops on WebGPU, so the processor would fetch the GPU's result at every word. */
const FOR_LSTM: DeviceChoice = { device: 'cpu', reason: 'An LSTM reads word by word, in steps too small for a GPU.' }

interface Options extends Pick<TrainOptions, 'out' | 'minutes' | 'epochs' | 'device' | 'checkpointSeconds'> {
  /** When the time budget started, by `performance.now`. */
  began: number
  seed: number
}

interface Attempt extends DeviceChoice {
  /** How many parts each batch is fed in. */
  parts: number
  /** Whether this device has been lost before. */
  lost?: boolean
}

/** The checkpoint stays, for the caller to remove once the model is safe. */
export async function superviseFit(
  untrained: Model,
  createCourse: (device: Device) => Promise<Course>,
  data: TrainingData,
  options: Options,
  watcher: Watcher<TrainProgress>,
): Promise<Fitted & Pick<TrainSummary, 'device' | 'deviceReason' | 'resumedAt' | 'seconds'>> {
  const { onProgress, signal } = watcher
  const choosingBegan = performance.now()
  const choice =
    isTransformer(untrained.config) || (options.device ?? 'auto') !== 'auto'
      ? await chooseDevice(options.device, watcher)
      : FOR_LSTM
  let attempt: Attempt = { ...choice, parts: 1 }
  // Like a download, timing the devices happens once and is no part of the budget.
  let began = options.began + (performance.now() - choosingBegan)
  const checkpoints = new Checkpoints<FitState>(untrained, data, options)

  let hasStepped = false
  const onStep = (progress: TrainProgress) => {
    hasStepped = true
    onProgress?.(progress)
  }

  for (let first = true; ; first = false) {
    const { device, reason, parts } = attempt
    const from = await checkpoints.read()
    const resumedAt = from?.state.seconds ?? (first ? undefined : 0)
    if (first) began -= 1000 * (resumedAt ?? 0)
    const stage = from ? 'Going on from the last checkpoint' : 'Preparing the model'
    onProgress?.({
      stage,
      device: { device, reason },
      resumedAt,
      checkpoint: from && getCheckpointPosition(from.state),
    })
    for (const point of from?.state.tally.history ?? []) onProgress?.({ stage, point })
    try {
      const course = await createCourse(device)
      const settings = { ...options, began, device, parts, checkpoints, from }
      const fitted = await fit(untrained, course, data, settings, { signal, onProgress: onStep }).finally(() =>
        course.release(),
      )
      const seconds = (performance.now() - began) / 1000
      return { ...fitted, device, deviceReason: reason, resumedAt: resumedAt || undefined, seconds }
    } catch (error) {
      signal?.throwIfAborted()
      // A device that was asked for by name and never started is the user's to mend.
      if (!hasStepped && error instanceof DeviceUnavailable && device === options.device) throw error
      attempt = afterFailure(attempt, error)
      if (attempt.device !== device) await forgetDevices()
    }
  }
}

/** What to try next. Throws if the fault is not the device's, or if nothing is left to try. */
function afterFailure(attempt: Attempt, error: unknown): Attempt {
  const { device, parts, lost } = attempt
  const full = isOutOfMemory(error)
  if (full && parts < MAX_PARTS)
    return { ...attempt, parts: 2 * parts, reason: `Memory ran out, so each batch is fed in ${2 * parts} parts.` }
  if (device === 'cpu') {
    if (!full) throw error
    throw new UserError(
      'Memory ran out. Close other programs, or choose a smaller encoder, fewer trained layers or a lower effort.',
    )
  }
  // Drivers word a loss in many ways, and some only give nonsense. A fault of the model's own recurs on the processor.
  const notTheDevice =
    error instanceof UserError && !(error instanceof DeviceUnavailable || error instanceof LossNotFinite)
  if (notTheDevice || (error as NodeJS.ErrnoException).syscall) throw error
  if (full) return { device: 'cpu', parts: 1, reason: `The ${device} device has too little memory for this model.` }
  if (!lost) return { ...attempt, lost: true, reason: `The device was lost and started again (${firstLine(error)}).` }
  return { device: 'cpu', parts: 1, reason: `The ${device} device failed twice (${firstLine(error)}).` }
}
