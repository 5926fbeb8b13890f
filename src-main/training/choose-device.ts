// What `--device auto` means on this machine.
import { readFile, rm } from 'node:fs/promises'
import { cpus } from 'node:os'
import { join } from 'node:path'
import { writeFileAtomic } from '@main/files/atomic'
import { cacheFolder } from '@main/files/cache-folder'
import { builtEntry, VERSION } from '@main/files/package-path'
import { runChild } from '@main/jobs/run-child'
import type { Timing } from '@main/jobs/time-device'
import { firstLine, gpuFiles, GPUS, missingFor, type Gpu } from '@main/runtime/gpu-support'
import type { Watcher } from '@shared/progress'
import type { Device, DeviceChoice } from '@shared/training'

/** A GPU must be this much faster, since only the processor has int8. No software adapter comes near it. */
const WORTHWHILE = 1.3
const LOSS_TOLERANCE = 0.01
const PATIENCE_MS = 30_000
/** Drivers change without a trace in the key. */
const REMEMBERED_MS = 7 * 24 * 3600_000

export type Trial = Timing | { failure: string }

const memoryFile = () => join(cacheFolder(), 'devices.json')

export async function chooseDevice(asked: Device = 'auto', watcher: Watcher = {}): Promise<DeviceChoice> {
  if (asked !== 'auto') return { device: asked, reason: 'It was asked for.' }
  const files = gpuFiles()
  const gpus = files?.length === 0 ? [] : GPUS.filter((gpu) => !missingFor(gpu))
  if (!gpus.length) return { device: 'cpu', reason: 'No GPU was found.' }
  return chooseAmong(gpus, (device) => tryDevice(device, watcher), files)
}

/** Tries each of `gpus` against the processor, unless that was lately done on the same `hardware`. */
export async function chooseAmong(
  gpus: Gpu[],
  tryOne: (device: DeviceChoice['device']) => Promise<Trial>,
  hardware?: string[],
): Promise<DeviceChoice> {
  const key = JSON.stringify([VERSION, cpus()[0]?.model, hardware, gpus])
  const remembered = await readFile(memoryFile(), 'utf8')
    .then((text) => JSON.parse(text) as { key: string; at: number; choice: DeviceChoice } | null)
    .catch(() => null)
  if (remembered?.key === key && Date.now() - remembered.at < REMEMBERED_MS) return remembered.choice

  const cpu = await tryOne('cpu')
  if ('failure' in cpu) return { device: 'cpu', reason: `The devices could not be timed (${cpu.failure}).` }
  const verdicts = []
  for (const device of gpus) verdicts.push({ device, ...judge(await tryOne(device), cpu) })
  const fastest = verdicts.reduce((a, b) => (b.speed > a.speed ? b : a))
  const choice: DeviceChoice = {
    device: fastest.speed >= WORTHWHILE ? fastest.device : 'cpu',
    reason: `In a trial, ${verdicts.map(({ device, words }) => `${device} ${words}`).join('; ')}.`,
  }
  // A cache that cannot be written only costs the next training another trial.
  await writeFileAtomic(memoryFile(), JSON.stringify({ key, at: Date.now(), choice })).catch(() => {})
  return choice
}

export function forgetDevices(): Promise<void> {
  return rm(memoryFile(), { force: true })
}

function judge(trial: Trial, cpu: Timing): { speed: number; words: string } {
  if ('failure' in trial) return { speed: 0, words: `did not work (${trial.failure})` }
  if (!(Math.abs(trial.loss / cpu.loss - 1) < LOSS_TOLERANCE)) return { speed: 0, words: 'gave wrong numbers' }
  const speed = cpu.stepMs / trial.stepMs
  return { speed, words: `ran at ${Number(speed.toPrecision(2))} times the processor's speed` }
}

/** In a process of its own, since a faulty driver may crash or hang. */
export async function tryDevice(
  device: DeviceChoice['device'],
  { onProgress, signal }: Watcher = {},
  patienceMs = PATIENCE_MS,
): Promise<Trial> {
  onProgress?.({ stage: `Trying the ${device} device` })
  const timeout = AbortSignal.timeout(patienceMs)
  const watcher = { signal: AbortSignal.any([timeout, ...(signal ? [signal] : [])]), onProgress() {} }
  try {
    return (await runChild(builtEntry('job'), 'time-device', { device }, watcher)) as Timing
  } catch (error) {
    signal?.throwIfAborted()
    // The rest is advice for someone who had asked for this device.
    return { failure: timeout.aborted ? 'it took too long' : firstLine(error).replace(/\.( .*)?$/, '') }
  }
}
