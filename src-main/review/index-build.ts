import { createHash } from 'node:crypto'
import { existsSync, readFileSync, statSync } from 'node:fs'
import { jsonRows } from '@main/files/sqlite'
import { articleRanges, readRecords } from '@main/hands/build-files'
import type { Database } from '@main/project/database'
import type { Project } from '@main/project/project'
import { setting } from '@main/project/settings'
import { readBuildReport, SILVER_FOLDER } from '@main/project/silver'
import { BUILD_FILES, type SilverSentence } from '@shared/build'
import { chunks } from '@shared/chunks'
import type { Watcher } from '@shared/progress'
import { seededRandom } from '@shared/random'
import { MissingNames, RelinkGroups } from './gather'

/** The `buildStamp` of the build that the index describes; empty while it describes none. */
export const indexedBuild = setting('review.indexed', '')

/** Small enough that an edit never waits long for the database. */
const BATCH = 2000

/** Tells one build from another, and is the same in a copy of the project. Nothing if there is no finished build. */
export function buildStamp(project: Project): string | undefined {
  const [report, ...files] = (['report', 'sentences', 'rejected', 'dropped'] as const).map((file) =>
    project.path(SILVER_FOLDER, BUILD_FILES[file]),
  )
  if (![report!, ...files].every(existsSync)) return undefined
  const sizes = files.map((file) => statSync(file).size)
  return createHash('sha256').update(readFileSync(report!)).update(sizes.join()).digest('hex').slice(0, 16)
}

function insertRows(db: Database, table: string, rows: unknown[][]): void {
  const columns = rows[0]?.map((_, column) => `value ->> ${column}`)
  for (const batch of chunks(rows, BATCH))
    db.run(`INSERT INTO ${table} SELECT ${columns} FROM json_each(?)`, jsonRows(batch))
}

/** Notes where each article, added span and missing name lies in the build's files. */
export async function indexBuild(project: Project, { onProgress, signal }: Watcher = {}): Promise<void> {
  const { db, settings } = project
  const stamp = buildStamp(project)!
  settings.set(indexedBuild, '')
  db.exec(['articles', 'spans', 'groups', 'missing'].map((table) => `DELETE FROM review_${table};`).join(''))

  const folder = project.path(SILVER_FOLDER)
  const total = (await readBuildReport(project))!.documents.read
  const [groups, missing] = [new RelinkGroups(), new MissingNames()]
  const random = seededRandom(parseInt(stamp.slice(0, 7), 16))
  const waiting = { articles: [] as unknown[][], spans: [] as unknown[][] }
  const flush = () =>
    Object.entries(waiting).forEach(([table, rows]) => insertRows(db, `review_${table}`, rows.splice(0)))
  let [articles, spans] = [0, 0]
  for await (const { title, ranges } of articleRanges(folder)) {
    signal?.throwIfAborted()
    onProgress?.({ stage: 'Preparing the review', fraction: articles / total })
    const kept = await readRecords<SilverSentence>(folder, ranges.sentences)
    const rejected = await readRecords<SilverSentence>(folder, ranges.rejected)
    waiting.articles.push([articles++, title, kept.length, rejected.length, ranges])
    for (const { record, range } of [...kept, ...rejected]) missing.add(record, range)
    for (const { record, range } of kept)
      for (const mention of record.mentions.filter(({ origin }) => origin === 'added'))
        waiting.spans.push([spans++, groups.add(record, mention), range, mention.start, random()])
    if (waiting.articles.length + waiting.spans.length >= BATCH) flush()
  }
  flush()
  insertRows(db, 'review_groups', groups.rows())
  insertRows(db, 'review_missing', missing.rows())
  settings.set(indexedBuild, stamp)
}
