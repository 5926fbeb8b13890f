import type { Database } from './database'

export const settingsTable = 'CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;'

/** A value kept in the project as JSON, and what it is until it is set. */
export interface Setting<Value> {
  name: string
  initial: Value
}

export function setting<Value>(name: string, initial: Value): Setting<Value> {
  return { name, initial }
}

export class Settings {
  constructor(private readonly db: Database) {}

  get<Value>({ name, initial }: Setting<Value>): Value {
    const row = this.db.get<{ value: string }>('SELECT value FROM settings WHERE name = ?', name)
    return row ? (JSON.parse(row.value) as Value) : initial
  }

  set<Value>({ name }: Setting<Value>, value: Value): void {
    this.db.run('INSERT OR REPLACE INTO settings VALUES (?, ?)', name, JSON.stringify(value))
  }
}
