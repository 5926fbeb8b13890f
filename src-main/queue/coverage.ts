import { setting } from '@main/project/settings'
import type { Coverage } from '@shared/api/queue'
import type { Entry } from './pool-index'
import { byTypeNumber, typeNumber } from './type-numbers'

export const coverageTarget = setting('coverage.target', 10)

/** Gold mentions of each type, and how many more the pool could give. */
export function coverageOf(entries: Entry[], labels: string[], target: number): Coverage {
  const inGold = new Map<string, number>()
  const available = byTypeNumber(0)
  let sentences = 0
  let mentions = 0
  for (const { gold, offers, retired } of entries) {
    if (gold) {
      sentences++
      mentions += gold.length
      for (const mention of gold) for (const label of mention.labels) inGold.set(label, (inGold.get(label) ?? 0) + 1)
    } else if (!retired) {
      for (const { type, suggested } of offers) available[type]! += suggested
    }
  }
  const types = labels.map((label) => ({
    label,
    gold: inGold.get(label) ?? 0,
    available: available[typeNumber(label)] ?? 0,
  }))
  return { target, sentences, mentions, types }
}
