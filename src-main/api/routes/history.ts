import { historyState, redo, undo } from '@main/project/history'
import { historyApi, historyMoved } from '@shared/api/history'
import { hierarchyChanged } from '@shared/api/project'
import type { Engine } from '../engine'
import { route } from '../route'

function moving(move: typeof undo) {
  return ({ annotator }: { annotator: string }, { project, events }: Engine) => {
    const types = project.hierarchy
    const moved = move(project.db, annotator)
    if (project.hierarchy !== types) events.emit(hierarchyChanged)
    if (moved) events.emit(historyMoved)
    return moved
  }
}

export const historyRoutes = [
  route(historyApi.state, ({ annotator }, { project }) => historyState(project.db, annotator)),
  route(historyApi.undo, moving(undo)),
  route(historyApi.redo, moving(redo)),
]
