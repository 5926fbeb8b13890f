import { basename } from 'node:path'
import { userPath } from '@main/files/user-path'
import { formatHierarchy, loadHierarchy } from '@main/formats/hierarchy'
import { checkNotLocked } from '@main/project/folder'
import type { Project } from '@main/project/project'
import { changeTypes, previewTypeChange, type TypeChange, typesInUse, typeUsage } from '@main/project/type-changes'
import { readCoverage } from '@main/queue/queue'
import { historyMoved } from '@shared/api/history'
import { type TypeImpact, type TypeRequest, typesApi } from '@shared/api/types'
import type { Engine } from '../engine'
import { route } from '../route'

async function changeOf(project: Project, request: TypeRequest): Promise<TypeChange> {
  if (request.kind !== 'load') return request
  if (request.source === 'figer')
    return { kind: 'load', loaded: await loadHierarchy('figer', typesInUse(project)), name: 'the built-in types' }
  const file = userPath(request.source)
  await checkNotLocked(project.info.folder, file)
  return { kind: 'load', loaded: await loadHierarchy(file, typesInUse(project)), name: basename(file) }
}

/** The suggested spans that wait for an annotator and have the type that changes. */
async function suggestionsTouched(project: Project, request: TypeRequest): Promise<number> {
  if (request.kind === 'add' || request.kind === 'define' || request.kind === 'load') return 0
  return (await readCoverage(project)).types.find(({ label }) => label === request.label)?.available ?? 0
}

function counted(run: typeof changeTypes) {
  return async (request: TypeRequest, { project }: Engine): Promise<TypeImpact> => {
    const suggestions = await suggestionsTouched(project, request)
    return { ...run(project, await changeOf(project, request)), suggestions }
  }
}

export const typeRoutes = [
  route(typesApi.usage, (_, { project }) => [...typeUsage(project.db)]),
  route(typesApi.preview, counted(previewTypeChange)),
  route(typesApi.change, async (request, engine) => {
    const impact = await counted(changeTypes)(request, engine)
    // As after an undo, any sentence that a window holds may have changed.
    engine.events.emit(historyMoved)
    return impact
  }),
  route(typesApi.file, (_, { project }) => formatHierarchy(project.hierarchy)),
]
