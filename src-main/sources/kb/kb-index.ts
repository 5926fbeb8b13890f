import type { DatabaseSync, StatementSync } from 'node:sqlite'
import { UserError } from '@shared/errors'
import { getRow, openForReading } from './index-file'
import { INDEX_VERSION } from './index-writer'
import { isIdeology } from './type-ids'

/** What is known of a title. */
export interface KbEntry {
  /** The title after following a redirect. */
  title: string
  /** False when no knowledge base has the title; it may still have redirects. */
  known: boolean
  /** The knowledge bases' own types. */
  types: string[]
  /** The labels that those map to, with their ancestors, sorted. */
  labels: string[]
  /** Whether a type says that this is a political ideology, which HAnDS takes for no entity. */
  ideology: boolean
  aliases: string[]
  /** The titles that redirect here. */
  redirects: string[]
}

const LOOK_UP = `
  SELECT page.title,
    (SELECT json_group_array(json_array(types, aliases)) FROM entities WHERE entities.title = page.title),
    (SELECT json_group_array(source) FROM redirects WHERE target = page.title)
  FROM (SELECT coalesce((SELECT target FROM redirects WHERE source = ?1), ?1) AS title) AS page`

/** In the order of a multiplicative hash, since files are sorted by title or by source. */
const SCATTERED = `
  SELECT json_group_array(json_array(title, types))
  FROM (SELECT title, types FROM entities WHERE types != '' ORDER BY rowid * 2654435761 % 4294967296 LIMIT ?)`

const split = (text: string, separator: string) => (text ? text.split(separator) : [])
const distinct = (items: string[]) => [...new Set(items)]

/** Reads an index that `buildKbIndex` wrote. Any number of threads and processes may each open one. */
export class KbIndex {
  private readonly database: DatabaseSync
  private readonly selectEntry: StatementSync
  private readonly selectType: StatementSync
  private readonly types = new Map<string, { name: string; labels: string[] }>()

  constructor(path: string) {
    this.database = openForReading(path)
    const [version] = getRow<[number]>(this.database.prepare('PRAGMA user_version'))
    if (version !== INDEX_VERSION) {
      this.close()
      throw new UserError('this index is unfinished or from another version. Build again.', { file: path })
    }
    this.selectEntry = this.database.prepare(LOOK_UP)
    this.selectType = this.database.prepare('SELECT name, labels FROM types WHERE number = ?')
  }

  close(): void {
    this.database.exec('COMMIT')
    this.database.close()
  }

  /** `asked` must be normalised. */
  lookUp(asked: string): KbEntry {
    const [title, parts, redirects] = getRow<[string, string, string]>(this.selectEntry, asked)
    const rows: [types: string, aliases: string][] = JSON.parse(parts)
    const types = distinct(rows.flatMap(([numbers]) => split(numbers, ','))).map((number) => this.type(number))
    return {
      title,
      known: rows.length > 0,
      types: types.map((type) => type.name),
      labels: distinct(types.flatMap((type) => type.labels)).sort(),
      ideology: types.some((type) => isIdeology(type.name)),
      aliases: distinct(rows.flatMap(([, aliases]) => split(aliases, '\n'))),
      redirects: JSON.parse(redirects),
    }
  }

  /** Some typed entries from all over the index, always the same. A title may recur, with part of its labels. */
  *scattered(most: number): Generator<Pick<KbEntry, 'title' | 'labels'>> {
    const [rows] = getRow<[string]>(this.database.prepare(SCATTERED), most)
    for (const [title, types] of JSON.parse(rows) as [string, string][])
      yield { title, labels: split(types, ',').flatMap((number) => this.type(number).labels) }
  }

  private type(number: string) {
    let type = this.types.get(number)
    if (!type) {
      const [name, labels] = getRow<[string, string]>(this.selectType, Number(number))
      this.types.set(number, (type = { name, labels: split(labels, '\n') }))
    }
    return type
  }
}
