export const historySchema = `
CREATE TABLE history_steps (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  label TEXT NOT NULL,
  annotator TEXT,
  sentence_id INTEGER,
  undone INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX history_undone ON history_steps (id) WHERE undone;
-- For each row that a step touched, the version that is not in its table now; NULL for "no such row".
CREATE TABLE history_rows (
  step INTEGER NOT NULL,
  table_name TEXT NOT NULL,
  row_key TEXT NOT NULL,
  other TEXT,
  PRIMARY KEY (step, table_name, row_key)
);
CREATE INDEX history_by_row ON history_rows (table_name, row_key, step);
CREATE TABLE history_tables (name TEXT PRIMARY KEY, keys TEXT NOT NULL, columns TEXT NOT NULL);
-- Holds a row only inside the transaction of a step, so other connections never record into it.
CREATE TABLE history_recording (step INTEGER NOT NULL);
-- Outlives the steps, so that a late retry cannot bring back an edit that was undone.
CREATE TABLE applied_edits (id TEXT PRIMARY KEY) WITHOUT ROWID;
`

/**
 * SQL that makes a table part of the history: triggers keep the earlier version of every row that a step changes.
 * Name every column. Undo deletes and inserts rows again, so nothing may cascade from the table.
 */
export function undoable(table: string, keys: string[], others: string[]): string {
  const columns = [...keys, ...others]
  const list = (row: string, names: string[]) => names.map((name) => `${row}."${name}"`).join(', ')
  const whole = (row: string) => `json_array(${list(row, columns)})`
  // Not INSERT OR IGNORE: the conflict clause of the statement that fires a trigger overrides the trigger's own.
  const record = (row: string, other: string) => `
    INSERT INTO history_rows
    SELECT recording.step, '${table}', json_array(${list(row, keys)}), ${other}
    FROM history_recording AS recording
    WHERE NOT EXISTS (
      SELECT 1 FROM history_rows
      WHERE step = recording.step AND table_name = '${table}' AND row_key = json_array(${list(row, keys)}));`
  const trigger = (event: string, body: string) => `
    CREATE TRIGGER history_${table}_${event.toLowerCase()} AFTER ${event} ON ${table}
    WHEN EXISTS (SELECT 1 FROM history_recording) BEGIN ${body} END;`
  return [
    `INSERT INTO history_tables VALUES ('${table}', '${JSON.stringify(keys)}', '${JSON.stringify(columns)}');`,
    trigger('INSERT', record('new', 'NULL')),
    trigger('UPDATE', record('old', whole('old')) + record('new', 'NULL')),
    trigger('DELETE', record('old', whole('old'))),
  ].join('\n')
}
