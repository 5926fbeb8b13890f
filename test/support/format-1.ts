import { join } from 'node:path'
import { packagePath } from '@main/files/package-path'
import { Recogniser } from '@main/inference/recogniser'
import { annotateApi } from '@shared/api/annotate'
import { dataApi } from '@shared/api/data'
import { historyApi } from '@shared/api/history'
import { projectApi } from '@shared/api/project'
import { reviewApi } from '@shared/api/review'
import { trainApi } from '@shared/api/train'
import type { Served } from './serve'
import { toySentences } from './toy-data'

/** Holds `project/`, with its model in `models/1/`, and in `contents.json` what they gave when they were written. */
export const FORMAT_1 = packagePath('test', 'fixtures', 'format-1')

/** What a user can see of the project. */
export async function projectContents(call: Served['call']) {
  const overview = await call(annotateApi.overview)
  const ids = Array.from({ length: overview.sentences }, (_, index) => index + 1)
  const { runs } = await call(trainApi.status)
  return {
    overview,
    types: await call(projectApi.hierarchy),
    tasks: await call(annotateApi.read, { annotator: 'one', ids }),
    found: (await call(annotateApi.concordance, { annotator: 'two', query: 'Oslo', matchCase: true })).found,
    history: await call(historyApi.state, { annotator: 'one' }),
    data: await call(dataApi.status),
    review: await call(reviewApi.status),
    article: await call(reviewApi.article, { id: 0 }),
    decisions: await call(reviewApi.decisions),
    runs: runs.map(({ id, summary }) => ({ id, sentences: summary.sentences })),
  }
}

/** What the project's model finds. Scores are left out: their last digits depend on the processor. */
export async function modelAnswers(project: string) {
  const recogniser = await Recogniser.load(join(project, 'models', '1'))
  const predicted = await recogniser.predict(toySentences(5).map(({ tokens }) => ({ tokens, mentions: [] })))
  await recogniser.release()
  return predicted.map(({ mentions }) => mentions.map(({ start, end, labels }) => ({ start, end, labels })))
}
