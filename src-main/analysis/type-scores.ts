// Precision, recall and F1 for each type, and for each level of the hierarchy. `add` takes one sentence's matches.
import type { LevelScore, TypeScore } from '@shared/analysis/report'
import { MeasureTally, share } from '@shared/metrics/measure'
import type { Level } from './levels'
import type { Match } from './matching'

export class TypeTally {
  private readonly tallies = new Map<string, MeasureTally>()

  add(matches: readonly Match[]): void {
    const counts = new Map<string, Pick<TypeScore, 'gold' | 'predicted' | 'both'>>()
    const getCounts = (label: string) => counts.getOrInsert(label, { gold: 0, predicted: 0, both: 0 })
    for (const { gold, predicted } of matches) {
      for (const label of gold?.labels ?? []) getCounts(label).gold++
      for (const label of predicted?.labels ?? []) {
        getCounts(label).predicted++
        if (gold?.labels.includes(label)) getCounts(label).both++
      }
    }
    for (const [label, { gold, predicted, both }] of counts)
      this.tallies.getOrInsertComputed(label, () => new MeasureTally()).add([both, predicted, both, gold])
  }

  get scores(): TypeScore[] {
    return Array.from(this.tallies, ([label, { totals, measure }]) => {
      const [both, predicted, , gold] = totals
      return { label, gold, predicted, both, ...measure }
    }).sort((a, b) => b.gold - a.gold || b.predicted - a.predicted || (a.label < b.label ? -1 : 1))
  }
}

/** As in Choi et al. (2018): precision is averaged over the mentions given a label of the level, recall over those that have one. */
export class LevelTally {
  private readonly labels: Set<string>
  private readonly tally = new MeasureTally()

  constructor(private readonly level: Level) {
    this.labels = new Set(level.labels)
  }

  add(matches: readonly Match[]): void {
    const mentions = { gold: 0, predicted: 0 }
    const overlap = { gold: 0, predicted: 0 }
    for (const match of matches) {
      const within = (side: keyof Match) => match[side]?.labels.filter((label) => this.labels.has(label)) ?? []
      const labels = { gold: within('gold'), predicted: within('predicted') }
      const both = labels.gold.filter((label) => labels.predicted.includes(label)).length
      for (const side of ['gold', 'predicted'] as const) {
        mentions[side] += Number(labels[side].length > 0)
        overlap[side] += share(both, labels[side].length)
      }
    }
    this.tally.add([overlap.predicted, mentions.predicted, overlap.gold, mentions.gold])
  }

  get score(): LevelScore {
    const { measure } = this.tally
    return { name: this.level.name, types: this.level.labels.length, mentions: measure.counts.gold, ...measure }
  }
}
