import { randomUUID } from 'node:crypto'
import { expect, test } from 'vitest'
import { readAnnotation, saveAnnotation } from '@main/project/layers'
import { addSentences } from '@main/project/pool'
import type { Annotation, Status } from '@shared/annotation'
import { annotateApi } from '@shared/api/annotate'
import { typesApi } from '@shared/api/types'
import { marked, unmarked } from '../support/marked'
import { testEngine } from '../support/project'

const version = (text: string, status: Status = 'in-progress'): Annotation => ({ ...marked(text), status })
const CLASH = { clash: 'The same words were changed in another window.' }

async function editing() {
  const { project, call } = await testEngine()
  addSentences(project.db, ['Ada left Oslo-based firms', 'Rome fell'].map(marked), 'imported')
  const send = (changes: { sentenceId: number; before: Annotation | null; after: Annotation }[], force?: boolean) =>
    call(annotateApi.edit, { id: randomUUID(), annotator: 'one', label: 'Edit', changes, force })
  const edit = (before: Annotation | null, after: Annotation, force?: boolean) =>
    send([{ sentenceId: 1, before, after }], force)
  const stored = (id = 1) => {
    const annotation = readAnnotation(project.db, id, 'one')
    return annotation && unmarked(annotation)
  }
  return { project, call, send, edit, stored }
}

test('edits to different words merge, also across a split token', async () => {
  const { edit, stored } = await editing()
  await edit(null, version('Ada left [Oslo /location] -based firms'))
  await edit(null, version('[Ada /person] left Oslo-based [firms /organization]'))
  expect(stored()).toBe('[Ada /person] left [Oslo /location] -based [firms /organization]')
})

test.each([
  ['another type', '[Ada /product] left Oslo-based firms'],
  ['another edge', '[Ada left /person] Oslo-based firms'],
])('an edit that meets %s changes nothing, unless it is forced', async (_, mine) => {
  const { edit, stored } = await editing()
  await edit(null, version('[Ada /person] left Oslo-based firms'))
  expect(await edit(null, version(mine))).toEqual(CLASH)
  expect(stored()).toBe('[Ada /person] left Oslo-based firms')
  await edit(null, version(mine), true)
  expect(stored()).toBe(mine)
})

test('accepting a suggestion that another window turned down, or skipping what it finished, is a clash', async () => {
  const { edit } = await editing()
  await edit(null, { ...version('Ada left Oslo-based firms', 'done'), dismissed: [{ start: 0, end: 1 }] })
  expect(await edit(null, version('[Ada /person] left Oslo-based firms', 'done'))).toEqual(CLASH)
  expect(await edit(null, version('Ada left Oslo-based firms', 'skipped'))).toEqual(CLASH)
})

test('the same edit from two windows is no clash', async () => {
  const { edit } = await editing()
  const accepted = version('[Ada /person] left Oslo-based firms', 'done')
  await edit(null, accepted)
  expect(await edit(null, accepted)).toEqual({ annotations: [[1, accepted]] })
})

test('a bulk edit is applied whole or not at all, and never with a type that has gone', async () => {
  const { send, stored } = await editing()
  const result = await send([
    { sentenceId: 1, before: null, after: version('[Ada /person] left Oslo-based firms') },
    { sentenceId: 2, before: null, after: version('[Rome /empire] fell') },
  ])
  expect(result).toEqual({ clash: "The type /empire is no longer one of the project's." })
  expect([stored(1), stored(2)]).toEqual([null, null])
})

test('an edit that waited through a rename gets the new name, also on a span that it adds', async () => {
  const { call, edit, stored } = await editing()
  const seen = version('[Ada /person/author] left Oslo-based firms')
  await edit(null, seen)
  await call(typesApi.change, { kind: 'rename', label: '/person/author', name: 'writer' })
  await edit(seen, version('[Ada left /person/author] Oslo-based [firms /person/author]'))
  expect(stored()).toBe('[Ada left /person/writer] Oslo-based [firms /person/writer]')
})

test('finishing a partly judged import judges the rest of its words', async () => {
  const { project, edit } = await editing()
  const judged = version('[Ada /person] left Oslo-based firms', 'done')
  const imported = { ...judged, unknown: [{ start: 1, end: 4 }] }
  saveAnnotation(project.db, 1, 'one', imported)
  expect(await edit(imported, judged)).toEqual({ annotations: [[1, judged]] })
})

test('a span outside its sentence is refused', async () => {
  const { edit } = await editing()
  const after = { ...version('Ada left Oslo-based firms'), mentions: [{ start: 3, end: 5, labels: ['/person'] }] }
  await expect(edit(null, after)).rejects.toThrow('outside its sentence')
})

test('one window cannot overwrite the guidelines that another saved', async () => {
  const { call } = await editing()
  await call(annotateApi.setGuidelines, { before: '', text: 'First' })
  await expect(call(annotateApi.setGuidelines, { before: '', text: 'Second' })).rejects.toThrow('another window')
  expect((await call(annotateApi.overview)).guidelines).toBe('First')
})
