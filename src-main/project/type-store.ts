import { randomUUID } from 'node:crypto'
import { jsonRows } from '@main/files/sqlite'
import { Hierarchy, type TypeEntry } from '@shared/hierarchy'
import type { Database } from './database'
import { undoable } from './history-schema'

export const typesSchema = `
CREATE TABLE types (label TEXT PRIMARY KEY, position INTEGER NOT NULL, parents TEXT NOT NULL, definition TEXT NOT NULL);
-- One row, new with every change, so that a cached hierarchy can be checked at once.
CREATE TABLE types_revision (id INTEGER PRIMARY KEY, revision TEXT NOT NULL);
-- Types as type maps, builds and models may still know them: the parents that they had, and what they are now.
CREATE TABLE former_types (label TEXT PRIMARY KEY, parents TEXT NOT NULL, successors TEXT NOT NULL);
-- Outside the history on purpose: a model trained after a rename still has the new name once that is undone.
CREATE TABLE renamed_types (label TEXT PRIMARY KEY, previous TEXT NOT NULL);

${undoable('types', ['label'], ['position', 'parents', 'definition'])}
${undoable('types_revision', ['id'], ['revision'])}
${undoable('former_types', ['label'], ['parents', 'successors'])}
`

interface TypeRow {
  label: string
  position: number
  parents: string
  definition: string
}

export function typesRevision(db: Database): string {
  return db.get<{ revision: string }>('SELECT revision FROM types_revision')?.revision ?? ''
}

export function readHierarchy(db: Database): Hierarchy {
  // One JSON text comes out of the database several times faster than ten thousand rows.
  const { entries } = db.get<{ entries: string }>(
    `SELECT json_group_array(
       json_object('label', label, 'parents', json(parents), 'definition', definition) ORDER BY position
     ) AS entries FROM types`,
  )!
  return new Hierarchy(JSON.parse(entries) as TypeEntry[])
}

/** Writes only the rows that differ, so that the history holds only those. */
export function storeHierarchy(db: Database, hierarchy: Hierarchy): void {
  db.transaction(() => {
    const stored = new Map(db.all<TypeRow>('SELECT * FROM types').map((row) => [row.label, row]))
    const changed: unknown[] = []
    let position = 0
    for (const entry of hierarchy.entries) {
      const old = stored.get(entry.label)
      const parents = JSON.stringify(entry.parents)
      position = Math.max(position + 1, old?.position ?? 0)
      if (old?.position !== position || old.parents !== parents || old.definition !== entry.definition)
        changed.push([entry.label, position, parents, entry.definition])
    }
    const gone = [...stored.keys()].filter((label) => !hierarchy.get(label))
    if (changed.length + gone.length === 0) return
    db.run('DELETE FROM types WHERE label IN (SELECT value FROM json_each(?))', JSON.stringify(gone))
    db.run(
      'INSERT OR REPLACE INTO types SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3 FROM json_each(?)',
      jsonRows(changed),
    )
    db.run('INSERT OR REPLACE INTO types_revision VALUES (1, ?)', randomUUID())
  })
}
