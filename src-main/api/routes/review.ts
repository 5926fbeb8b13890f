import { chosenRun, listRuns } from '@main/project/runs'
import { pendingDecisions, readDecisions, saveDecision, withdrawDecision } from '@main/review/decision-store'
import { reviewState, SilverReview } from '@main/review/silver-review'
import { isActive } from '@shared/api/jobs'
import { reviewApi } from '@shared/api/review'
import type { Engine } from '../engine'
import { route } from '../route'

/** The model is asked about several lists' worth of names at a time. */
const SUGGESTED = 300

export const reviewRoutes = [
  route(reviewApi.status, async (_, { project }) => ({
    state: reviewState(project),
    pending: await pendingDecisions(project),
  })),
  route(reviewApi.queue, ({ query }, { project }) => new SilverReview(project).queue(query)),
  route(reviewApi.examples, ({ id, offset }, { project }) => new SilverReview(project).examples(id, offset)),
  route(reviewApi.articles, ({ query }, { project }) => new SilverReview(project).articles(query)),
  route(reviewApi.article, ({ id }, { project }) => new SilverReview(project).article(id)),
  route(reviewApi.entities, ({ query }, { project }) => new SilverReview(project).entities(query)),
  route(reviewApi.missing, async ({ query }, { project }) => ({
    entries: await new SilverReview(project).missing(query),
    hasModel: listRuns(project).length > 0,
  })),
  route(reviewApi.suggestTypes, (_, engine) => startSuggesting(engine)),
  route(reviewApi.sample, (_, { project }) => new SilverReview(project).sample()),
  route(reviewApi.judge, ({ id, verdict }, { project }) => new SilverReview(project).judge(id, verdict)),
  route(reviewApi.decisions, (_, { project }) => readDecisions(project.db)),
  route(reviewApi.decide, (decision, { project }) => saveDecision(project.db, decision)),
  route(reviewApi.withdraw, (decision, { project }) => withdrawDecision(project.db, decision)),
]

function startSuggesting({ project, jobs }: Engine): void {
  const run = chosenRun(project)
  const isBusy = jobs.all.some((job) => isActive(job) && job.name !== 'predict')
  if (!run || isBusy || !new SilverReview(project).lacksSuggestions(run.id)) return
  void jobs.start(
    'suggest-types',
    { folder: project.info.folder, count: SUGGESTED },
    { title: 'Suggesting types', inBackground: true },
  )
}
