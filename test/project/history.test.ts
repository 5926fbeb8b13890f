import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Database } from '@main/project/database'
import { historyState, redo, step, undo } from '@main/project/history'
import { historySchema, undoable } from '@main/project/history-schema'

function notes() {
  const db = new Database(':memory:')
  db.exec(historySchema)
  db.exec(`CREATE TABLE notes (page INTEGER, name TEXT, body TEXT, PRIMARY KEY (page, name));`)
  db.exec(undoable('notes', ['page', 'name'], ['body']))
  const rows = () => db.all('SELECT * FROM notes ORDER BY page, name')
  const write = (annotator: string | undefined, name: string, body: string) =>
    step(db, { label: `Write ${body}`, annotator }, () => db.run('REPLACE INTO notes VALUES (1, ?, ?)', name, body))
  return { db, rows, write }
}

const STATEMENTS = [
  'INSERT OR IGNORE INTO notes VALUES (?1, ?2, ?3)',
  'INSERT OR REPLACE INTO notes VALUES (?1, ?2, ?3)',
  'INSERT INTO notes VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET body = ?3',
  'UPDATE notes SET body = ?3 WHERE page = ?1 OR name = ?2',
  'UPDATE OR IGNORE notes SET name = ?2, body = ?3 WHERE page = ?1',
  'DELETE FROM notes WHERE page = ?1 AND (name = ?2 OR body = ?3)',
]

describe('the history', () => {
  test('walks back and forth through every state, whatever SQL the steps ran', async () => {
    const body = fc.constantFrom(null, '', '7', '["a"]', 'null', '👍🏽 "é"\r\n')
    const statement = fc.tuple(fc.constantFrom(...STATEMENTS), fc.nat(1), fc.constantFrom('a', '1', "'"), body)
    await fc.assert(
      fc.property(fc.array(fc.array(statement, { maxLength: 4 }), { maxLength: 6 }), (steps) => {
        const { db, rows } = notes()
        const states = [rows()]
        for (const [index, statements] of steps.entries()) {
          step(db, { label: `${index}` }, () => statements.forEach(([sql, ...values]) => db.run(sql, ...values)))
          states.push(rows())
        }
        for (let moved; (moved = undo(db, ''));) expect(rows()).toEqual(states[Number(moved.label)])
        expect(rows()).toEqual([])
        for (let moved; (moved = redo(db, ''));) expect(rows()).toEqual(states[Number(moved.label) + 1])
        expect(rows()).toEqual(states.at(-1))
        db.close()
      }),
    )
  })

  test('keeps nothing of a step that fails, and does not record writes outside a step', () => {
    const { db, rows, write } = notes()
    const failing = () => {
      write(undefined, 'a', 'half')
      throw new Error('stop')
    }
    expect(() => step(db, { label: 'Fail' }, failing)).toThrow('stop')
    expect(rows()).toEqual([])
    db.run(`INSERT INTO notes VALUES (1, 'b', 'built')`)
    expect(historyState(db, '')).toEqual({})
  })

  test('runs a step with an id once, even after it was undone', () => {
    const { db, rows } = notes()
    const send = () => step(db, { label: 'Add', id: 'x' }, () => db.run(`INSERT INTO notes VALUES (1, 'a', 'b')`))
    send()
    send()
    expect(rows()).toHaveLength(1)
    undo(db, '')
    send()
    expect(rows()).toEqual([])
  })

  test('gives each annotator their own steps', () => {
    const { db, rows, write } = notes()
    write('one', 'a', 'first')
    write('two', 'b', 'second')
    expect(undo(db, 'one')?.label).toBe('Write first')
    expect(undo(db, 'one')).toBeUndefined()
    write('two', 'c', 'third')
    expect(redo(db, 'one')?.label).toBe('Write first')
    expect(rows()).toHaveLength(3)
  })

  test('refuses to undo or redo past a step that builds on it', () => {
    const { db, write } = notes()
    write(undefined, 'types', 'rename')
    write('two', 'b', 'label')
    expect(() => undo(db, 'one')).toThrow('until two undoes the later “Write label”')
    write('one', 'b', 'relabel')
    expect(() => undo(db, 'two')).toThrow('until one undoes')
    undo(db, 'one')
    undo(db, 'two')
    expect(() => redo(db, 'one')).toThrow('until two redoes')
  })

  test('forgets what can no longer be redone', () => {
    const { db, write } = notes()
    write('one', 'a', 'first')
    undo(db, 'one')
    write('two', 'a', 'same row')
    expect(historyState(db, 'one')).toEqual({})
    write(undefined, 'types', 'rename')
    undo(db, 'one')
    write('two', 'b', 'other row')
    expect(historyState(db, 'one')).toEqual({})
  })
})
