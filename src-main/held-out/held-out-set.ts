// The held-out sentences, and the articles of the training data that they belong to.
import type { Sentence } from '@shared/sentence'
import { getPosition, isGenericId, isNamedAfterFile, normalizeId } from './article-ids'
import { isDistinctive, wordingsOf } from './wordings'

/** A sentence in more articles than this is boilerplate. Two may be one article under two ids. */
export const MAX_ARTICLES_PER_SENTENCE = 2

/** The wording at each position of an article, as one held-out file has it. */
type Positions = Map<string, string>

export class HeldOutSet {
  /** Each wording, with the ids of the articles that the held-out files give it. */
  readonly wordings = new Map<string, string[]>()
  /** By normalized article id and file. */
  readonly articles = new Map<string, Map<string, Positions>>()

  add(sentence: Sentence, file: string): void {
    const id = sentence.fileid && normalizeId(sentence.fileid)
    const wordings = wordingsOf(sentence)
    for (const wording of wordings) {
      const ids = this.wordings.getOrInsert(wording, [])
      if (id && ids.at(-1) !== id) ids.push(id)
    }
    if (!id) return
    const positions = this.articles.getOrInsert(id, new Map()).getOrInsert(file, new Map())
    const position = getPosition(sentence)
    if (position) positions.set(position, wordings[0]!)
  }
}

/** Identifies an article among all training files: by a generic id only within `file`. */
export function getArticleKey(fileid: string, file: string): string {
  const id = normalizeId(fileid)
  return isGenericId(id) || isNamedAfterFile(fileid, file) ? `${id}\0${file}` : id
}

export const getArticleId = (articleKey: string) => articleKey.split('\0')[0]!

/** What a training file and a held-out file show about the generic ids that both use. */
interface Numbering {
  articleKeys: Set<string>
  isComparable: boolean
  hasConflict: boolean
}

/** Observes every training sentence, and then tells which articles are held out. */
export class ArticleFinder {
  private readonly matchedById = new Set<string>()
  private readonly numberings = new Map<string, Numbering>()
  /** For each held-out wording, the keys of the articles that contain it. */
  private readonly occurrences = new Map<string, Set<string>>()

  constructor(private readonly heldOut: HeldOutSet) {}

  /** Returns whether `sentence` is, or contains, a held-out sentence. */
  observe(sentence: Sentence, file: string): boolean {
    if (this.heldOut.wordings.size === 0) return false
    const wordings = wordingsOf(sentence)
    const matches = wordings.filter((wording) => this.heldOut.wordings.has(wording))
    const { fileid } = sentence
    if (fileid) {
      for (const wording of matches.filter(isDistinctive)) this.addOccurrence(wording, getArticleKey(fileid, file))
      this.compareIds(sentence, file, wordings[0]!)
    }
    return matches.length > 0
  }

  /** Records that an article contains a held-out sentence, which `wording` or a digest identifies. */
  addOccurrence(wording: string, articleKey: string): void {
    this.occurrences.getOrInsert(wording, new Set()).add(articleKey)
  }

  /** The `getArticleKey` of every article that a held-out sentence belongs to. */
  findArticles(): Set<string> {
    const found = new Set(this.matchedById)
    for (const { articleKeys, isComparable, hasConflict } of this.numberings.values())
      if (isComparable && !hasConflict) for (const key of articleKeys) found.add(key)
    for (const [wording, keys] of this.occurrences) {
      const ids = new Set(this.heldOut.wordings.get(wording))
      const isBoilerplate = keys.size > MAX_ARTICLES_PER_SENTENCE
      const own = [...keys].filter((key) => ids.has(getArticleId(key)))
      // Where its own article is known by a title or a shared number, the other occurrences are repetitions.
      const isLocated = own.some((key) => found.has(key))
      if (!isBoilerplate && !isLocated) for (const key of keys) found.add(key)
    }
    return found
  }

  private compareIds(sentence: Sentence, file: string, wording: string): void {
    const fileid = sentence.fileid!
    const id = normalizeId(fileid)
    for (const [heldOutFile, positions] of this.heldOut.articles.get(id) ?? []) {
      const key = getArticleKey(fileid, file)
      if (heldOutFile !== file && isNamedAfterFile(fileid, file) && isNamedAfterFile(fileid, heldOutFile)) continue
      if (heldOutFile === file || !isGenericId(id)) return void this.matchedById.add(key)

      const numbering = this.numberings.getOrInsertComputed(`${file}\0${heldOutFile}`, () => ({
        articleKeys: new Set(),
        isComparable: false,
        hasConflict: false,
      }))
      const position = getPosition(sentence)
      const isSharedSentence = isDistinctive(wording) && this.heldOut.wordings.get(wording)?.includes(id)
      numbering.articleKeys.add(key)
      numbering.isComparable ||= Boolean(isSharedSentence || (position && positions.size > 0))
      numbering.hasConflict ||= position !== undefined && (positions.get(position) ?? wording) !== wording
    }
  }
}
