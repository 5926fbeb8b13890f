import { SPLITS, type Split } from './annotation'
import { seededRandom, shuffled } from './random'
import type { Sentence } from './sentence'

/** Each split's share of the gold, in percent. */
export type SplitShares = Record<Split, number>

export const DEFAULT_SHARES: SplitShares = { train: 70, dev: 15, test: 15 }

export const isHeldOut = (split: Split | null | undefined): split is 'dev' | 'test' =>
  split === 'dev' || split === 'test'

/** The split of a sentence that is in all of `splits`: test before dev, and dev before train. */
export function getStrictestSplit(...splits: (Split | null | undefined)[]): Split | undefined {
  return SPLITS.findLast((split) => splits.includes(split))
}

type Placed = Pick<Sentence, 'fileid' | 'mentions'> & { split?: Split }

interface Article {
  members: number[]
  /** Mentions by type, and under `SIZE` the number of sentences. */
  counts: Map<string | typeof SIZE, number>
  split?: Split
}

const SIZE = Symbol('sentences')
/** A sentence has about this many labels, so its size weighs as much as all of them together. */
const SIZE_WEIGHT = 5

/**
 * A split for every sentence, in order. Those that have one keep it, and so do their articles; `settled` gives the
 * split of articles known from elsewhere. Each other article goes where its types are furthest short of their share,
 * the articles with the rarest types first, as in iterative stratification (Sechidis et al., 2011).
 */
export function chooseSplits(
  sentences: readonly Placed[],
  shares: SplitShares,
  settled: ReadonlyMap<string, Split> = new Map(),
): Split[] {
  const articles = articlesOf(sentences, settled)
  const totals: Article['counts'] = new Map()
  const held = { train: new Map(), dev: new Map(), test: new Map() } satisfies Record<Split, Article['counts']>
  for (const { counts, split } of articles) {
    addCounts(totals, counts)
    if (split) addCounts(held[split], counts)
  }

  // The rise in the chi-squared distance from the wanted counts, but for terms that all splits have in common.
  const cost = ({ counts }: Article, split: Split) => {
    let sum = 0
    for (const [key, count] of counts) {
      const wanted = totals.get(key)! * shares[split]
      sum += ((key === SIZE ? SIZE_WEIGHT : 1) * count * (2 * (held[split].get(key) ?? 0) + count)) / wanted
    }
    return sum
  }
  const open = SPLITS.filter((split) => shares[split] > 0)
  const rarestFirst = shuffled(
    articles.filter(({ split }) => !split),
    seededRandom(1),
  )
    .map((article) => ({ article, rarity: Math.min(...[...article.counts.keys()].map((key) => totals.get(key)!)) }))
    .sort((a, b) => a.rarity - b.rarity || b.article.members.length - a.article.members.length)
  for (const { article } of rarestFirst) {
    article.split = open.reduce((best, split) => (cost(article, split) < cost(article, best) ? split : best))
    addCounts(held[article.split], article.counts)
  }

  const splits: Split[] = []
  for (const { members, split } of articles)
    for (const index of members) splits[index] = sentences[index]!.split ?? split!
  return splits
}

/** A sentence from no known article is an article by itself. */
function articlesOf(sentences: readonly Placed[], settled: ReadonlyMap<string, Split>): Article[] {
  const articles = new Map<string | number, Article>()
  sentences.forEach(({ fileid, mentions, split }, index) => {
    const article: Article = articles.get(fileid ?? index) ?? { members: [], counts: new Map() }
    articles.set(fileid ?? index, article)
    article.members.push(index)
    article.split ??= (fileid === undefined ? undefined : settled.get(fileid)) ?? split
    const count = (key: string | typeof SIZE) => article.counts.set(key, (article.counts.get(key) ?? 0) + 1)
    count(SIZE)
    for (const { labels } of mentions) labels.forEach(count)
  })
  return [...articles.values()]
}

function addCounts(sum: Article['counts'], counts: Article['counts']): void {
  for (const [key, count] of counts) sum.set(key, (sum.get(key) ?? 0) + count)
}
