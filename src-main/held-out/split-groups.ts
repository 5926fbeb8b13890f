// Groups the sentences that must share a split.
import type { Split } from '@shared/annotation'
import { getStrictestSplit } from '@shared/splits'
import { wordingOfTokens } from '@shared/wording'
import { isDistinctive } from './wordings'

export interface GroupMember {
  tokens: string[]
  /** Every article that the sentence is known to belong to. */
  articles: string[]
  split?: Split
}

/**
 * The group of each of `members`, which share one if they share an article or a wording, and the strictest split
 * that each group already has. `articleSplits` gives the splits of sentences that are not among `members`.
 */
export function findSplitGroups(members: readonly GroupMember[], articleSplits: ReadonlyMap<string, Split>) {
  const parents = members.map((_, index) => index)
  const findRoot = (index: number) => {
    while (parents[index] !== index) index = parents[index] = parents[parents[index]!]!
    return index
  }
  const [byArticle, byWording] = [new Map<string, number>(), new Map<string, number>()]
  for (const [index, { tokens, articles }] of members.entries()) {
    const wording = wordingOfTokens(tokens)
    const peers = articles.map((article) => byArticle.getOrInsert(article, index))
    if (isDistinctive(wording)) peers.push(byWording.getOrInsert(wording, index))
    for (const peer of peers) parents[findRoot(index)] = findRoot(peer)
  }

  const groups = members.map((_, index) => String(findRoot(index)))
  const settled = new Map<string, Split>()
  for (const [index, { articles, split }] of members.entries()) {
    const group = groups[index]!
    const known = articles.map((article) => articleSplits.get(article))
    const strictest = getStrictestSplit(settled.get(group), split, ...known)
    if (strictest) settled.set(group, strictest)
  }
  return { groups, settled }
}
