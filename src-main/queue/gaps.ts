import type { Coverage } from '@shared/api/queue'
import type { Entry } from './pool-index'
import { byTypeNumber, typeNumber } from './type-numbers'

interface Gap {
  missing: number
  /** Scarce types go first: the sentences that hold them bring the common types along. */
  worth: number
  /** Finished sentences in which the type was expected, and those in which the annotator agreed. */
  tried: number
  confirmed: number
  /** How often each entity has stood for the type. */
  entities: Map<string, number> | undefined
}

/** One sentence that lists thirty towns should not close the gap for towns by itself. */
const MOST_FROM_A_SENTENCE = 2
/** Finding one's way into any sentence costs about as much as reading this many tokens. */
const FIXED_COST_TOKENS = 20

/** The types that are short of their target, and what a sentence would do for them. */
export class Gaps {
  private readonly byType = byTypeNumber<Gap | undefined>(undefined)

  constructor({ types, target }: Coverage, entries: Entry[]) {
    for (const { label, gold, available } of types) {
      if (gold >= target) continue
      const worth = (available + 1) ** -0.5
      this.byType[typeNumber(label)] = { missing: target - gold, worth, tried: 0, confirmed: 0, entities: undefined }
    }
    for (const entry of entries) if (entry.gold) this.learnFrom(entry)
  }

  /** Never rises as sentences are planned, which lazy greedy choice relies on. */
  gain({ offers, tokens }: Entry): number {
    let gain = 0
    for (const { type, expected, link } of offers) {
      const gap = this.byType[type]
      if (!gap) continue
      const trust = (gap.confirmed + 1) / (gap.tried + 1)
      const novelty = 1 / (1 + (link === undefined ? 0 : (gap.entities?.get(link) ?? 0)))
      gain += Math.min(expected, gap.missing, MOST_FROM_A_SENTENCE) * gap.worth * trust * novelty
    }
    return gain / Math.sqrt(tokens + FIXED_COST_TOKENS)
  }

  /** Counts on a sentence being annotated, and returns the types that it helps, the scarcest first. */
  plan({ offers }: Entry): string[] {
    const helped = offers.flatMap((offer) => {
      const gap = this.byType[offer.type]
      return gap ? [{ ...offer, gap }] : []
    })
    for (const { type, expected, link, gap } of helped) {
      countEntity(gap, link)
      gap.missing -= expected
      if (gap.missing <= 0) this.byType[type] = undefined
    }
    return helped.sort((a, b) => b.gap.worth - a.gap.worth).map(({ label }) => label)
  }

  /** A suggestion that annotators keep correcting must not keep its sentences at the head of the queue. */
  private learnFrom({ offers, gold = [] }: Entry): void {
    for (const { label, type, link } of offers) {
      const gap = this.byType[type]
      if (!gap) continue
      countEntity(gap, link)
      gap.tried++
      gap.confirmed += Number(gold.some(({ labels }) => labels.includes(label)))
    }
  }
}

function countEntity(gap: Gap, link: string | undefined): void {
  if (link === undefined) return
  gap.entities ??= new Map()
  gap.entities.set(link, (gap.entities.get(link) ?? 0) + 1)
}
