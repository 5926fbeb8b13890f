import Dexie, { type Table } from 'dexie'
import type { QueueOrder } from '@shared/api/queue'
import type { Edit } from '@shared/edit'
import type { Selection } from '@shared/selection'

export interface OutboxEntry {
  /** The project's key. */
  project: string
  /** Where the project then was. */
  folder: string
  edit: Edit
  /** Why the engine would not apply it. It then waits for the annotator's decision. */
  clash?: string
}

export interface Preferences {
  annotator: string
  blind: boolean
  order: QueueOrder
  showContext: boolean
  showGuidelines: boolean
}

/** Where an annotator was: the sentences they went through, which of them is open, and the selection in it. */
export interface Place {
  trail: number[]
  at: number
  selection?: Selection
}

/** What the browser keeps. The project folder is the source of truth; this holds only what has yet to reach it. */
export const local = new Dexie('handbox', { chromeTransactionDurability: 'strict' }) as Dexie & {
  outbox: Table<OutboxEntry, number>
  preferences: Table<Preferences, string>
  places: Table<Place, [project: string, annotator: string]>
}

local.version(1).stores({ outbox: '++, project, &edit.id', preferences: '', places: '' })
