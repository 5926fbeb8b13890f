import type { Decision } from '@main/model/config'
import { calibrate } from '@shared/analysis/calibration'
import type { Cited, Doubt } from '@shared/analysis/report'
import { typedSpan } from './batches'
import type { Judgement } from './judgements'

/** Each doubt cites its sentence, so long records lower the number that is kept. */
const MAX_KEPT = { doubts: 3000, tokens: 2_000_000 }

/** The gold labels under the threshold that the model finds least probable, one for each mention. */
export class DoubtList {
  /** Of all doubts, kept or not. */
  count = 0
  private kept: Doubt[] = []

  constructor(
    private readonly labels: readonly string[],
    private readonly decision: Decision,
  ) {}

  add({ sentence, tokens }: Cited, { mention, gold, chosen, logProbabilities }: Judgement): void {
    const rated = (type: number) => ({
      label: this.labels[type]!,
      probability: calibrate(logProbabilities[type]!, this.decision),
    })
    const [doubted] = gold
      .filter((type) => !chosen.includes(this.labels[type]!))
      .sort((a, b) => logProbabilities[a]! - logProbabilities[b]!)
    if (doubted === undefined) return
    this.count++
    let rival = -1
    logProbabilities.forEach((logProbability, type) => {
      if ((rival < 0 || logProbability > logProbabilities[rival]!) && !gold.includes(type)) rival = type
    })
    this.kept.push({
      sentence,
      tokens,
      gold: typedSpan(mention),
      ...rated(doubted),
      ...(rival >= 0 && { instead: rated(rival) }),
    })
    if (this.kept.length > 2 * MAX_KEPT.doubts) this.kept = this.doubts
  }

  get doubts(): Doubt[] {
    let tokenCount = 0
    return this.kept
      .toSorted((a, b) => a.probability - b.probability)
      .slice(0, MAX_KEPT.doubts)
      .filter(({ tokens }, index) => (tokenCount += tokens.length) <= MAX_KEPT.tokens || index === 0)
  }
}
