import { correctGold } from '@main/inspect/correct-gold'
import { computeGoldDigest } from '@main/inspect/gold-digest'
import { listRuns, readRun } from '@main/project/runs'
import { setting } from '@main/project/settings'
import { goldIn, plannedGold } from '@main/project/splits'
import type { Comparison, Report } from '@shared/analysis/report'
import { historyMoved } from '@shared/api/history'
import { type BoxSurvey, inspectApi, type InspectStatus, liveApi } from '@shared/api/inspect'
import { UserError } from '@shared/errors'
import { recallOrStart } from '../recall-or-start'
import { route } from '../route'

const lastRobustness = setting<InspectStatus['robustness']>('inspect.robustness', undefined)

export const inspectRoutes = [
  route(liveApi.facts, (input, { project, liveModel }) => liveModel.ask(project, 'facts', input)),
  route(liveApi.read, (input, { project, liveModel }) => liveModel.ask(project, 'read', input)),
  route(liveApi.examine, (input, { project, liveModel }) => liveModel.ask(project, 'examine', input)),
  route(liveApi.typeBox, (input, { project, liveModel }) => liveModel.ask(project, 'typeBox', input)),
  route(liveApi.conditionals, (input, { project, liveModel }) => liveModel.ask(project, 'conditionals', input)),
  route(inspectApi.status, async (_, { project }) => {
    const gold = { train: 0, dev: 0, test: 0 }
    for (const { split } of await plannedGold(project)) gold[split]++
    return { runs: listRuns(project), gold, robustness: project.settings.get(lastRobustness) }
  }),
  route(inspectApi.analysis, (request, engine) => recallOrStart<Report>(engine, 'analyse', request)),
  route(inspectApi.comparison, (request, engine) => recallOrStart<Comparison>(engine, 'compare', request)),
  route(inspectApi.boxes, (request, engine) => recallOrStart<BoxSurvey>(engine, 'survey-boxes', request)),
  route(inspectApi.startRobustness, async ({ run, minutes }, { project, jobs }) => {
    const { folder: model, settings } = readRun(project, run)
    if (!(await goldIn(project, 'dev')).length)
      throw new UserError('Robustness is scored on gold dev sentences. Annotate some.')
    jobs.assertIdle('build', 'train')
    void jobs.start(
      'robustness',
      { folder: project.info.folder, model, settings, minutes },
      {
        title: 'Measuring robustness',
        whenDone: 'Robustness is measured. It is under Checks in Inspect.',
        onDone: (result) => project.settings.set(lastRobustness, { ...result, run, minutes }),
      },
    )
  }),
  route(inspectApi.goldDigest, async ({ split }, { project }) => computeGoldDigest(await goldIn(project, split))),
  route(inspectApi.correct, (correction, { project, events }) => {
    const mentions = correctGold(project, correction)
    events.emit(historyMoved)
    return mentions
  }),
]
