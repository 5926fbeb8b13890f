// A move to another disk is a copy followed by a deletion, and the copy lacks what was committed in between. The engine
// still has the deleted database open, so it saves a recovery backup, from which the copy is later brought up to date.
import { readdir } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { isPartial, removeScratch } from '@main/files/atomic'
import { explain } from '@main/files/explain'
import type { Displacement, RecoveryNotice } from '@shared/api/project'
import { backUpDatabase } from './backups'
import { Database } from './database'
import { BACKUPS_FOLDER, DATABASE_FILE } from './folder'
import { isProject, isProjectWithId } from './manifest'
import type { Project } from './project'
import { userFile } from './recent'
import { latestSession } from './session'

export type Recovery = Pick<Displacement, 'recoveryBackup' | 'recoveryFailure'>

const getRecoveryDirectory = () => userFile('recovery')

/** What happened to the open project's files, or undefined if they are where they were opened. */
export function describeDisplacement({ db, info }: Project): string | undefined {
  const displaced = db.findDisplacedFile()
  if (!displaced) return undefined
  const name = basename(displaced.path)
  const cause = displaced.isReplaced
    ? `${name} was replaced by another copy`
    : isProject(info.folder)
      ? `${name} was moved or deleted`
      : 'this project was moved, renamed or deleted'
  return `${info.folder}: ${cause} while Handbox had it open.`
}

export async function saveRecoveryBackup({ db, manifest }: Project): Promise<Recovery> {
  // If only the log was deleted, this puts its commits into the project.db that is still in place.
  db.checkpoint()
  try {
    return { recoveryBackup: await backUpDatabase(db, manifest, getRecoveryDirectory()) }
  } catch (error) {
    return { recoveryFailure: explain(error) }
  }
}

/**
 * Brings a project up to date from its recovery backups, and reports those that hold another line of work. Call it under
 * the project's lock, before `startSession`.
 */
export async function applyRecoveryBackups(project: Project): Promise<RecoveryNotice[]> {
  const { db, manifest, settings } = project
  const notices: RecoveryNotice[] = []
  for (const backup of await findRecoveryBackups(manifest.id)) {
    const file = join(backup, DATABASE_FILE)
    const { isIdentical, isSameSession } = compareDatabases(db, file)
    if (!isSameSession || !settings.get(latestSession)) {
      if (!isIdentical) notices.push({ kind: 'unmerged', backup })
      continue
    }
    // No engine has opened this copy since it was made, so it is an earlier state of the recovery backup.
    if (!isIdentical) {
      const previousState = await backUpDatabase(db, manifest, project.path(BACKUPS_FOLDER))
      await db.replaceWith(file)
      notices.push({ kind: 'merged', backup: previousState })
    }
    await removeScratch(backup)
  }
  return notices
}

async function findRecoveryBackups(projectId: string): Promise<string[]> {
  const backups: string[] = []
  for (const name of await readdir(getRecoveryDirectory()).catch(() => [])) {
    const backup = join(getRecoveryDirectory(), name)
    if (isPartial(name) || !(await isProjectWithId(backup, projectId))) continue
    if (Database.isSound(join(backup, DATABASE_FILE))) backups.push(backup)
  }
  return backups
}

function compareDatabases(db: Database, file: string): { isIdentical: boolean; isSameSession: boolean } {
  db.exec(`ATTACH '${pathToFileURL(file).href.replaceAll("'", "''")}?immutable=1' AS other`)
  try {
    const hasSameRows = (query: (schema: string) => string) =>
      [`${query('main')} EXCEPT ${query('other')}`, `${query('other')} EXCEPT ${query('main')}`].every(
        (difference) => !db.get(difference),
      )
    if (!hasSameRows((schema) => `SELECT name, sql FROM ${schema}.sqlite_schema`))
      return { isIdentical: false, isSameSession: false }
    const tables = db.all<{ name: string }>(
      `SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT IN ('sqlite_schema', 'settings')`,
    )
    const hasSameSettings = (operator: '=' | '!=') =>
      hasSameRows((schema) => `SELECT * FROM ${schema}.settings WHERE name ${operator} '${latestSession.name}'`)
    const hasSameTable = ({ name }: { name: string }) =>
      hasSameRows((schema) => `SELECT * FROM ${schema}."${name.replaceAll('"', '""')}"`)
    return { isIdentical: hasSameSettings('!=') && tables.every(hasSameTable), isSameSession: hasSameSettings('=') }
  } finally {
    db.exec('DETACH other')
  }
}
