// The analyses that rest on every type's probability for the gold mentions.
import type { Recogniser } from '@main/inference/recogniser'
import { DecisionTally, UNCALIBRATED } from '@shared/analysis/calibration'
import type { Cited, Report } from '@shared/analysis/report'
import type { Sentence } from '@shared/sentence'
import type { ScoringOptions } from './batches'
import { boxHierarchy, boxIndices, foremostTypes, inDeclaredOrder, MentionBounds, typeConditionals } from './boxes'
import { ConsistencyTally } from './consistency'
import { CoreferenceTally } from './coreference'
import { DoubtList } from './doubts'
import { judgeWith, type Judgement } from './judgements'

/** Types whose boxes are given unasked. */
const SHOWN_TYPES = 30

export class ProbabilityAnalyses {
  private readonly judge: ReturnType<typeof judgeWith>
  private readonly decisions = new DecisionTally()
  private readonly bounds = new MentionBounds()
  private readonly consistency: ConsistencyTally
  private readonly coreference: CoreferenceTally
  private readonly doubts: DoubtList
  private hasKnownLabel = false

  constructor(
    private readonly recogniser: Recogniser,
    private readonly translateLabels?: ScoringOptions['translateLabels'],
  ) {
    const { hierarchy, decision } = recogniser
    this.judge = judgeWith(recogniser)
    this.consistency = new ConsistencyTally(hierarchy)
    this.coreference = new CoreferenceTally(decision)
    this.doubts = new DoubtList(hierarchy.labels, decision)
  }

  /** Returns the sentences with the model's types on their spans, which spares scoring them again. */
  async add(sentences: (Sentence & Cited)[]): Promise<Sentence[]> {
    const { hierarchy } = this.recogniser
    const judgements = await this.judge(sentences)
    return sentences.map((sentence, row) => {
      this.consistency.add(judgements[row]!.map(({ chosen }) => chosen))
      for (const judgement of judgements[row]!) this.addMention(sentence, judgement)
      const mentions = judgements[row]!.map(({ start, end, chosen }) => ({
        start,
        end,
        labels: hierarchy.withAncestors(chosen),
      }))
      return { tokens: sentence.tokens, mentions }
    })
  }

  get parts(): Pick<Report, 'doubts' | 'doubtCount' | 'consistency' | 'calibration' | 'coreference'> {
    const { decisions } = this
    return {
      doubts: this.doubts.doubts,
      doubtCount: this.doubts.count,
      consistency: this.consistency.consistency,
      calibration: this.hasKnownLabel
        ? {
            raw: decisions.reliability(UNCALIBRATED),
            saved: decisions.reliability(this.recogniser.decision),
            refitted: decisions.reliability(decisions.fit()),
          }
        : undefined,
      coreference: this.coreference.coreference,
    }
  }

  /** `used` lists labels by how much they matter in the data. */
  async boxes(used: string[], asked?: readonly string[]): Promise<Report['boxes']> {
    const { recogniser } = this
    const { hierarchy } = recogniser
    const shown = asked ?? inDeclaredOrder(hierarchy, foremostTypes(hierarchy, used, SHOWN_TYPES))
    const boxes = await recogniser.typeBoxes(boxIndices(recogniser, shown))
    return {
      types: shown.map((label, at) => this.bounds.within(label, boxes[at]!)),
      conditionals: await typeConditionals(recogniser, shown),
      hierarchy: await boxHierarchy(recogniser, used),
    }
  }

  private addMention(sentence: Sentence & Cited, judgement: Judgement): void {
    const { mention, logProbabilities } = judgement
    this.bounds.add(judgement)
    if (mention.link) this.coreference.add({ link: mention.link, article: sentence.fileid, logProbabilities })
    // A mention with no label that the model knows would count as evidence against every type.
    if (!judgement.gold.length) return
    this.hasKnownLabel = true
    this.decisions.add(judgement)
    // Choosing a type that has since been merged into a gold label is no doubt about that label.
    const chosen = judgement.chosen.flatMap((label) => {
      const current = this.translateLabels?.([label]) ?? [label]
      return current.includes(label) ? label : current
    })
    this.doubts.add(sentence, { ...judgement, chosen })
  }
}
