import {
  ADJUDICATED,
  type Annotation,
  type GoldMention,
  type LayerSummary,
  type PoolSentence,
  type Status,
} from '@shared/annotation'
import { compareSpans, type Span } from '@shared/sentence'
import { alignTokens } from '@shared/tokenisation'
import type { Database } from './database'
import { ownTokenisation, readSentence, readTokenisation, sentenceOf, type SentenceRow } from './pool'

/** Follows the status in the `status` column of an annotation with `wasDone`. */
const WAS_DONE_SUFFIX = ':was-done'

export interface AnnotationRow {
  layer: string
  status: string
  mentions: string
  unknown: string | null
  dismissed: string | null
  tokenisation: string | null
}

export function annotationOf(pooled: PoolSentence, row: AnnotationRow): Annotation {
  return {
    ...readTokenisation(pooled, row.tokenisation),
    status: row.status.replace(WAS_DONE_SUFFIX, '') as Status,
    ...(row.status.endsWith(WAS_DONE_SUFFIX) && { wasDone: true }),
    mentions: JSON.parse(row.mentions) as GoldMention[],
    ...(row.unknown && { unknown: JSON.parse(row.unknown) as Span[] }),
    ...(row.dismissed && { dismissed: JSON.parse(row.dismissed) as Span[] }),
  }
}

/** Replaces a layer's version of a sentence. Call it inside a `step`, so that it can be undone. */
export function saveAnnotation(db: Database, id: number, layer: string, annotation: Annotation): void {
  const optional = (spans?: Span[]) => (spans?.length ? JSON.stringify(spans) : null)
  db.run(
    'INSERT OR REPLACE INTO annotations VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
    id,
    layer,
    annotation.status + (annotation.wasDone && annotation.status !== 'done' ? WAS_DONE_SUFFIX : ''),
    JSON.stringify(annotation.mentions.toSorted(compareSpans)),
    optional(annotation.unknown),
    optional(annotation.dismissed),
    ownTokenisation(readSentence(db, id), annotation),
    Date.now(),
  )
}

export function readAnnotation(db: Database, id: number, layer: string): Annotation | null {
  const row = db.get<AnnotationRow>('SELECT * FROM annotations WHERE sentence_id = ? AND layer = ?', id, layer)
  return row ? annotationOf(readSentence(db, id), row) : null
}

export function readRuling(db: Database, id: number): Annotation | undefined {
  const ruling = readAnnotation(db, id, ADJUDICATED)
  return ruling?.status === 'done' ? ruling : undefined
}

/** Every layer's version of a sentence, on common tokens. */
export function readLayers(db: Database, id: number): Map<string, Annotation> {
  const pooled = readSentence(db, id)
  const rows = db.all<AnnotationRow>('SELECT * FROM annotations WHERE sentence_id = ? ORDER BY layer', id)
  const aligned = alignTokens(rows.map((row) => annotationOf(pooled, row)))
  return new Map(rows.map(({ layer }, index) => [layer, aligned[index]!]))
}

export function listLayers(db: Database): LayerSummary[] {
  return db.all<LayerSummary>(
    `SELECT layer AS name, sum(status = 'done') AS done, sum(status = 'in-progress') AS inProgress,
       sum(status GLOB 'skipped*') AS skipped, sum(status GLOB 'flagged*') AS flagged
     FROM annotations GROUP BY layer ORDER BY layer`,
  )
}

/** A layer's sentences with that status, the latest first. */
export function recentWork(db: Database, layer: string, status: Status, limit: number, offset = 0) {
  // The subquery sorts index entries only, so that rows outside the page are never read.
  const rows = db.all<SentenceRow & AnnotationRow>(
    `SELECT * FROM annotations CROSS JOIN sentences ON id = sentence_id
     WHERE annotations.rowid IN (
       SELECT rowid FROM annotations WHERE layer = ? AND status IN (?, ?)
       ORDER BY saved_at DESC, rowid DESC LIMIT ? OFFSET ?)
     ORDER BY saved_at DESC, annotations.rowid DESC`,
    layer,
    status,
    status + WAS_DONE_SUFFIX,
    limit,
    offset,
  )
  return rows.map((row) => {
    const sentence = sentenceOf(row)
    return { sentence, annotation: annotationOf(sentence, row) }
  })
}
