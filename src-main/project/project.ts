import { createHash } from 'node:crypto'
import { realpath } from 'node:fs/promises'
import { join } from 'node:path'
import { hierarchyChanged, type ProjectInfo } from '@shared/api/project'
import { UserError } from '@shared/errors'
import { Hierarchy } from '@shared/hierarchy'
import { createProjectFiles } from './create'
import { DAMAGED, Database } from './database'
import { Events } from './events'
import { checkFolder, DATABASE_FILE } from './folder'
import { type Manifest, newerProject, readManifest } from './manifest'
import { PROJECT_FORMAT } from './migrations'
import { Settings } from './settings'
import { readHierarchy, storeHierarchy, typesRevision } from './type-store'
import { upgrade } from './upgrade'

export function getProjectKey(id: string, directory: string): string {
  return [id, directory].map((part) => createHash('sha256').update(part).digest('hex').slice(0, 16)).join('.')
}

/** An open project: a folder that can be copied, with one database beside its builds and models. */
export class Project {
  readonly settings: Settings
  private cached = { revision: '', hierarchy: new Hierarchy([]) }

  private constructor(
    readonly info: ProjectInfo,
    readonly manifest: Manifest,
    readonly db: Database,
    readonly events: Events,
  ) {
    this.settings = new Settings(db)
  }

  /** Makes a project, with the 118 types, in a folder that is new or empty. */
  static async create(folder: string, events = new Events()): Promise<Project> {
    await createProjectFiles(folder)
    return Project.open(folder, events)
  }

  static async open(path: string, events = new Events()): Promise<Project> {
    const manifest = await readManifest(path)
    const { id, name, format, backedUp } = manifest
    if (backedUp) throw new UserError('this is a backup. Choose “Restore a backup” to work on it.', { file: path })
    const folder = await realpath(path)
    await checkFolder(folder)
    if (format < PROJECT_FORMAT) await upgrade(folder, manifest)
    const file = join(folder, DATABASE_FILE)
    const db = new Database(file)
    const stored = db.format
    if (stored !== PROJECT_FORMAT) {
      db.close()
      // SQLite takes an empty file for a new database.
      throw stored > PROJECT_FORMAT ? newerProject(folder) : new UserError(DAMAGED, { file })
    }
    return new Project({ key: getProjectKey(id, folder), name, folder }, { ...manifest, format: stored }, db, events)
  }

  /** A path inside the project folder. */
  path(...segments: string[]): string {
    return join(this.info.folder, ...segments)
  }

  /** The same object until the types change, also across a rollback or a change by another process. */
  get hierarchy(): Hierarchy {
    const revision = typesRevision(this.db)
    if (revision !== this.cached.revision) {
      this.cached = { revision, hierarchy: readHierarchy(this.db) }
    }
    return this.cached.hierarchy
  }

  /** Stores the types and tells the windows. Annotations are left as they are. */
  setHierarchy(hierarchy: Hierarchy): void {
    storeHierarchy(this.db, hierarchy)
    this.events.emit(hierarchyChanged)
  }

  close(): void {
    this.db.close()
  }
}
