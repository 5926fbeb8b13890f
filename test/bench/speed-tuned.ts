// Steady-state training and prediction on each device, against tuned PyTorch doing the same work on the same hardware.
import { readFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { Recogniser } from '@main/inference/recogniser'
import { readHubFile } from '@main/model/hub'
import { loadPretrained } from '@main/model/pretrained'
import { firstLine, gpuFiles, missingFor } from '@main/runtime/gpu-support'
import { DEFAULT_ENCODER, LARGER_ENCODER } from '@shared/training'
import { hasTorch, NO_TORCH, python } from './support/python'
import { milliseconds, sentencesOf } from './support/race'
import { handboxJson } from './support/silver-model'

const PEER_BATCH_SIZE = 16
const LARGE_PEER_BATCH_SIZE = 128

export default async function ({ data, work }) {
  if (!hasTorch()) return NO_TORCH
  const hasGpu = gpuFiles()?.some((name) => name.startsWith('nvidia'))
  const encoder = process.env.BENCH_ENCODER ?? (await downloadEncoder(hasGpu ? LARGER_ENCODER : DEFAULT_ENCODER))
  const goldFile = join(data, 'gold/1k-wfb-g-dev.jsonl')

  const measurePeer = (batchSize: number, ...flags: string[]) => {
    const device = hasGpu ? 'cuda' : 'cpu'
    const options = ['--encoder', encoder, '--train', goldFile, '--device', device, '--batch', String(batchSize)]
    const rates = python('torch_tuned_peer.py', ...options, ...flags)
    return { training: rates.trainSentencesPerSecond, prediction: rates.predictSentencesPerSecond }
  }
  const peer = {
    float32: measurePeer(PEER_BATCH_SIZE, '--float32'),
    ...((hasGpu || (await hasBfloat16Instructions())) && { bfloat16: measurePeer(PEER_BATCH_SIZE) }),
  }
  const getBestRate = (task: string) => Math.max(...Object.values(peer).map((rates) => rates[task]))

  const figures = { peer, ...(hasGpu && { peerAtLargeBatch: measurePeer(LARGE_PEER_BATCH_SIZE) }) }
  for (const device of hasGpu ? (['webgpu', 'cuda'] as const) : (['cpu'] as const)) {
    const modelDirectory = join(work, `speed-tuned-${device}`)
    try {
      if (device !== 'cpu' && missingFor(device)) throw new Error(missingFor(device))
      const training = await measureTraining({ encoder, goldFile, device, modelDirectory, epochs: hasGpu ? 12 : 4 })
      const prediction = await measurePrediction(modelDirectory, goldFile, device)
      const ratios = {
        training: training / getBestRate('training'),
        prediction: prediction / getBestRate('prediction'),
      }
      figures[device] = { training, prediction, ratios }
    } catch (error) {
      figures[device] = { notRun: firstLine(error) }
    }
  }
  return figures
}

/** Without them PyTorch emulates bfloat16, many times more slowly than float32. */
async function hasBfloat16Instructions() {
  return process.platform === 'linux' && /bf16/.test(await readFile('/proc/cpuinfo', 'utf8'))
}

/** Returns the directory that holds the encoder's files, since the peer takes no model name. */
async function downloadEncoder(name: string) {
  await loadPretrained(name)
  return dirname((await readHubFile(name, 'config.json', readFile)).path)
}

/** Sentences a second in `handbox train`, without the first sixth of the run, which compiles, and the dev checks. */
async function measureTraining({ encoder, goldFile, device, modelDirectory, epochs }) {
  const options = ['--gold', goldFile, '--encoder', encoder, '--epochs', String(epochs), '--device', device]
  const summary = await handboxJson('train', ...options, '--out', modelDirectory, '--force')
  if (summary.device !== device) throw new Error(summary.deviceReason)
  const points = summary.history.slice(Math.ceil(summary.history.length / 6) - 1)
  let [sentenceCount, seconds] = [0, 0]
  for (const [index, point] of points.slice(1).entries()) {
    const previous = points[index]
    if (previous.microF1 !== undefined) continue
    sentenceCount += point.sentences - previous.sentences
    seconds += point.seconds - previous.seconds
  }
  return sentenceCount / seconds
}

/** Sentences a second in the second pass, as the peer reports. Unlike the peer's, it includes batching and decoding. */
async function measurePrediction(modelDirectory: string, goldFile: string, device) {
  const sentences = sentencesOf(goldFile)
  const recognizer = await Recogniser.load(modelDirectory, { device })
  await recognizer.predict(sentences)
  const durationMs = await milliseconds(() => recognizer.predict(sentences))
  await recognizer.release()
  return (1000 * sentences.length) / durationMs
}
