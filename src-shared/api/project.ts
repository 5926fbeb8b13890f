import { z } from 'zod'
import type { TypeEntry } from '../hierarchy'
import { endpoint, engineEvent, path } from './contract'

export interface ProjectInfo {
  /** Stands for the project's id and, after a dot, its place on disk: a copy has another key. */
  key: string
  name: string
  folder: string
}

/** How the key begins, wherever the project is moved, copied or restored. */
export const keyStem = ({ key }: ProjectInfo): string => key.slice(0, key.indexOf('.') + 1)

/** The open project's files were moved, deleted or replaced, so the engine has closed it. */
export interface Displacement {
  folder: string
  message: string
  /** A backup of the database as it was at that moment, or why none could be saved. */
  recoveryBackup?: string
  recoveryFailure?: string
}

/**
 * `merged`: the project was brought up to date from a recovery backup, and `backup` holds its state before that.
 * `unmerged`: `backup` is a recovery backup of another copy of this project.
 */
export interface RecoveryNotice {
  kind: 'merged' | 'unmerged'
  backup: string
}

/** The HTTP status of a request on a displaced project. */
export const DISPLACED_STATUS = 410

export interface Workspace {
  project: ProjectInfo | null
  /** The keys that the project had before it was moved. */
  formerKeys: string[]
  displacement?: Displacement
  recoveryNotices: RecoveryNotice[]
  recent: Omit<ProjectInfo, 'key'>[]
  /** Where a new project goes unless the user chooses. */
  defaultParent: string
}

export const projectApi = {
  workspace: endpoint('project.workspace').returns<Workspace>(),
  create: endpoint('project.create', z.object({ parent: path, name: z.string().trim().min(1).max(100) })).returns(),
  open: endpoint('project.open', z.object({ folder: path })).returns(),
  openSample: endpoint('project.openSample').returns(),
  close: endpoint('project.close').returns(),
  hierarchy: endpoint('project.hierarchy').returns<readonly TypeEntry[]>(),
}

export const projectSwitched = engineEvent('project.switched')
export const projectDisplaced = engineEvent<Displacement>('project.displaced')
export const hierarchyChanged = engineEvent('project.hierarchyChanged')
