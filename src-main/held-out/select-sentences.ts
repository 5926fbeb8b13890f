// Removes the held-out sentences, and the rest of their articles, from a training's gold and silver.
import type { Entry } from '@main/formats/format'
import { sentencesIn } from '@main/formats/split-document'
import type { Random } from '@shared/random'
import { Reservoir } from '@shared/reservoir'
import type { Sentence } from '@shared/sentence'
import { wordingOfTokens } from '@shared/wording'
import { observeBuildFile, observeExcluded } from './build-articles'
import { ArticleFinder, getArticleId, getArticleKey, type HeldOutSet } from './held-out-set'

export type Source = 'gold' | 'silver'

interface Candidate {
  sentence: Sentence
  article?: string
  /** Whether the data set that it came from assigns it to train. */
  isPublished: boolean
}

interface SelectOptions {
  /** The builds' sentence files among the silver. */
  buildFiles: string[]
  maxSilver: number
  random: Random
  signal?: AbortSignal
}

export async function selectSentences(
  readLearnable: (source: Source) => AsyncIterable<Entry>,
  heldOut: HeldOutSet,
  { buildFiles, maxSilver, random, signal }: SelectOptions,
) {
  const finder = new ArticleFinder(heldOut)
  let excluded = 0
  const collect = async (source: Source, add: (candidate: Candidate) => void) => {
    let recordCount = 0
    for await (const entry of readLearnable(source)) {
      const { file } = entry.place
      if (entry.isDocument) entry.sentence.fileid ??= `record#${++recordCount}`
      const article = entry.sentence.fileid && getArticleKey(entry.sentence.fileid, file)
      for (const sentence of listSentences(entry)) {
        if (finder.observe(sentence, file)) excluded++
        else add({ sentence: stripSentence(sentence), article, isPublished: entry.split === 'train' })
      }
    }
  }

  const allGold: Candidate[] = []
  await collect('gold', (candidate) => allGold.push(candidate))
  const gold = removeCopiesOfPublished(allGold)
  // Where a person has labelled a sentence, its silver copy could only contradict them.
  const judged = new Set(gold.map(({ sentence }) => wordingOfTokens(sentence.tokens)))
  const silver = new Reservoir<Candidate>(maxSilver, random)
  const silverCounts = new Map<string | undefined, number>()
  await collect('silver', (candidate) => {
    if (judged.size > 0 && judged.has(wordingOfTokens(candidate.sentence.tokens))) return
    silver.add(candidate)
    silverCounts.set(candidate.article, (silverCounts.get(candidate.article) ?? 0) + 1)
  })
  const learnedGold = gold.map(({ sentence, article }) => ({ ...sentence, fileid: article && getArticleId(article) }))
  for (const file of buildFiles) {
    await observeBuildFile(finder, heldOut, file, 'rejected', signal)
    await observeExcluded(finder, file, learnedGold)
  }

  const heldOutArticles = finder.findArticles()
  const isInHeldOutArticle = ({ article }: Candidate) => article !== undefined && heldOutArticles.has(article)
  const keptGold = gold.filter((candidate) => candidate.isPublished || !isInHeldOutArticle(candidate))
  const keptSilver = silver.items.filter((candidate) => !isInHeldOutArticle(candidate))
  excluded += gold.length - keptGold.length
  for (const article of heldOutArticles) excluded += silverCounts.get(article) ?? 0
  const articles = new Map<Sentence, string>()
  for (const { sentence, article } of [...keptGold, ...keptSilver]) if (article) articles.set(sentence, article)
  return {
    gold: keptGold.map(({ sentence }) => sentence),
    silver: keptSilver.map(({ sentence }) => sentence),
    excluded,
    articles,
    sharedArticleCount: keptGold.filter(isInHeldOutArticle).length,
  }
}

/** A data set may have `all.conll` or `train_dev.tsv` beside its splits, which would teach its train split twice. */
function removeCopiesOfPublished(gold: Candidate[]): Candidate[] {
  const { published, other } = Object.groupBy(gold, ({ isPublished }) => (isPublished ? 'published' : 'other'))
  if (!published || !other) return gold
  const keys = new Set(published.map(({ sentence }) => JSON.stringify(sentence)))
  return gold.filter(({ sentence, isPublished }) => isPublished || !keys.has(JSON.stringify(sentence)))
}

export const hasMentions = ({ mentions }: Sentence) => mentions.length > 0
export const listSentences = (entry: Entry) => sentencesIn(entry).filter(({ tokens }) => tokens.length > 0)

/** Only what training needs, to bound memory. */
export function stripSentence({ tokens, mentions, unknown }: Sentence): Sentence {
  return { tokens, unknown, mentions: mentions.map(({ start, end, labels }) => ({ start, end, labels })) }
}
