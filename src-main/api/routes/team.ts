import { findCases, readCase, removeLayer, rule, teamOverview, withdrawRuling } from '@main/project/team'
import { historyMoved } from '@shared/api/history'
import { teamApi } from '@shared/api/team'
import { route } from '../route'

export const teamRoutes = [
  route(teamApi.overview, (_, { project }) => teamOverview(project.db)),
  route(teamApi.cases, (filter, { project }) => findCases(project.db, filter)),
  route(teamApi.read, ({ id }, { project }) => readCase(project.db, id)),
  route(teamApi.rule, (ruling, { project, events }) => {
    rule(project, ruling)
    events.emit(historyMoved)
  }),
  route(teamApi.withdraw, (ruling, { project, events }) => {
    withdrawRuling(project.db, ruling)
    events.emit(historyMoved)
  }),
  route(teamApi.removeLayer, ({ name, withdrawRulings }, { project, events }) => {
    removeLayer(project.db, name, withdrawRulings)
    events.emit(historyMoved)
  }),
]
