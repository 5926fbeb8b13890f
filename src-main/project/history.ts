import { UserError } from '@shared/errors'
import type { HistoryState, MovedStep } from '@shared/api/history'
import type { Database } from './database'

export interface StepOptions {
  /** What the step did, to follow the word "Undo". */
  label: string
  /** Whose step it is. Without a name it is the project's: anyone may undo it, once no later step stands. */
  annotator?: string
  /** The sentence to show after undoing or redoing it. */
  sentenceId?: number
  /** Makes a retry harmless: a step whose id has been seen does nothing. */
  id?: string
}

interface StepRow {
  id: number
  label: string
  annotator: string | null
  sentence_id: number | null
}

/** Runs `work` as one transaction and one step of the history, which holds every change to an `undoable` table. */
export function step<T>(db: Database, options: StepOptions & { id?: undefined }, work: () => T): T
export function step<T>(db: Database, options: StepOptions, work: () => T): T | undefined
export function step<T>(db: Database, { label, annotator, sentenceId, id }: StepOptions, work: () => T): T | undefined {
  return db.transaction(() => {
    if (id !== undefined && db.run('INSERT OR IGNORE INTO applied_edits VALUES (?)', id).changes === 0) return undefined
    if (db.get('SELECT 1 FROM history_recording')) return work()
    const insert = 'INSERT INTO history_steps (label, annotator, sentence_id) VALUES (?, ?, ?)'
    const stepId = db.run(insert, label, annotator ?? null, sentenceId ?? null).lastInsertRowid
    const result = recording(db, stepId, work)
    if (db.get('SELECT 1 FROM history_rows WHERE step = ? LIMIT 1', stepId)) forgetUndone(db, stepId, annotator)
    else db.run('DELETE FROM history_steps WHERE id = ?', stepId)
    return result
  })
}

/**
 * Runs one transaction of a step that takes several, and returns the id to pass with the next. Steps must be undone in
 * the order of their changes, so once another has come in between, this part becomes a step of its own.
 */
export function stepPart(
  db: Database,
  label: string,
  earlier: number | undefined,
  work: () => void,
): number | undefined {
  const latest = () => db.get<{ id: number }>('SELECT id FROM history_steps ORDER BY id DESC LIMIT 1')?.id
  return db.transaction(() => {
    const before = latest()
    if (earlier !== undefined && earlier === before && stands(db, earlier)) {
      recording(db, earlier, work)
      return earlier
    }
    step(db, { label }, work)
    return latest() === before ? earlier : latest()
  })
}

/** Whether a step is in the history and not undone. */
export function stands(db: Database, stepId: number): boolean {
  return db.get('SELECT 1 FROM history_steps WHERE id = ? AND NOT undone', stepId) !== undefined
}

function recording<T>(db: Database, stepId: number, work: () => T): T {
  db.run('INSERT INTO history_recording VALUES (?)', stepId)
  const result = work()
  db.run('DELETE FROM history_recording')
  return result
}

/** SQL for whether a step changed a row that step `?1` changed too. Those rows are looked up once, for all steps. */
const SHARES_ROWS = `id IN (
  SELECT b.step FROM history_rows a CROSS JOIN history_rows b USING (table_name, row_key) WHERE a.step = ?1)`

/** A new step ends the chance to redo whatever it could clash with, and whatever was built on that. */
function forgetUndone(db: Database, stepId: number, annotator: string | undefined): void {
  const undone = db.all<StepRow & { shares: number }>(
    `SELECT *, ${SHARES_ROWS} AS shares FROM history_steps WHERE undone ORDER BY id`,
    stepId,
  )
  let all = annotator === undefined
  const lost = new Set<string | null | undefined>([annotator])
  for (const old of undone) {
    all ||= old.annotator === null
    if (!all && !old.shares && !lost.has(old.annotator)) continue
    lost.add(old.annotator)
    db.run('DELETE FROM history_rows WHERE step = ?', old.id)
    db.run('DELETE FROM history_steps WHERE id = ?', old.id)
  }
}

const OPEN_TO = '(annotator IS NULL OR annotator = ?)'

function lastDone(db: Database, annotator: string): StepRow | undefined {
  return db.get(`SELECT * FROM history_steps WHERE NOT undone AND ${OPEN_TO} ORDER BY id DESC LIMIT 1`, annotator)
}

function firstUndone(db: Database, annotator: string): StepRow | undefined {
  return db.get(`SELECT * FROM history_steps WHERE undone AND ${OPEN_TO} ORDER BY id LIMIT 1`, annotator)
}

export function historyState(db: Database, annotator: string): HistoryState {
  return { undo: lastDone(db, annotator)?.label, redo: firstUndone(db, annotator)?.label }
}

/** Takes back the latest step that is the annotator's or the project's. Nobody can undo a colleague's work. */
export function undo(db: Database, annotator: string): MovedStep | undefined {
  return db.transaction(() => {
    const last = lastDone(db, annotator)
    if (!last) return undefined
    const later = db.get<StepRow>(
      `SELECT * FROM history_steps WHERE id > ?1 AND NOT undone AND (?2 IS NULL OR ${SHARES_ROWS}) LIMIT 1`,
      last.id,
      last.annotator,
    )
    if (later) {
      throw new UserError(
        `“${last.label}” cannot be undone until ${later.annotator} undoes the later “${later.label}”.`,
      )
    }
    return flip(db, last)
  })
}

export function redo(db: Database, annotator: string): MovedStep | undefined {
  return db.transaction(() => {
    const next = firstUndone(db, annotator)
    if (!next) return undefined
    const earlier = db.get<StepRow>(
      `SELECT * FROM history_steps WHERE id < ?1 AND undone AND (?2 IS NULL OR ${SHARES_ROWS}) LIMIT 1`,
      next.id,
      next.annotator,
    )
    if (earlier) {
      throw new UserError(`“${next.label}” cannot be redone until ${earlier.annotator} redoes “${earlier.label}”.`)
    }
    return flip(db, next)
  })
}

/** Exchanges each row that a step touched with its other version, which both undoes and redoes. */
function flip(db: Database, { id, label, sentence_id }: StepRow): MovedStep {
  const tables = db.all<{ name: string; keys: string; columns: string }>('SELECT * FROM history_tables')
  // The triggers collect the outgoing versions under the negative id.
  recording(db, -id, () => {
    db.exec('PRAGMA defer_foreign_keys = ON')
    for (const table of tables) {
      const [keys, columns] = [JSON.parse(table.keys) as string[], JSON.parse(table.columns) as string[]]
      const quoted = (names: string[]) => names.map((name) => `"${name}"`).join(', ')
      const unpack = (json: string, names: string[]) =>
        `SELECT ${names.map((_, index) => `${json} ->> ${index}`).join(', ')} FROM history_rows
         WHERE step = ? AND table_name = '${table.name}' AND ${json} IS NOT NULL`
      db.run(`DELETE FROM ${table.name} WHERE (${quoted(keys)}) IN (${unpack('row_key', keys)})`, id)
      // A build may have brought the same sentence in again since its import was undone; the step's row wins.
      db.run(`INSERT OR REPLACE INTO ${table.name} (${quoted(columns)}) ${unpack('other', columns)}`, id)
    }
  })
  db.run('DELETE FROM history_rows WHERE step = ?', id)
  db.run('UPDATE history_rows SET step = ? WHERE step = ?', id, -id)
  db.run('UPDATE history_steps SET undone = NOT undone WHERE id = ?', id)
  return { label, sentenceId: sentence_id ?? undefined }
}
