import type { DatabaseSync, StatementSync } from 'node:sqlite'
import { readLines } from '@main/files/lines'
import { jsonRows } from '@main/files/sqlite'
import type { LinkedDocument } from '@main/sources/corpus/items'
import { getRow, openForReading, openForWriting } from '@main/sources/kb/index-file'
import { chunks } from '@shared/chunks'
import { subjectClues } from './subjects'
import { FALLBACK_STARTERS } from './words'

/** A word after a stop or a line break opens a sentence, near enough for counting. */
const CAPITALISED_WORD = /(^|[.!?] )?\b([A-Z][a-z]*)\b/gm
/** The start of each article is sample enough for the commonest words. */
const SAMPLED_CHARS = 3000
const LONGEST_ANCHOR = 120
const ROWS_A_LINE = 2000
/** With fewer sentences than this, the commonest first words say little about the language. */
const SENTENCES_FOR_STARTERS = 20_000

/**
 * Counts each link's target and text, each capitalised word and where it stood, and each article's clues to its type.
 * Counts add up, so it does not matter how a corpus is divided.
 */
export class Counter {
  private readonly counts = new Map<string, number>()

  get size(): number {
    return this.counts.size
  }

  add({ title, text, links }: LinkedDocument): void {
    for (const { start, end, target } of links)
      this.count(`anchor\n${target}\n${text.slice(start, Math.min(end, start + LONGEST_ANCHOR)).trim()}`)
    for (const [, stop, word] of text.slice(0, SAMPLED_CHARS).matchAll(CAPITALISED_WORD))
      this.count(`word\n${word}\n${stop === undefined ? 'inside' : 'first'}`)
    const clues = subjectClues(title, text)
    if (clues.length > 0) this.count(`subject\n${title}\n${clues.join('|')}`)
  }

  /** The counts so far, as lines that each list many, after which counting starts again. */
  drain(): string {
    // SQLite's texts end at a NUL.
    const rows = Array.from(this.counts, ([key, count]) => [count, ...key.replaceAll('\0', '\ufffd').split('\n', 3)])
    this.counts.clear()
    return chunks(rows, ROWS_A_LINE)
      .map((batch) => jsonRows(batch) + '\n')
      .join('')
  }

  private count(key: string): void {
    this.counts.set(key, (this.counts.get(key) ?? 0) + 1)
  }
}

/** Sums files of counts into one index on disk: a full Wikipedia has tens of millions of link texts. */
export async function mergeCounts(files: string[], out: string, signal?: AbortSignal): Promise<void> {
  const database = openForWriting(out)
  try {
    database.exec('CREATE TEMP TABLE parts (count INTEGER, kind TEXT, key TEXT, value TEXT)')
    const insert = database.prepare(
      'INSERT INTO parts SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3 FROM json_each(?)',
    )
    for (const file of files) for await (const { text } of readLines(file, { signal })) insert.run(text)
    database.exec(`
      CREATE TABLE counts (kind TEXT, key TEXT, value TEXT, count INTEGER, PRIMARY KEY (kind, key, value)) WITHOUT ROWID;
      INSERT INTO counts SELECT kind, key, value, sum(count) FROM parts GROUP BY kind, key, value;
      CREATE TABLE anchors (text TEXT PRIMARY KEY, count INTEGER) WITHOUT ROWID;
      INSERT INTO anchors SELECT value, sum(count) FROM counts WHERE kind = 'anchor' GROUP BY value;
      CREATE TABLE total AS SELECT coalesce(sum(count), 0) AS links FROM anchors;
      CREATE TABLE openers AS
        SELECT key AS word, sum(count * (value = 'first')) AS first, sum(count * (value = 'inside')) AS inside
        FROM counts WHERE kind = 'word' GROUP BY key HAVING first > 0;
      COMMIT`)
  } finally {
    database.close()
  }
}

export interface Anchor {
  text: string
  /** Links with this text to the page, and to any page. */
  count: number
  everywhere: number
}

/** Reads the index that `mergeCounts` wrote. */
export class Statistics {
  private readonly database: DatabaseSync
  private readonly selectPage: StatementSync

  constructor(path: string) {
    this.database = openForReading(path)
    const page = `
      SELECT (SELECT json_group_array(json_array(text, counts.count, anchors.count))
          FROM counts CROSS JOIN anchors ON text = value WHERE kind = 'anchor' AND key = ?1),
        (SELECT min(value) FROM counts WHERE kind = 'subject' AND key = ?1)`
    this.selectPage = this.database.prepare(page)
  }

  get links(): number {
    return this.first<number>('SELECT links FROM total')
  }

  /** The texts of all links to a page, also through its redirects, and what its own article says that it is. */
  page(title: string, redirects: string[]): { anchors: Anchor[]; clues: string[] } {
    const rows = [title, ...redirects].map((linked) => getRow<[string, string | null]>(this.selectPage, linked))
    const anchors = new Map<string, Anchor>()
    for (const [listed] of rows)
      for (const [text, count, everywhere] of JSON.parse(listed) as [string, number, number][])
        anchors.set(text, { text, count: count + (anchors.get(text)?.count ?? 0), everywhere })
    return { anchors: [...anchors.values()], clues: rows[0]![1]?.split('|') ?? [] }
  }

  /** The commonest first words, less those more often capitalised elsewhere: in a narrow corpus some are names. */
  starters(count: number): ReadonlySet<string> {
    if (this.first<number>('SELECT coalesce(sum(first), 0) FROM openers') < SENTENCES_FOR_STARTERS)
      return count > 0 ? FALLBACK_STARTERS : new Set()
    const commonest = `SELECT word FROM openers WHERE first > inside ORDER BY first DESC, word LIMIT ${Math.floor(count)}`
    return new Set(JSON.parse(this.first<string>(`SELECT json_group_array(word) FROM (${commonest})`)))
  }

  close(): void {
    this.database.exec('COMMIT')
    this.database.close()
  }

  private first<Value>(query: string): Value {
    return getRow<[Value]>(this.database.prepare(query))[0]
  }
}
