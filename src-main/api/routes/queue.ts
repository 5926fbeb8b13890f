import { coverageTarget } from '@main/queue/coverage'
import { nextSentences, readCoverage } from '@main/queue/queue'
import { queueApi } from '@shared/api/queue'
import { route } from '../route'

export const queueRoutes = [
  route(queueApi.next, (request, { project }) => nextSentences(project, request)),
  route(queueApi.coverage, (_, { project }) => readCoverage(project)),
  route(queueApi.setTarget, ({ target }, { project }) => project.settings.set(coverageTarget, target)),
]
