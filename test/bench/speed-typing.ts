// Typing over UFET's 10,331 types against PyTorch, and whether skipping most types changes a decision.
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { readSentences } from '@main/formats/read'
import { chooseTypes } from '@main/inference/choose-types'
import { Recogniser } from '@main/inference/recogniser'
import { DEFAULT_ENCODER } from '@shared/training'
import { hasTorch, NO_TORCH } from './support/python'
import { beside, predictionSpeed, runHandbox, runPeer, writeLines } from './support/race'

const MENTIONS = 400

export default async function ({ data, work }) {
  if (!hasTorch()) return NO_TORCH
  const [types, out] = [join(data, 'ufet/types.txt'), join(work, 'speed-typing-model')]
  const sentences = []
  for await (const { tokens, mentions } of readSentences([join(data, 'ufet/dev.json')], { purpose: 'all' })) {
    if (sentences.length < MENTIONS) sentences.push({ tokens, mentions })
  }
  const file = writeLines(
    join(work, 'ufet-dev.jsonl'),
    sentences.map((sentence) => JSON.stringify(sentence)),
  )

  // The peer's time does not depend on its weights. Handbox's does, so its model is trained.
  const peer = runPeer(work, {
    encoder: DEFAULT_ENCODER,
    train: file,
    test: file,
    types,
    epochs: 0,
    'gold-spans': true,
  })
  await runHandbox({
    gold: join(data, 'ufet/train.json'),
    types,
    task: 'typing',
    encoder: DEFAULT_ENCODER,
    epochs: 2,
    out,
  })
  const speed = await predictionSpeed(out, sentences, { goldSpans: true })

  const recogniser = await Recogniser.load(out)
  const predicted = (await recogniser.predict(sentences, { goldSpans: true })).flatMap(({ mentions }) => mentions)
  const differing = (await recogniser.examine(sentences)).flat().filter(({ logProbabilities }, at) => {
    const { labels } = chooseTypes(logProbabilities, recogniser.hierarchy, recogniser.decision)
    return !isDeepStrictEqual(labels, predicted[at].labels)
  })
  return {
    mentionsPerSecond: beside(speed, peer.predictSentencesPerSecond),
    mentions: predicted.length,
    differingFromFullScoring: differing.length,
  }
}
