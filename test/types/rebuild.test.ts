import { join } from 'node:path'
import { expect, test } from 'vitest'
import buildProject from '@main/jobs/build'
import { sources } from '@main/project/sources'
import { readSuggestions } from '@main/project/suggestions'
import { typesApi } from '@shared/api/types'
import { surfaceOf } from '@shared/sentence'
import { testEngine } from '../support/project'
import { scratch } from '../support/scratch'

test('a type map that still has the old names builds the new types', async () => {
  const { project, call } = await testEngine()
  const folder = scratch({
    'articles/Jane Austen.md':
      'Jane Austen wrote her six novels in the south of [[England]], over some twenty years. ' +
      'In later life Austen lived quietly in the village of [[Chawton]].\n',
    'kb.csv': 'title,types\nJane Austen,writer\nEngland,nation\nChawton,village\n',
    'map.tsv': 'writer\t/person/author\nnation\t/location/country\nvillage\t/location/city\n',
  })
  const path = (name: string) => join(folder, name)
  project.settings.set(sources, { corpus: [path('articles')], kb: [path('kb.csv')], typeMap: path('map.tsv') })
  await call(typesApi.change, { kind: 'rename', label: '/person', name: 'human' })
  await call(typesApi.change, { kind: 'move', label: '/location/country', parents: ['/organization'] })
  await call(typesApi.change, { kind: 'delete', label: '/location' })
  await buildProject({ folder: project.info.folder, poolOnly: false }, {})

  const suggested = project.db.all<{ id: number }>('SELECT id FROM sentences').flatMap(({ id }) => {
    const { tokens, mentions } = readSuggestions(project.db, id).hands!
    return mentions.map((mention) => `${surfaceOf(tokens, mention)}: ${mention.labels.join(' ')}`)
  })
  // The surname is found only if the build still knows that an author is a person.
  expect(suggested.sort()).toEqual([
    'Austen: /human /human/author',
    'England: /organization /organization/country',
    'Jane Austen: /human /human/author',
  ])
})
