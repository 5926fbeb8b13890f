// Gives imported sentences article ids that are unique in the project.
import { getPosition, removeCopyNumber } from '@main/held-out/article-ids'
import type { Database } from './database'
import { poolKey } from './pool'
import type { Incoming } from './read-import'

interface KnownArticle {
  size: number
  isFromBuild: boolean
  /** The pool key of the sentence at each position. */
  keys: Map<string, string>
}

interface Member {
  index: number
  key: string
  position?: string
}

/**
 * The article of each of `incoming`. An id that holds only within its file names an article of the project if the two
 * share sentences, or if the file continues that numbering. Otherwise it gets a copy number: `all.jsonl#1 (2)`.
 */
export function resolveArticles(db: Database, incoming: readonly Incoming[]): (string | undefined)[] {
  const resolved = incoming.map(({ sentence }) => sentence.fileid)
  const articles = new ArticleRegistry(db)
  const local = incoming.flatMap(({ idScope }, index) => (idScope ? index : []))
  for (const indexes of Map.groupBy(local, (index) => incoming[index]!.file).values()) {
    const members = indexes.map((index): Member => {
      const { sentence } = incoming[index]!
      return { index, key: poolKey(sentence.tokens), position: getPosition(sentence) }
    })
    const byId = Map.groupBy(members, ({ index }) => resolved[index]!)
    const isSameNumbering = byId.entries().every(([id, own]) => articles.isCompatible(id, own))
    for (const [id, own] of byId) {
      const known = articles.get(id)
      const isTitle = incoming[own[0]!.index]!.idScope === 'name'
      const isSame = !known || (isTitle ? known.isFromBuild : isSameNumbering)
      const article = articles.findByContent(id, own) ?? (isSame ? id : articles.createCopyId(id))
      articles.add(article, own)
      for (const { index } of own) resolved[index] = article
    }
  }
  return resolved
}

/** The project's articles, read on demand, and those of the import so far. */
class ArticleRegistry {
  private readonly articles = new Map<string, KnownArticle | undefined>()
  private readonly copyNumbers = new Map<string, number>()

  constructor(private readonly db: Database) {}

  get(id: string): KnownArticle | undefined {
    return this.articles.getOrInsertComputed(id, () => {
      type Row = { key: string; pid: number | null; senid: number | null; source: string }
      const select = 'SELECT key, paragraph AS pid, position AS senid, source FROM sentences WHERE article = ?'
      const rows = this.db.all<Row>(select, id)
      if (rows.length === 0) return undefined
      const keys = new Map<string, string>()
      for (const { key, pid, senid } of rows) if (senid !== null) keys.set(getPosition({ pid: pid ?? 0, senid })!, key)
      return { size: rows.length, keys, isFromBuild: rows.some(({ source }) => source !== 'imported') }
    })
  }

  add(id: string, members: Member[]): void {
    const article = this.get(id) ?? { size: members.length, isFromBuild: false, keys: new Map() }
    for (const { position, key } of members) if (position) article.keys.getOrInsert(position, key)
    this.articles.set(id, article)
  }

  /** Whether the article `id` is new, or positions show that `members` can be part of it. */
  isCompatible(id: string, members: Member[]): boolean {
    const keys = this.get(id)?.keys
    if (!keys) return true
    return keys.size > 0 && members.every(({ position, key }) => position && (keys.get(position) ?? key) === key)
  }

  /** The stored article with this id, or a copy number of it, that has half of its sentences in common with `members`. */
  findByContent(id: string, members: Member[]): string | undefined {
    if (!this.get(id) && !this.get(removeCopyNumber(id))) return undefined
    const rows = this.db.all<{ article: string; shared: number }>(
      `SELECT article, count(*) AS shared FROM json_each(?) CROSS JOIN sentences ON sentences.key = value
       WHERE article IS NOT NULL GROUP BY article ORDER BY shared DESC`,
      JSON.stringify(members.map(({ key }) => key)),
    )
    return rows.find(
      ({ article, shared }) =>
        removeCopyNumber(article) === removeCopyNumber(id) &&
        2 * shared >= Math.min(members.length, this.get(article)!.size),
    )?.article
  }

  createCopyId(id: string): string {
    const base = removeCopyNumber(id)
    let copyNumber = this.copyNumbers.get(base) ?? 2
    while (this.get(`${base} (${copyNumber})`)) copyNumber++
    this.copyNumbers.set(base, copyNumber)
    return `${base} (${copyNumber})`
  }
}
