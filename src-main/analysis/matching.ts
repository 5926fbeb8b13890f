import { overlaps } from '@shared/annotation'
import type { TypedSpan } from '@shared/analysis/report'
import type { Sentence, Span } from '@shared/sentence'
import { typedSpan } from './batches'

/** A gold mention, a predicted one, or both on the same span. */
export interface Match {
  gold?: TypedSpan
  predicted?: TypedSpan
}

/** As in the scores, a prediction on tokens that nobody judged is left out, unless it cuts into a gold mention. */
export function matchSpans(gold: Sentence, predicted: Pick<Sentence, 'mentions'>): Match[] {
  const matches: Match[] = gold.mentions.map((mention) => ({ gold: typedSpan(mention) }))
  const keyOf = ({ start, end }: Span) => `${start} ${end}`
  const bySpan = new Map(matches.toReversed().map((match) => [keyOf(match.gold!), match]))
  for (const mention of predicted.mentions) {
    const touches = (span: Span) => overlaps(span, mention)
    const match = bySpan.get(keyOf(mention))
    if (match) match.predicted = typedSpan(mention)
    else if (!gold.unknown?.some(touches) || gold.mentions.some(touches))
      matches.push({ predicted: typedSpan(mention) })
  }
  return matches
}

/** The labels that one side has and the other lacks. */
export function labelDifference({ gold, predicted }: Match): Record<'missing' | 'extra', string[]> {
  const [expected, given] = [gold?.labels ?? [], predicted?.labels ?? []]
  return {
    missing: expected.filter((label) => !given.includes(label)),
    extra: given.filter((label) => !expected.includes(label)),
  }
}
