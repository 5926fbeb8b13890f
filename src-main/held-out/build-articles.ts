// A held-out sentence may be missing from a build's silver data while the rest of its article is there.
import { readJsonLines, readLineBatches } from '@main/files/lines'
import { findBuildCompanion } from '@main/formats/inputs'
import type { ArticleEntry } from '@shared/build'
import type { Sentence } from '@shared/sentence'
import { wording } from '@shared/wording'
import { normalizeId } from './article-ids'
import { type ArticleFinder, getArticleKey, type HeldOutSet } from './held-out-set'
import { getDigest, isDistinctive, wordingsOf } from './wordings'

const OPENING_LENGTH = 8
const TITLE_AND_TEXT = /^\{"fileid":("(?:[^"\\]|\\.)*")|^,"text":("(?:[^"\\]|\\.)*")/

/** Returns a function that gives a text's wording if that is among `wordings`. */
export function createWordingMatcher(wordings: Iterable<string>): (text: string) => string | undefined {
  const whole = new Set(wordings)
  const openings = new Set(whole.values().map((letters) => letters.slice(0, OPENING_LENGTH)))
  return (text) => {
    // Nearly every sentence is cleared by its first few letters.
    const opening = wording(text.slice(0, 2 * OPENING_LENGTH)).slice(0, OPENING_LENGTH)
    if (opening.length === OPENING_LENGTH && !openings.has(opening)) return undefined
    const letters = wording(text)
    return whole.has(letters) ? letters : undefined
  }
}

/** Yields each occurrence of a distinctive one of `wordings` in a build's file of kept or rejected sentences. */
export async function* findInBuildFile(file: string, wordings: Iterable<string>, signal?: AbortSignal) {
  const distinctive = Iterator.from(wordings).filter(isDistinctive).toArray()
  if (distinctive.length === 0) return
  const matchWording = createWordingMatcher(distinctive)
  // Parsing the tokens and offsets of every line would take several times as long.
  const parseField = (json: string) => {
    const [, title, text] = TITLE_AND_TEXT.exec(json) ?? []
    return JSON.parse(title ?? text ?? '""') as string
  }
  for await (const lines of readLineBatches(file, { signal }))
    for (const { text: line } of lines) {
      const letters = matchWording(parseField(line.slice(line.lastIndexOf(',"text":"'))))
      if (letters) yield { wording: letters, title: parseField(line) }
    }
}

/** Tells `finder` of the held-out sentences among the kept or rejected ones of the build of `sentencesFile`. */
export async function observeBuildFile(
  finder: ArticleFinder,
  heldOut: HeldOutSet,
  sentencesFile: string,
  kind: 'sentences' | 'rejected',
  signal?: AbortSignal,
): Promise<void> {
  const file = await findBuildCompanion(sentencesFile, kind)
  if (!file) return
  for await (const found of findInBuildFile(file, heldOut.wordings.keys(), signal))
    finder.addOccurrence(found.wording, getArticleKey(found.title, sentencesFile))
}

/** Tells `finder` of the sentences that `build --exclude` left out, except those that are now learned as `gold`. */
export async function observeExcluded(finder: ArticleFinder, sentencesFile: string, gold: Sentence[]): Promise<void> {
  const file = await findBuildCompanion(sentencesFile, 'articles')
  if (!file) return
  let learned: Set<string> | undefined
  for await (const { value } of readJsonLines(file)) {
    const { title, excluded = [] } = value as ArticleEntry
    for (const digest of excluded) {
      learned ??= new Set(gold.flatMap((one) => [...wordingsOf(one), normalizeId(one.fileid ?? '')]).map(getDigest))
      if (!learned.has(digest)) finder.addOccurrence(digest, getArticleKey(title, sentencesFile))
    }
  }
}
