// The label noise of Onoe et al. (2021).
import type { TrainingData } from '@main/training/data'
import { UserError } from '@shared/errors'
import { seededRandom } from '@shared/random'
import type { Sentence } from '@shared/sentence'
import type { TrainOptions } from '@shared/training'
import { levelsOf } from './levels'

const DROP_RATE = 1 / 3

/**
 * Comes after ancestors are added and dev is set aside, so that nothing restores a label and dev stays clean. It draws
 * its own random numbers, so that a noised run otherwise matches the clean one.
 */
export function withLabelsDropped(data: TrainingData, { dropLabels, seed = 1 }: TrainOptions): TrainingData {
  if (!dropLabels) return data
  const levels = levelsOf(data.hierarchy)
  const exposed = new Set(
    (dropLabels === 'coarse' ? levels.slice(0, 1) : levels.slice(1)).flatMap(({ labels }) => labels),
  )
  if (!exposed.size) {
    throw new UserError(
      `There are no ${dropLabels} labels to drop. That needs types with parents, or UFET's list of types.`,
    )
  }
  const random = seededRandom(~seed)
  const noised = (sentence: Sentence): Sentence => ({
    ...sentence,
    mentions: sentence.mentions.map((mention) => ({
      ...mention,
      labels: mention.labels.filter((label) => !exposed.has(label) || random() >= DROP_RATE),
    })),
  })
  return { ...data, silver: data.silver.map(noised), names: data.names.map(noised), gold: data.gold.map(noised) }
}
