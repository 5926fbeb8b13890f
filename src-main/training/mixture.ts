// Which sentences make up one pass over the data.
import type { Hierarchy } from '@shared/hierarchy'
import { shuffled, type Random } from '@shared/random'
import type { Sentence } from '@shared/sentence'
import { MAX_COPIES, mentionWorths, sum, trustIn } from './worths'

/** A mention that is in a pass mostly for its neighbour's sake teaches detection alone. */
const TYPED_ABOVE = 0.25
/** Against the silver sentences with mentions. */
const EMPTY_SHARE = 0.15
/** Against the silver sentences. A name costs a fraction of a sentence. */
const NAME_SHARE = 0.7
/** Thinning is eased to leave about this many sentences with mentions, where there are as many. */
const FEWEST = 1000

type Material = Record<'silver' | 'names' | 'gold', readonly Sentence[]> & { hierarchy: Hierarchy }

export interface Weighted {
  sentence: Sentence
  /** How often the sentence occurs in a pass, on average. */
  copies: number
}

/**
 * Silver is lopsided: a few names and types make up most of it, and most of its sentences have no mention. So common
 * names, common types, doubtful labels and empty sentences are thinned, and rare types repeated. Gold is used whole.
 */
export function mixture({ silver, names, gold, hierarchy }: Material): Weighted[] {
  const worths = mentionWorths(silver, hierarchy)
  const copies = sentenceCopies(worths, gold.length)
  const nameWorths = names.map(({ mentions }) => trustIn(mentions[0]!.labels, hierarchy))
  const nameScale = Math.min(1, (NAME_SHARE * sum(copies)) / sum(nameWorths))
  return [
    ...silver.map((sentence, at) => {
      const least = TYPED_ABOVE * highest(worths[at]!.filter((_, index) => sentence.mentions[index]!.labels.length))
      const isTyped = worths[at]!.map((worth) => worth >= least)
      const mentions = sentence.mentions.map((mention, index) =>
        isTyped[index] ? mention : { ...mention, labels: [] },
      )
      return { sentence: isTyped.includes(false) ? { ...sentence, mentions } : sentence, copies: copies[at]! }
    }),
    ...names.map((sentence, at) => ({ sentence, copies: nameScale * nameWorths[at]! })),
    ...gold.map((sentence) => ({ sentence, copies: 1 })),
  ]
}

/** Roughly how many of so many silver sentences are in a pass, for planning before they are read. */
export function silverDrawn(silver: number): number {
  return Math.max(0.65 * silver ** 0.75, Math.min(silver / 2, FEWEST))
}

/** Different silver sentences, as evenly spread over names and types as a pass is, and with all their labels. */
export function drawSilver(silver: readonly Sentence[], hierarchy: Hierarchy, random: Random): Sentence[] {
  const weighted = sentenceCopies(mentionWorths(silver, hierarchy), 0).map((copies, at) => ({
    sentence: silver[at]!,
    copies,
  }))
  return [...new Set(drawPass(weighted, random))]
}

/** Fractions of a copy carry over to the next sentence, so every pass has the same size and none is empty. */
export function drawPass(weighted: readonly Weighted[], random: Random): Sentence[] {
  const pass: Sentence[] = []
  let due = random()
  for (const { sentence, copies } of shuffled(weighted, random)) {
    for (due += copies; due >= 1; due--) pass.push(sentence)
  }
  return pass
}

function sentenceCopies(worths: number[][], goldSentences: number): number[] {
  const best = worths.map(highest)
  const empty = best.filter((worth) => worth === 0).length
  const withMentions = Math.max(sum(best), Math.min(FEWEST, best.length - empty))
  const scale = withMentions / sum(best)
  const emptyCopies = Math.min(1, (EMPTY_SHARE * (withMentions || goldSentences)) / empty)
  return best.map((worth) => (worth ? Math.min(MAX_COPIES, scale * worth) : emptyCopies))
}

function highest(values: number[]): number {
  return values.reduce((most, value) => Math.max(most, value), 0)
}
