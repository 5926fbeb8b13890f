// Handbox and the published recipe in PyTorch, in turn, with the same encoder, data and cores.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Recogniser } from '@main/inference/recogniser'
import { python } from './python'
import { timedHandbox } from './timed'

export const beside = (handbox: number, peer: number) => ({ handbox, peer, ratio: handbox / peer })

export const linesOf = (file: string) => readFileSync(file, 'utf8').trim().split('\n')
export const sentencesOf = (file: string) => linesOf(file).map((line) => JSON.parse(line))

export function writeLines(file: string, lines: string[]) {
  writeFileSync(file, lines.join('\n') + '\n')
  return file
}

const flags = (options: object) =>
  Object.entries(options).flatMap(([name, value]) => (value === true ? [`--${name}`] : [`--${name}`, String(value)]))

export function runPeer(work: string, options: object) {
  const out = join(work, 'peer.jsonl')
  return { ...python('torch_peer.py', ...flags({ ...options, out })), predictions: out }
}

/** Its time also covers reading, tracing and the dev checks, which the peer's does not. */
export async function runHandbox(options: object) {
  const { result, peakMegabytes } = await timedHandbox(['train', ...flags(options), '--force', '--json'])
  return { ...result, peakMegabytes, sentencesPerSecond: result.sentences.seen / result.seconds }
}

export async function milliseconds(work: () => Promise<unknown>) {
  const began = performance.now()
  await work()
  return performance.now() - began
}

/** The first pass of a model that has just been loaded, as the peer's is. */
export async function predictionSpeed(model: string, sentences, options = {}) {
  const recogniser = await Recogniser.load(model)
  const took = await milliseconds(() => recogniser.predict(sentences, options))
  await recogniser.release()
  return (1000 * sentences.length) / took
}

/** Both train every layer on `file` and then predict it. */
export async function race({ work, encoder, file, epochs, model }) {
  const peer = runPeer(work, { encoder, train: file, test: file, epochs })
  const handbox = await runHandbox({ gold: file, encoder, epochs, out: model })
  return {
    trainingSentencesPerSecond: beside(handbox.sentencesPerSecond, peer.trainSentencesPerSecond),
    predictionSentencesPerSecond: beside(
      await predictionSpeed(model, sentencesOf(file)),
      peer.predictSentencesPerSecond,
    ),
    trainingPeakMegabytes: handbox.peakMegabytes,
    peerPredictions: peer.predictions,
  }
}
