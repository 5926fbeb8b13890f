import type { DatabaseSync, StatementSync } from 'node:sqlite'
import { jsonRows } from '@main/files/sqlite'
import { foldTypeName } from '@shared/spellings'
import type { Fact } from './facts'
import { closeAfterWriting, getRow, openForWriting } from './index-file'

/** Set last, so that an index whose writing was interrupted is never taken for a whole one. */
export const INDEX_VERSION = 1

const SCHEMA = `
  CREATE TABLE entities (title TEXT, id TEXT, types TEXT NOT NULL, aliases TEXT NOT NULL);
  CREATE TABLE redirects (source TEXT PRIMARY KEY, target TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE redirects_to_ids (source TEXT NOT NULL, id TEXT NOT NULL);
  CREATE TABLE subclasses (child TEXT NOT NULL, parent TEXT NOT NULL);
  CREATE TABLE types (number INTEGER PRIMARY KEY, name TEXT NOT NULL, labels TEXT NOT NULL);
`
const BATCH_ROWS = 2000
/** Each pass halves a chain of redirects at least; what is left after these is a loop. */
const REDIRECT_PASSES = 6

type Row = (string | number | null)[]

/** Inserts rows by the thousand, as one JSON value: a call into SQLite costs far more than a row does. */
export class BatchedInsert {
  private rows: Row[] = []
  private readonly statement: StatementSync

  constructor(database: DatabaseSync, insertInto: string, columns: number) {
    const values = Array.from({ length: columns }, (_, column) => `value ->> ${column}`)
    this.statement = database.prepare(`${insertInto} SELECT ${values.join(', ')} FROM json_each(?)`)
  }

  add(row: Row): void {
    if (this.rows.push(row) >= BATCH_ROWS) this.flush()
  }

  flush(): void {
    this.statement.run(jsonRows(this.rows))
    this.rows = []
  }
}

/** Makes every redirect lead straight to a page, and marks the index as whole. */
export function finishWriting(database: DatabaseSync): void {
  // A title with an entry of its own stands for itself: a drummer's name may redirect to his band.
  database.exec(`
    CREATE INDEX IF NOT EXISTS redirects_by_target ON redirects (target);
    DELETE FROM redirects WHERE source = target OR EXISTS (SELECT 1 FROM entities WHERE title = source)`)
  const shorten = database.prepare(`
    UPDATE redirects SET target = next.target FROM redirects AS next
    WHERE next.source = redirects.target AND next.target != next.source`)
  let passes = 0
  while (shorten.run().changes > 0 && ++passes < REDIRECT_PASSES);
  if (passes > 0) database.exec('DELETE FROM redirects WHERE target IN (SELECT source FROM redirects)')
  database.exec(`PRAGMA user_version = ${INDEX_VERSION}; COMMIT`)
}

export interface UsedType {
  name: string
  /** How many entries have it. */
  count: number
  labels: string[]
}

/** Writes facts to disk as they come. Only the names of the types are held in memory. */
export class IndexWriter {
  private readonly database: DatabaseSync
  private readonly inserts: Record<Fact['kind'], BatchedInsert>
  private readonly types = new Map<string, { number: number; count: number }>()
  private hasIds = false

  constructor(path: string) {
    this.database = openForWriting(path)
    this.database.exec(SCHEMA)
    this.inserts = {
      entity: new BatchedInsert(this.database, 'INSERT INTO entities', 4),
      redirect: new BatchedInsert(this.database, 'INSERT OR IGNORE INTO redirects', 2),
      'redirect-to-id': new BatchedInsert(this.database, 'INSERT INTO redirects_to_ids', 2),
      subclass: new BatchedInsert(this.database, 'INSERT INTO subclasses', 2),
    }
  }

  readonly add = (fact: Fact): void => {
    if (fact.kind === 'redirect') return this.inserts.redirect.add([fact.from, fact.to])
    if (fact.kind === 'subclass') return this.inserts.subclass.add([foldTypeName(fact.child), fact.parent])
    if (fact.kind === 'redirect-to-id') return this.inserts[fact.kind].add([fact.from, fact.id])
    this.hasIds ||= Boolean(fact.id)
    const types = Array.from(new Set(fact.types), this.typeNumber).join(',')
    this.inserts.entity.add([fact.title ?? null, fact.id ?? null, types, fact.aliases.join('\n').normalize()])
  }

  /** Labels can be found only now, when every subclass is known. */
  finish(labelsOf: (type: string, parentsOf: (type: string) => string[]) => string[]) {
    const { database } = this
    for (const insert of Object.values(this.inserts)) insert.flush()
    if (this.hasIds) this.titleById()
    database.exec(`
      CREATE INDEX entities_by_title ON entities (title);
      CREATE INDEX subclasses_by_child ON subclasses (child, parent)`)

    const parents = database.prepare('SELECT json_group_array(DISTINCT parent) FROM subclasses WHERE child = ?')
    const known = new Map<string, string[]>()
    const parentsOf = (type: string): string[] => {
      if (!known.has(type)) known.set(type, JSON.parse(getRow<[string]>(parents, foldTypeName(type))[0]))
      return known.get(type)!
    }
    const insertType = new BatchedInsert(database, 'INSERT INTO types', 3)
    const types = Array.from(this.types, ([name, { number, count }]): UsedType => {
      const labels = labelsOf(name, parentsOf)
      insertType.add([number, name, labels.join('\n')])
      return { name, count, labels }
    })
    insertType.flush()
    finishWriting(database)
    const counts = 'SELECT (SELECT count(DISTINCT title) FROM entities), (SELECT count(*) FROM redirects)'
    const [entries, redirects] = getRow<[number, number]>(database.prepare(counts))
    return { entries, redirects, types }
  }

  close(): void {
    closeAfterWriting(this.database)
  }

  private readonly typeNumber = (name: string): number => {
    let type = this.types.get(name)
    // Copied, because a slice would keep its whole line in memory.
    if (!type) this.types.set(structuredClone(name), (type = { number: this.types.size, count: 0 }))
    type.count++
    return type.number
  }

  private titleById(): void {
    this.database.exec(`
      CREATE INDEX titled_by_id ON entities (id, title) WHERE id IS NOT NULL AND title IS NOT NULL;
      INSERT INTO entities
        SELECT titled.title, NULL, untitled.types, untitled.aliases
        FROM entities AS untitled CROSS JOIN entities AS titled
        WHERE untitled.title IS NULL AND titled.id = untitled.id AND titled.title IS NOT NULL;
      INSERT OR IGNORE INTO redirects
        SELECT source, title FROM redirects_to_ids AS keys CROSS JOIN entities
        WHERE entities.id = keys.id AND title IS NOT NULL;
      DROP INDEX titled_by_id;
      DROP TABLE redirects_to_ids;
      DELETE FROM entities WHERE title IS NULL`)
  }
}
