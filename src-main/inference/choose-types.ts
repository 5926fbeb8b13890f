import type { Decision } from '@main/model/config'
import { calibrate, uncalibrate } from '@shared/analysis/calibration'
import type { Hierarchy } from '@shared/hierarchy'
import type { Mention } from '@shared/sentence'
import { barFor, LEAST_CHOSEN } from '@shared/threshold'

/** The types that were not chosen but keep their score, as alternatives for an annotator. */
const RUNNERS_UP = { most: 8, least: LEAST_CHOSEN }

/** A type's index in the hierarchy, with its raw ln p. */
export interface Candidate {
  type: number
  logProbability: number
}

type Choice = Required<Pick<Mention, 'labels' | 'scores'>>

/** The raw ln p under which a type is neither chosen nor a runner-up, unless it is the likeliest. */
export function candidateFloor(decision: Decision): number {
  return uncalibrate(Math.min(RUNNERS_UP.least, decision.threshold), decision)
}

/** From the raw ln p of every type. */
export function chooseTypes(logProbabilities: Float32Array, hierarchy: Hierarchy, decision: Decision): Choice {
  return chooseAmong(candidatesIn(logProbabilities, candidateFloor(decision)), hierarchy, decision)
}

/** The types at or above `floor` or, if there is none, the likeliest. */
export function candidatesIn(logProbabilities: Float32Array, floor: number): Candidate[] {
  const candidates: Candidate[] = []
  let likeliest = 0
  for (let type = 0; type < logProbabilities.length; type++) {
    const logProbability = logProbabilities[type]!
    if (logProbability >= floor) candidates.push({ type, logProbability })
    if (logProbability > logProbabilities[likeliest]!) likeliest = type
  }
  return candidates.length ? candidates : [{ type: likeliest, logProbability: logProbabilities[likeliest]! }]
}

/** Every type above the threshold and always the likeliest, with what they imply. Scores are calibrated. */
export function chooseAmong(candidates: Candidate[], hierarchy: Hierarchy, decision: Decision): Choice {
  const chosen: string[] = []
  // A dictionary from the start, or every new set of labels would cost the engine a class of its own.
  const scores: Record<string, number> = Object.create(null)
  const ranked = candidates.toSorted((a, b) => b.logProbability - a.logProbability || a.type - b.type)
  const bar = barFor(decision, calibrate(ranked[0]?.logProbability ?? 0, decision))
  for (let rank = 0; rank < ranked.length && rank < chosen.length + RUNNERS_UP.most; rank++) {
    const { label } = hierarchy.entries[ranked[rank]!.type]!
    const probability = calibrate(ranked[rank]!.logProbability, decision)
    if (rank === 0 || probability > bar) chosen.push(label)
    scores[label] = rounded(probability)
  }
  return { labels: hierarchy.withAncestors(chosen), scores }
}

/** To three decimals. */
export function rounded(probability: number): number {
  return Math.round(probability * 1000) / 1000
}
