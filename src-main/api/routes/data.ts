import { pooledSentences, readBuildReport } from '@main/project/silver'
import { saveSources, sources } from '@main/project/sources'
import { reviewState } from '@main/review/silver-review'
import { dataApi } from '@shared/api/data'
import { UserError } from '@shared/errors'
import { route } from '../route'
import { startBuild } from '../start-build'
import { suggestForNewSentences } from '../suggest'

export const dataRoutes = [
  route(dataApi.status, async (_, { project }) => ({
    report: await readBuildReport(project),
    sources: project.settings.get(sources),
    // A build that was stopped just after its files were written has not yet reset the count.
    pooled: reviewState(project) === 'ready' ? project.settings.get(pooledSentences) : null,
  })),
  route(dataApi.saveSources, (chosen, { project }) => saveSources(project, chosen)),
  route(dataApi.build, (_, engine) => {
    const { corpus, kb } = engine.project.settings.get(sources)
    if (!corpus.length || !kb.length) throw new UserError('Choose a corpus and a knowledge base on the Data screen.')
    return startBuild(engine, suggestForNewSentences)
  }),
  route(dataApi.fillPool, (_, engine) => startBuild(engine, suggestForNewSentences, true)),
]
