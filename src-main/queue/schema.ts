const watch = (table: string, column: string) =>
  ['INSERT', 'UPDATE', 'DELETE'].map((event) => {
    const id = `${event === 'DELETE' ? 'old' : 'new'}.${column}`
    return `CREATE TRIGGER queue_${table}_${event.toLowerCase()} AFTER ${event} ON ${table} BEGIN
      DELETE FROM pool_changes WHERE sentence_id = ${id};
      INSERT INTO pool_changes (sentence_id) VALUES (${id});
    END;`
  })

/** When anything about each sentence last changed, whoever changed it: an edit, an undo, an import or a job. */
export const queueSchema = [
  `CREATE TABLE pool_changes (
    revision INTEGER PRIMARY KEY AUTOINCREMENT,
    sentence_id INTEGER NOT NULL UNIQUE,
    summary TEXT
  );`,
  ...watch('sentences', 'id'),
  ...watch('suggestions', 'sentence_id'),
  ...watch('annotations', 'sentence_id'),
].join('\n')
