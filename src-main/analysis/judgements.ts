// Scores every type for each gold mention, once, for all the analyses that need more than the chosen labels.
import { chooseTypes } from '@main/inference/choose-types'
import type { Examined, Recogniser } from '@main/inference/recogniser'
import type { Mention, Sentence } from '@shared/sentence'

export interface Judgement extends Examined {
  mention: Mention
  /** The indices of those gold labels that the model has. */
  gold: number[]
  /** What the model decided on, before ancestors are added. */
  chosen: string[]
}

/** A function that gives, for each sentence, a judgement of each of its mentions. */
export function judgeWith(recogniser: Recogniser): (sentences: Sentence[]) => Promise<Judgement[][]> {
  const { entries } = recogniser.hierarchy
  const flat = recogniser.hierarchy.flattened()
  const indices = new Map(entries.map(({ label }, at) => [label, at]))
  return async (sentences) =>
    (await recogniser.examine(sentences)).map((spans, row) =>
      spans.map((examined, at) => {
        const mention = sentences[row]!.mentions[at]!
        const gold = mention.labels.flatMap((label) => indices.get(label) ?? [])
        return {
          ...examined,
          mention,
          gold,
          chosen: chooseTypes(examined.logProbabilities, flat, recogniser.decision).labels,
        }
      }),
    )
}
