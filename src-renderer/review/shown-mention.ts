import type { ReviewedMention } from '@shared/api/review'
import { describeVerdict, isAcceptance } from '@shared/decisions'
import type { ShownMention } from '../components/sentence-tree'

/** An added link is dashed until it is accepted; any verdict on it is written beneath. */
export function shownMention({ start, end, labels, link, origin, verdict }: ReviewedMention): ShownMention {
  const suggested = origin === 'added' && !(verdict && isAcceptance(verdict))
  return { start, end, labels, link, suggested, struck: verdict?.reject, caption: verdict && describeVerdict(verdict) }
}
