import { forgetUnfinished, unfinishedWork } from '@main/project/unfinished'
import { isActive, jobsApi } from '@shared/api/jobs'
import { route } from '../route'

export const jobRoutes = [
  route(jobsApi.list, (_, { jobs }) => jobs.all),
  route(jobsApi.cancel, ({ name }, { jobs }) => jobs.cancel(name)),
  route(jobsApi.unfinished, (_, { project, jobs }) =>
    unfinishedWork(project.settings).filter(({ name }) => !jobs.all.some((job) => job.name === name && isActive(job))),
  ),
  route(jobsApi.forget, ({ name }, { project }) => forgetUnfinished(project.settings, name)),
]
