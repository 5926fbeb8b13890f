import type { Cited, TypedSpan } from '@shared/analysis/report'
import { crosses, overlaps, sameLabels, sameSpan } from '@shared/annotation'

/** A disagreement between the model and the gold. */
export interface Finding extends Cited {
  title: string
  gold?: TypedSpan
  predicted?: TypedSpan
  /** The other gold mentions that `predicted` overlaps. */
  overlapping?: TypedSpan[]
  /** The gold label that the model doubts. */
  doubted?: string
  remark?: string
}

/** How a finding stands against the gold. `correctedGold` is its sentence's mentions, if a card has changed them. */
export function relateToGold(finding: Finding, correctedGold?: TypedSpan[]) {
  const { predicted } = finding
  const mentions = correctedGold ?? [...(finding.gold ? [finding.gold] : []), ...(finding.overlapping ?? [])]
  const gold = mentions.find((mention) => finding.gold && sameSpan(mention, finding.gold))
  const overlapping = mentions.filter((mention) => predicted && mention !== gold && overlaps(mention, predicted))
  // A mention that was nested with `gold` stays nested with the span that replaces it.
  const nested = overlapping.filter((mention) => gold && overlaps(mention, gold) && !crosses(mention, predicted!))
  const accepted = overlapping.find((mention) => sameSpan(mention, predicted!) && !nested.includes(mention))
  const isRetyped = gold !== undefined && !sameLabels(gold.labels, finding.gold!.labels)
  return {
    gold,
    nested,
    /** The mentions that the predicted span would newly nest with or cross. */
    conflicting: overlapping.filter((mention) => !nested.includes(mention)),
    isCorrected: isRetyped || accepted !== undefined || (!gold && !predicted),
    /** What the gold has instead, once it is corrected. */
    replacement: accepted ?? gold,
  }
}
