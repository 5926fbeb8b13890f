// One training and one prediction on each device that this machine has, against the processor's.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { firstLine, gpuFiles, GPUS, missingFor } from '@main/runtime/gpu-support'
import { chooseDevice } from '@main/training/choose-device'
import { DEFAULT_ENCODER } from '@shared/training'
import { handboxJson } from './support/silver-model'

const SENTENCES = Number(process.env.DEVICE_SENTENCES ?? 300)

export default async function ({ data, work }) {
  const gold = join(work, 'devices.jsonl')
  const lines = readFileSync(join(data, 'gold/1k-wfb-g-dev.jsonl'), 'utf8').trim().split('\n')
  const tuning = lines.filter((_, index) => index % 3 !== 2)
  writeFileSync(gold, tuning.slice(0, SENTENCES).join('\n'))

  async function runOn(device: string) {
    const [model, predictions] = [join(work, `model-${device}`), join(work, `devices-${device}.jsonl`)]
    const common = ['--device', device, '--force']
    const training = ['--gold', gold, '--encoder', DEFAULT_ENCODER, '--epochs', '2', '--out', model]
    const summary = await handboxJson('train', ...training, ...common)
    if (summary.device !== device) throw new Error(summary.deviceReason)
    // Every device reads with the processor's model, in floats, so that only the device differs.
    const reading = [
      '--model',
      join(work, 'model-cpu'),
      '--in',
      gold,
      '--gold-spans',
      '--no-int8',
      '--out',
      predictions,
    ]
    await handboxJson('predict', ...reading, ...common)
    const { strict } = await handboxJson('evaluate', '--gold', join(work, 'devices-cpu.jsonl'), '--pred', predictions)
    // From the first point to the last but one, which leaves out compiling and the closing check.
    const [first, last] = [summary.history[0], summary.history.at(-2)]
    return {
      losses: summary.history.map(({ loss }) => loss),
      sentencesPerSecond: (last.sentences - first.sentences) / (last.seconds - first.seconds),
      percentTypedAlike: strict.f1,
    }
  }

  const { losses: expected, sentencesPerSecond } = await runOn('cpu')
  const figures = { auto: await chooseDevice(), cpu: { sentencesPerSecond } }
  for (const gpu of GPUS) {
    // A software adapter would take an hour over this encoder. The tests check it on a tiny one.
    const absent = missingFor(gpu) ?? (gpu === 'webgpu' && gpuFiles()?.length === 0 && 'No GPU was found.')
    figures[gpu] =
      absent ||
      (await runOn(gpu).then(({ losses, ...rest }) => {
        const differences = losses.map((loss, at) => Math.abs(loss / expected[at] - 1))
        return { ...rest, largestLossDifference: Math.max(...differences).toExponential(1) }
      }, firstLine))
  }
  return figures
}
