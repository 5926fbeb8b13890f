import { join } from 'node:path'
import { expect, test } from 'vitest'
import { buildSilver } from '@main/hands/build'
import { SILVER_FOLDER } from '@main/project/silver'
import { annotateApi } from '@shared/api/annotate'
import { testEngine } from '../support/project'
import { jsonLines, scratch } from '../support/scratch'

test('a link is looked up in the knowledge base of the build', async () => {
  const { project, call } = await testEngine()
  expect(await call(annotateApi.lookUp, { title: 'Oslo' })).toBeNull()
  const folder = scratch({
    'corpus.jsonl': jsonLines([
      { title: 'Fjord', text: 'Oslo lies on one.', links: [{ start: 0, end: 4, target: 'Oslo' }] },
    ]),
    'kb.csv': 'title,types,redirects\nOslo,/location/city,Kristiania\n',
  })
  const sources = { corpus: [join(folder, 'corpus.jsonl')], kb: [join(folder, 'kb.csv')] }
  await buildSilver({ ...sources, out: project.path(SILVER_FOLDER), keepWork: true })
  expect(await call(annotateApi.lookUp, { title: 'kristiania' })).toEqual({
    title: 'Oslo',
    labels: ['/location', '/location/city'],
  })
  expect(await call(annotateApi.lookUp, { title: 'Bergen' })).toBeNull()
})
