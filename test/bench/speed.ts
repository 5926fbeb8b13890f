// Training and prediction against PyTorch and SpanMarker, on 1k-WFB-g dev with the default encoder.
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { Recogniser } from '@main/inference/recogniser'
import { batchesByLength } from '@main/inference/transformer-reader'
import { encode } from '@main/model/encoder'
import { fixedWeights } from '@main/model/fixed-weights'
import { readModel } from '@main/model/folder'
import { batchSignature, layOut } from '@main/model/packing'
import { windowsOf } from '@main/model/windows'
import { compile } from '@main/runtime/program'
import { score } from '@shared/metrics'
import { DEFAULT_ENCODER } from '@shared/training'
import { hasTorch, NO_TORCH, python } from './support/python'
import { beside, milliseconds, race, sentencesOf } from './support/race'

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]

const decisions = ({ mentions }) =>
  mentions.map(({ start, end, labels, confidence }) => [start, end, labels, confidence])

export default async function ({ data, work }) {
  if (!hasTorch()) return NO_TORCH
  const [file, model] = [join(data, 'gold/1k-wfb-g-dev.jsonl'), join(work, 'speed-model')]
  const { peerPredictions, ...figures } = await race({ work, encoder: DEFAULT_ENCODER, file, epochs: 5, model })
  const spanMarker = python('span_marker_peer.py', DEFAULT_ENCODER, file).predictSentencesPerSecond

  const sentences = sentencesOf(file)
  const recogniser = await Recogniser.load(model)
  const together = await recogniser.predict(sentences)
  const singles = []
  let changedByNeighbours = 0
  for (const [at, sentence] of sentences.entries()) {
    const began = performance.now()
    const [alone] = await recogniser.predict([sentence])
    singles.push(performance.now() - began)
    changedByNeighbours += Number(!isDeepStrictEqual(decisions(alone), decisions(together[at])))
  }
  const fit = (predicted) => score(sentences, predicted).micro.f1
  return {
    ...figures,
    againstSpanMarker: beside(figures.predictionSentencesPerSecond.handbox, spanMarker),
    microF1OnTrainingData: { handbox: fit(together), peer: fit(sentencesOf(peerPredictions)) },
    timesBareEncoder: await timesBareEncoder(model, sentences),
    changedByNeighbours,
    oneSentenceMedianMs: median(singles),
  }
}

/** The bare encoder is Handbox's own int8 graph, with no head, on batches that are ready. */
export async function timesBareEncoder(folder: string, sentences) {
  const { config, weights, tokenizer } = await readModel(folder)
  const { passages: _, ...unmasked } = batchSignature('length')
  const bare = await compile({ ...fixedWeights(weights, {}), ...unmasked }, (inputs) => ({
    states: encode(config.encoder, inputs),
  }))
  const batches = batchesByLength(sentences.flatMap(({ tokens }) => windowsOf(tokens, tokenizer, 128))).map((rows) => ({
    ...weights,
    ...layOut(rows, rows[0][0].length, tokenizer).inputs,
  }))
  const ratios = []
  for (let round = 0; round < 5; round++) {
    // Loaded afresh, so that no word is already tokenised.
    const recogniser = await Recogniser.load(folder)
    const encoding = await milliseconds(async () => {
      for (const batch of batches) await bare.run(batch)
    })
    ratios.push((await milliseconds(() => recogniser.predict(sentences))) / encoding)
    await recogniser.release()
  }
  await bare.release()
  return median(ratios)
}
