import type { SuggestionSource } from '@shared/annotation'
import type { Mention } from '@shared/sentence'

/** What annotating a sentence is likely to add to one type. */
export interface Offer {
  label: string
  /** Mentions that are suggested with this type. */
  suggested: number
  /** Mentions that the annotator will probably confirm, counting also those that the model only suspects. */
  expected: number
  /** An entity that is behind them, where one is known. */
  link?: string
}

const LEAST_SUSPICION = 0.15

export function offersOf(suggestions: Partial<Record<SuggestionSource, Mention[]>>): Offer[] {
  const offers = joinOffers(
    Object.entries(suggestions).flatMap(([source, mentions]) => [...offersFrom(source as SuggestionSource, mentions)]),
  )
  for (const offer of offers) offer.expected = Math.ceil(1000 * offer.expected) / 1000
  return offers
}

/** One offer for each type. Several describe the same mentions, so the most hopeful one speaks. */
export function joinOffers(offers: Offer[]): Offer[] {
  const joined = new Map<string, Offer>()
  for (const offer of offers) {
    const known = joined.get(offer.label) ?? offer
    known.suggested = Math.max(known.suggested, offer.suggested)
    known.expected = Math.max(known.expected, offer.expected)
    known.link ??= offer.link
    joined.set(offer.label, known)
  }
  return [...joined.values()]
}

function offersFrom(source: SuggestionSource, mentions: Mention[]): Iterable<Offer> {
  const offers = new Map<string, Offer>()
  for (const { labels, link, scores = {}, confidence = 1 } of mentions) {
    // A knowledge base that makes one entity a person, a place and a product is mostly wrong.
    const roots = source === 'hands' ? labels.filter((label) => label.lastIndexOf('/') === 0).length : 1
    const suspected = Object.keys(scores).filter((label) => scores[label]! >= LEAST_SUSPICION)
    for (const label of new Set([...labels, ...suspected])) {
      let offer = offers.get(label)
      if (!offer) offers.set(label, (offer = { label, suggested: 0, expected: 0, link }))
      offer.suggested += Number(labels.includes(label))
      offer.expected += (confidence * (Object.hasOwn(scores, label) ? scores[label]! : 1)) / Math.max(1, roots)
    }
  }
  return offers.values()
}

/** From 0 to 1: how near the model's least certain decision, on a span or on a type, came to a coin toss. */
export function doubtOf(predicted: Mention[]): number {
  const probabilities = predicted.flatMap(({ confidence = 1, scores = {} }) => [
    Math.max(confidence, 0.5),
    ...Object.values(scores),
  ])
  return probabilities.reduce((doubt, probability) => Math.max(doubt, 1 - Math.abs(2 * probability - 1)), 0)
}
