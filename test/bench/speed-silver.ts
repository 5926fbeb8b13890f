// The peer trains one epoch on 10,000 silver sentences. Handbox gets a fifth of its time, and both are scored on dev.
import { join } from 'node:path'
import { Recogniser } from '@main/inference/recogniser'
import { score } from '@shared/metrics'
import { seededRandom, shuffled } from '@shared/random'
import { DEFAULT_ENCODER } from '@shared/training'
import { hasTorch, NO_TORCH } from './support/python'
import { beside, linesOf, predictionSpeed, runHandbox, runPeer, sentencesOf, writeLines } from './support/race'

export default async function ({ data, work }) {
  if (!hasTorch()) return NO_TORCH
  const [dev, out] = [join(data, 'gold/1k-wfb-g-dev.jsonl'), join(work, 'speed-silver-model')]
  const lines = shuffled(linesOf(join(work, 'silver/sentences.jsonl')), seededRandom(1))
  const silver = writeLines(join(work, 'silver-10000.jsonl'), lines.slice(0, 10_000))
  // Prediction is timed on dev and 500 further silver sentences together.
  const test = writeLines(join(work, 'dev-and-silver.jsonl'), [...linesOf(dev), ...lines.slice(10_000, 10_500)])

  const peer = runPeer(work, { encoder: DEFAULT_ENCODER, train: silver, test, epochs: 1 })
  const gold = sentencesOf(dev)
  const scored = (predicted) => {
    const { detection, micro } = score(gold, predicted)
    return { detectionF1: detection.f1, microF1: micro.f1 }
  }
  const peerScores = scored(sentencesOf(peer.predictions).slice(0, gold.length))
  const handbox = await runHandbox({ silver, minutes: peer.trainSeconds / 5 / 60, out })
  const predict = async (int8: boolean) => scored(await (await Recogniser.load(out, { int8 })).predict(gold))
  return {
    peer: { seconds: peer.trainSeconds, ...peerScores },
    handbox: { seconds: handbox.seconds, ...(await predict(true)) },
    withoutInt8: await predict(false),
    trainingSentencesPerSecond: beside(handbox.sentencesPerSecond, peer.trainSentencesPerSecond),
    predictionSentencesPerSecond: beside(await predictionSpeed(out, sentencesOf(test)), peer.predictSentencesPerSecond),
  }
}
