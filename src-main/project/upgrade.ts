import { join } from 'node:path'
import { backUp } from './backups'
import { Database } from './database'
import { BACKUPS_FOLDER, DATABASE_FILE, lockProject } from './folder'
import { type Manifest, newerProject, writeManifest } from './manifest'
import { type Migration, MIGRATIONS } from './migrations'

/** Backs a project up and brings it to the present format. After a failure or a kill it is in one format or the other. */
export async function upgrade(folder: string, manifest: Manifest, migrations: Migration[] = MIGRATIONS): Promise<void> {
  const format = migrations.length + 1
  const unlock = lockProject(folder)
  let db: Database | undefined
  try {
    db = new Database(join(folder, DATABASE_FILE))
    // The database has the last word: a kill may have come between its commit and the writing of the manifest.
    if (db.format > format) throw newerProject(folder)
    if (db.format < format) {
      await backUp(folder, db, { ...manifest, format: db.format }, join(folder, BACKUPS_FOLDER))
      migrate(db, migrations)
    }
    await writeManifest(folder, { ...manifest, format })
  } finally {
    db?.close()
    unlock()
  }
}

function migrate(db: Database, migrations: Migration[]): void {
  db.transaction(() => {
    for (const migration of migrations.slice(db.format - 1)) migration(db)
    db.format = migrations.length + 1
  })
}
