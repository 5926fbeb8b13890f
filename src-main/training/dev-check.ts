// Scores a model in training on the dev sentences, and fits its calibration and its threshold to them.
import { candidateFloor, candidatesIn, chooseAmong } from '@main/inference/choose-types'
import { Recogniser } from '@main/inference/recogniser'
import { assignsTypes, detects, type Decision } from '@main/model/config'
import type { Model } from '@main/model/model'
import { fitCalibration } from '@shared/analysis/calibration'
import { score } from '@shared/metrics'
import type { Sentence } from '@shared/sentence'
import type { Device, DevScoreName, TrainPoint } from '@shared/training'

/** Fewer typed mentions would fit chance, and the model's own probabilities are then left as they are. */
const ENOUGH_MENTIONS = 20
/** Below this the best threshold is mostly noise. */
const ENOUGH_FOR_THRESHOLD = 100
/** Mentions × types. More would slow each check and change nothing. */
const MAX_PAIRS = 3_000_000
const THRESHOLDS = [0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7]

export async function checkOnDev(
  model: Model,
  dev: Sentence[],
  device?: Device,
): Promise<{ model: Model; scores: Pick<TrainPoint, DevScoreName | 'intervals' | 'scoredOn'> }> {
  const recogniser = await Recogniser.create(model, { device })
  try {
    const { config } = model
    if (assignsTypes(config)) recogniser.decision = await fitDecision(recogniser, dev)
    const predicted = await recogniser.predict(dev, { goldSpans: !detects(config) })
    const { detection, micro } = score(dev, predicted, recogniser.hierarchy)
    return {
      model: { ...model, config: { ...config, decision: recogniser.decision } },
      scores: {
        ...(detects(config) && { detectionF1: detection.f1 }),
        ...(assignsTypes(config) && { microF1: micro.f1 }),
        intervals: {
          ...(detects(config) && { detectionF1: detection.intervals.f1 }),
          ...(assignsTypes(config) && { microF1: micro.intervals.f1 }),
        },
        scoredOn: { sentences: dev.length, mentions: detection.counts.gold },
      },
    }
  } finally {
    await recogniser.release()
  }
}

async function fitDecision(recogniser: Recogniser, dev: Sentence[]): Promise<Decision> {
  const { hierarchy } = recogniser
  let room = Math.max(ENOUGH_FOR_THRESHOLD, MAX_PAIRS / hierarchy.entries.length)
  // A mention with no label that the model knows would count as evidence against every type.
  const gold = dev
    .map(({ tokens, mentions }) => ({
      tokens,
      mentions: mentions.filter(({ labels }) => labels.some((label) => hierarchy.get(label))),
    }))
    .filter(({ mentions }) => mentions.length && (room -= mentions.length) + mentions.length > 0)
  const mentions = gold.flatMap((sentence) => sentence.mentions)
  if (mentions.length < ENOUGH_MENTIONS) return recogniser.decision

  const examined = await recogniser.examine(gold)
  const index = new Map(hierarchy.labels.map((label, at) => [label, at]))
  const calibration = fitCalibration(
    examined.flat().map(({ logProbabilities }, at) => ({
      logProbabilities,
      gold: mentions[at]!.labels.flatMap((label) => index.get(label) ?? []),
    })),
  )
  if (mentions.length < ENOUGH_FOR_THRESHOLD) return { ...recogniser.decision, ...calibration }

  const floor = candidateFloor({ ...calibration, threshold: THRESHOLDS[0]! })
  const candidates = examined.map((spans) => spans.map(({ logProbabilities }) => candidatesIn(logProbabilities, floor)))
  const meritOf = (decision: Decision) => {
    const predicted = gold.map(({ tokens }, at) => ({
      tokens,
      mentions: examined[at]!.map(({ start, end }, span) => ({
        start,
        end,
        labels: chooseAmong(candidates[at]![span]!, hierarchy, decision).labels,
      })),
    }))
    const { strict, macro, micro } = score(gold, predicted, hierarchy)
    return strict.f1 + macro.f1 + micro.f1
  }
  const [fixed, relative] = [calibration, { ...calibration, relative: true }].map((rule) =>
    bestThreshold(rule, meritOf),
  )
  return relative!.merit > fixed!.merit ? relative!.decision : fixed!.decision
}

function bestThreshold(rule: Omit<Decision, 'threshold'>, meritOf: (decision: Decision) => number) {
  const merits = THRESHOLDS.map((threshold) => meritOf({ ...rule, threshold }))
  // Each is averaged with its neighbours, since the curve is flat near its top and one mention can move the peak.
  const smoothed = merits.map((merit, at) => merit + (merits[at - 1] ?? merit) + (merits[at + 1] ?? merit))
  const merit = Math.max(...smoothed)
  return { merit, decision: { ...rule, threshold: THRESHOLDS[smoothed.lastIndexOf(merit)]! } }
}
