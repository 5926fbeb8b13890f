// The slice of its own data that a training stops on when it has no dev split.
import { drawSilver } from '@main/training/mixture'
import type { Hierarchy } from '@shared/hierarchy'
import { shuffled, type Random } from '@shared/random'
import type { Sentence } from '@shared/sentence'
import { wordingOfTokens } from '@shared/wording'
import { hasMentions } from './select-sentences'
import type { TrainingSentences } from './training-sentences'

const SLICE_SHARE = 0.1
const MAX_SLICE_SIZE = 300
/** Whole articles are held out only as far as they take at most this share of the sentences from training. */
const MAX_ARTICLE_SHARE = 0.2
/** With less gold than this, and silver to spare, all the gold is trained on. */
const MIN_GOLD_TO_SLICE = 200

type Material = Pick<TrainingSentences, 'gold' | 'silver' | 'articles' | 'excluded'>

/** Whether the slice comes from the gold. `silverCount` counts the silver sentences that have mentions. */
export const isSliceFromGold = (goldCount: number, silverCount: number) =>
  goldCount >= Math.min(MIN_GOLD_TO_SLICE, silverCount)

/** The slice, and the gold and silver without it, its duplicates and the rest of its articles. */
export function takeDevSlice(material: Material, hierarchy: Hierarchy, random: Random) {
  const { gold, silver, articles } = material
  const isFromGold = isSliceFromGold(gold.length, silver.filter(hasMentions).length) && gold.some(hasMentions)
  const source = isFromGold ? gold : silver
  const pool = shuffled(isFromGold ? gold : drawSilver(silver, hierarchy, random), random)
  const size = Math.min(MAX_SLICE_SIZE, Math.ceil(SLICE_SHARE * pool.length))

  const byArticle = takeArticles(pool, source, articles, size)
  const isWhole = byArticle.length >= size / 2 && byArticle.some(hasMentions)
  const slice = isWhole ? byArticle : pool.slice(0, size)
  const dev = slice.some(hasMentions) ? slice : source.filter(hasMentions).slice(0, 1)

  const wordings = new Set(dev.map(({ tokens }) => wordingOfTokens(tokens)))
  const devArticles = new Set(isWhole ? dev.flatMap((sentence) => articles.get(sentence) ?? []) : [])
  let { excluded } = material
  const isLearned = (sentence: Sentence) => {
    if (wordings.has(wordingOfTokens(sentence.tokens))) return false
    const isInDevArticle = devArticles.has(articles.get(sentence)!)
    if (isInDevArticle) excluded++
    return !isInDevArticle
  }
  // A slice of silver costs no gold.
  const learnedGold = isFromGold ? gold.filter(isLearned) : gold
  const learnedSilver = silver.filter(isLearned)
  return { dev, isDevSilver: !isFromGold, gold: learnedGold, silver: learnedSilver, excluded }
}

/** Up to `size` sentences of `pool`, an article at a time. A sentence of no known article is an article by itself. */
function takeArticles(pool: Sentence[], source: Sentence[], articles: Material['articles'], size: number): Sentence[] {
  const getArticle = (sentence: Sentence) => articles.get(sentence) ?? sentence
  const sourceByArticle = Map.groupBy(source, getArticle)
  let budget = Math.max(size, MAX_ARTICLE_SHARE * source.length)
  const slice: Sentence[] = []
  for (const [article, sentences] of Map.groupBy(pool, getArticle)) {
    const cost = sourceByArticle.get(article)!.length
    if (cost > budget) continue
    budget -= cost
    // No article makes up more than a tenth of a full slice, so that the score is not that of one topic.
    slice.push(...sentences.slice(0, MAX_SLICE_SIZE / 10))
    if (slice.length >= size) break
  }
  return slice.slice(0, MAX_SLICE_SIZE)
}
