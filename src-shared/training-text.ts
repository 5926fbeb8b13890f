// What the window and the command line both say about a training.
import { formatInterval, MIN_HEADLINE_SENTENCES, supportsHeadline } from './metrics/interval'
import type { CheckpointPosition, DevScoreName, TrainPoint, TrainSummary } from './training'
import { counted, formatCount } from './words'

export interface DevScore {
  /** Undefined where there are too few sentences to support it. */
  headline?: number
  /** Formatted. Undefined in a model of Handbox 0.1. */
  interval?: string
}

/** Undefined if `point` has no such score. `sentenceCount` decides for a point that has no interval. */
export function getDevScore(point: TrainPoint, name: DevScoreName, sentenceCount = 0): DevScore | undefined {
  const [value, interval] = [point[name], point.intervals?.[name]]
  if (value === undefined) return undefined
  const isSupported = interval ? supportsHeadline(interval) : sentenceCount >= MIN_HEADLINE_SENTENCES
  return { headline: isSupported ? value : undefined, interval: interval && formatInterval(interval) }
}

export function describeCheckpoint({ seconds, fraction }: CheckpointPosition): string {
  return `A checkpoint holds the first ${Math.ceil(seconds)} s of the training (${Math.floor(100 * fraction)}%).`
}

const DEV_SOURCES = {
  given: 'of the dev data',
  gold: 'held out of the gold',
  silver: 'held out of the silver',
}

export function describeSentenceUse({ sentences, devSource, best }: TrainSummary): string {
  const { silver, gold, dev, excluded, seen } = sentences
  const sample = seen < silver + gold ? `a sample of ${formatCount(seen)} out of ` : ''
  const mentions = best.scoredOn && `with ${counted(best.scoredOn.mentions, 'mention')}`
  const stoppedOn = [counted(dev, 'other sentence'), devSource && DEV_SOURCES[devSource]].filter(Boolean).join(' ')
  return [
    `It learned from ${sample}${formatCount(silver)} silver and ${formatCount(gold)} gold sentences.`,
    `It stopped on ${[stoppedOn, mentions].filter(Boolean).join(', ')}.`,
    ...(excluded
      ? [`It left out ${counted(excluded, 'sentence')} for being held out or sharing an article with one that is.`]
      : []),
  ].join(' ')
}
