import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import type { Engine } from '@main/api/engine'
import { saveAnnotation } from '@main/project/layers'
import { readSentence, setSplit } from '@main/project/pool'
import { readSuggestions } from '@main/project/suggestions'
import { saveDecision } from '@main/review/decision-store'
import { dataApi } from '@shared/api/data'
import { isActive } from '@shared/api/jobs'
import { projectApi } from '@shared/api/project'
import { trainApi } from '@shared/api/train'
import { testEngine } from '../support/project'
import { scratch } from '../support/scratch'
import { tinyEncoder } from '../support/tiny-encoder'

const TOWNS = ['Oslo', 'Lima', 'Riga', 'Bern', 'Doha', 'Kyiv', 'Baku', 'Suva']
const page = (towns: string[]) => towns.map((to) => `The long road finally came to [[${to}]] in the spring.`).join(' ')

async function finished({ jobs }: Engine, name: string) {
  const job = () => jobs.all.find((job) => job.name === name && !isActive(job))
  await expect.poll(() => job() ?? jobs.all.find(({ error }) => error), { timeout: 100_000 }).toBeDefined()
  expect(jobs.all.filter(({ state }) => state === 'failed')).toEqual([])
}

test('trains on reviewed silver and gold but on no dev or test sentence, and then suggests for every sentence', async () => {
  const { engine, project, call } = await testEngine()
  const files = scratch({
    'pages/A.md': page(TOWNS.slice(0, 4)),
    'pages/B.md': page(TOWNS.slice(4)),
    'kb.csv': ['title,types', ...TOWNS.map((town) => `${town},/location/city`)].join('\n'),
  })
  await call(dataApi.saveSources, { corpus: [join(files, 'pages')], kb: [join(files, 'kb.csv')], typeMap: '' })
  await call(dataApi.build)
  await expect(call(trainApi.start)).rejects.toThrow('“Building silver data” is still running')
  await expect(call(projectApi.close)).rejects.toThrow('still running')
  await finished(engine, 'build')
  expect(await call(dataApi.status)).toMatchObject({ pooled: 8, report: { sentences: { kept: 8 } } })

  const { db } = project
  for (const id of [1, 2, 3]) saveAnnotation(db, id, 'a', { ...readSuggestions(db, id).hands!, status: 'done' })
  setSplit(db, [1], 'train')
  setSplit(db, [2], 'dev')
  // Nobody has annotated the fourth yet, but its silver copy must stay out all the same.
  setSplit(db, [3, 4], 'test')
  await call(trainApi.setSettings, { encoder: await tinyEncoder() })
  expect((await call(trainApi.status)).data).toEqual({ silver: 8, gold: 1, heldOut: 3 })
  saveDecision(db, { kind: 'link', name: 'Suva', entity: 'Suva', verdict: { labels: ['/location/island'] } })
  await call(trainApi.start)
  await finished(engine, 'predict')

  const { runs, suggestions } = await call(trainApi.status)
  const { silver, gold, dev, excluded } = runs[0]!.summary.sentences
  expect({ used: silver + gold + dev, gold, excluded }).toEqual({ used: 5, gold: 1, excluded: 3 })
  expect(readSuggestions(db, 8).hands?.mentions[0]?.labels).toEqual(['/location', '/location/island'])
  expect(suggestions).toEqual({ made: 8, pending: 0 })
  expect(readSuggestions(db, 8).model?.tokens).toEqual(readSentence(db, 8).tokens)
  expect(readdirSync(project.path('models'))).toEqual(['1'])

  // Suggestions go on later from where they stop, so they do not hold a project open.
  await call(trainApi.suggest)
  await call(projectApi.close)
})
