import { lstat, realpath, rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { freePath } from '@main/files/output'
import { RECOVERY_ADVICE } from '@shared/api/backups'
import { UserError } from '@shared/errors'
import { counted } from '@shared/words'
import { copyContent, copyEntry, type FileFaults, findChecksumFault } from './backup-files'
import { findStructuralFaults } from './backup-structure'
import { checkCopyDestination, writeNewDirectory } from './backups'
import { Database } from './database'
import { DATABASE_FILE } from './folder'
import { type Manifest, readManifest, writeManifest } from './manifest'
import { MODELS_FOLDER } from './runs'
import { salvageDatabase } from './salvage'
import { latestSession } from './session'
import { Settings } from './settings'
import { SILVER_FOLDER } from './silver'

const MAX_LISTED_FAULTS = 20

/**
 * Makes a new project in `parent` and returns its path, so restoring never costs the work done since the backup. A backup
 * with faulty files is refused, unless `skipFaulty` is set. The copies are checked, so a faulty copying is found too.
 */
export async function restore(backup: string, parent: string, skipFaulty = false): Promise<string> {
  const { backedUp, files, ...manifest } = await readManifest(backup)
  if (!backedUp) throw new UserError('this is a project, not a backup. Open it instead.', { file: backup })
  await checkCopyDestination(backup, parent)
  const name = `${manifest.name} (${skipFaulty ? 'partly restored' : 'restored'})`
  return writeNewDirectory(parent, name, async (directory) => {
    const faults: FileFaults = new Map()
    // macOS and some sync clients change the Unicode normalization of file names.
    const listedPaths = files && new Set(files.map(({ path }) => path.normalize()))
    const paths = await copyContent(backup, directory, {
      isIncluded: (path) => listedPaths?.has(path.normalize()) ?? true,
    })
    const databaseFile = join(directory, DATABASE_FILE)
    if ((await lstat(join(backup, DATABASE_FILE)).catch(() => undefined))?.isFile()) {
      await copyEntry(join(backup, DATABASE_FILE), databaseFile)
      paths.push(DATABASE_FILE)
    } else faults.set(DATABASE_FILE, 'is missing')
    if (files) await compareChecksums(directory, paths, files, faults)

    const isDatabaseSound = Database.isSound(databaseFile)
    if (!isDatabaseSound) {
      faults.getOrInsert(DATABASE_FILE, 'is truncated or malformed')
      if (!skipFaulty) throw describeFaults(backup, faults)
      await salvageDatabase(databaseFile)
    }
    using db = new Database(databaseFile)
    if (!files) for (const fault of await findStructuralFaults(directory, paths, db)) faults.set(...fault)
    if (faults.size > 0 && !skipFaulty) throw describeFaults(backup, faults)
    faults.delete(DATABASE_FILE)
    for (const path of paths.filter((path) => faults.has(path))) await rm(join(directory, path))
    for (const path of faults.keys()) await disableOwner(directory, path, db)
    // A restored project is a new line of work, which no recovery backup may overwrite.
    new Settings(db).set(latestSession, null)
    await writeManifest(directory, { ...manifest, name, format: isDatabaseSound ? manifest.format : db.format })
  })
}

async function compareChecksums(
  directory: string,
  paths: string[],
  files: NonNullable<Manifest['files']>,
  faults: FileFaults,
): Promise<void> {
  // Only copied paths are opened: a path in the manifest might lead out of `directory`.
  const copiedPaths = new Map(paths.map((path) => [path.normalize(), path]))
  for (const expected of files) {
    const path = copiedPaths.get(expected.path.normalize())
    const fault = path ? await findChecksumFault(join(directory, path), expected) : 'is missing'
    if (fault) faults.set(path ?? expected.path, fault)
  }
}

function describeFaults(backup: string, faults: FileFaults): UserError {
  const lines = Array.from(faults, ([path, fault]) => `${path} ${fault}.`).slice(0, MAX_LISTED_FAULTS)
  if (faults.size > lines.length) lines.push(`The list omits ${counted(faults.size - lines.length, 'more file')}.`)
  const reason = ['this backup is damaged, so nothing was restored.', ...lines, RECOVERY_ADVICE].join('\n')
  return new UserError(reason, { file: backup })
}

/** Takes the build or model that the faulty file `path` belongs to out of use, and keeps its intact files. */
async function disableOwner(directory: string, path: string, db: Database): Promise<void> {
  const [, owner, runId] = new RegExp(`^(${SILVER_FOLDER}|${MODELS_FOLDER}/(\\d+))/`).exec(path) ?? []
  if (runId) db.run('DELETE FROM training_runs WHERE id = ?', Number(runId))
  // Through a link, the rename would move a directory of the user's.
  if (!owner || (await realpath(join(directory, owner)).catch(() => '')) !== join(await realpath(directory), owner))
    return
  await rename(join(directory, owner), freePath(directory, `incomplete ${owner.replace('/', ' ')}`))
}
