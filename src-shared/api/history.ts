import { z } from 'zod'
import { endpoint, engineEvent } from './contract'

/** What undo and redo would do next, by the steps' labels. */
export interface HistoryState {
  undo?: string
  redo?: string
}

/** A step that was just undone or redone. */
export interface MovedStep {
  label: string
  /** The sentence to show, when the step was about one. */
  sentenceId?: number
}

/** Empty for someone who has not chosen a name; they see only the project's steps. */
const asker = z.object({ annotator: z.string() })

export const historyApi = {
  state: endpoint('history.state', asker).returns<HistoryState>(),
  undo: endpoint('history.undo', asker).returns<MovedStep | undefined>(),
  redo: endpoint('history.redo', asker).returns<MovedStep | undefined>(),
}

/** A step was undone or redone, so anything in the project may have changed. */
export const historyMoved = engineEvent('history.moved')
