import { expect, test } from 'vitest'
import { readGold } from '@main/project/gold'
import { step } from '@main/project/history'
import { saveAnnotation } from '@main/project/layers'
import { compareVersions } from '@shared/adjudication'
import { ADJUDICATED, type Status } from '@shared/annotation'
import { historyApi } from '@shared/api/history'
import { teamApi } from '@shared/api/team'
import { typesApi } from '@shared/api/types'
import { finish } from '../support/layers'
import { marked, unmarked } from '../support/marked'
import { testEngine } from '../support/project'

const AUTHOR = '[Ada /person/author] wrote'
const ACTOR = '[Ada /person/actor] wrote'
const RULED = '[Ada /person/engineer] wrote'

/** Three versions and a ruling. `isLegacy` stores the ruling without its basis, as an older project has it. */
async function createRuledProject(isLegacy = false) {
  const { project, call } = await testEngine()
  const { db } = project
  const id = finish(db, { one: AUTHOR, two: ACTOR })
  const saveVersion = (layer: string, text: string, status: Status = 'done') =>
    step(db, { label: 'Edit', annotator: layer }, () => saveAnnotation(db, id, layer, { ...marked(text), status }))
  saveVersion('three', AUTHOR)
  db.run('UPDATE annotations SET saved_at = saved_at - 60000')
  const identifyCase = async () => ({ id, seen: (await call(teamApi.read, { id })).seen, annotator: 'judge' })
  const rule = async () => call(teamApi.rule, { ...(await identifyCase()), mentions: marked(RULED).mentions })
  if (isLegacy) finish(db, { [ADJUDICATED]: RULED })
  else await rule()
  return {
    db,
    call,
    id,
    rule,
    saveVersion,
    identifyCase,
    getGold: async () => (await readGold(db)).map(unmarked),
    getChanges: async () => (await call(teamApi.read, { id })).changesSinceRuling,
  }
}

test.for([false, true])('a ruling stays listed when its layers are removed (legacy: %s)', async (isLegacy) => {
  const { call, id, getGold, getChanges } = await createRuledProject(isLegacy)
  expect(await call(teamApi.overview)).toMatchObject({ settled: 1, outdated: 0 })
  for (const name of ['three', 'two', 'one']) {
    await call(teamApi.removeLayer, { name })
    expect(await call(teamApi.overview)).toMatchObject({ settled: 1, outdated: 1 })
    expect(await call(teamApi.cases, { state: 'outdated' })).toEqual([id])
    expect(await getChanges()).toContain(`The version of ${name} was removed or reopened.`)
  }
  expect(await getGold()).toEqual([RULED])
  for (let count = 0; count < 3; count++) await call(historyApi.undo, { annotator: '' })
  expect(await getChanges()).toEqual([])
})

test('a ruling that an older project holds without any layer is listed, and can be confirmed or withdrawn', async () => {
  const { db, call, rule, identifyCase, getGold } = await createRuledProject(true)
  db.run('DELETE FROM annotations WHERE layer != ?', ADJUDICATED)
  expect(await call(teamApi.overview)).toMatchObject({ annotators: [], settled: 1, outdated: 1 })
  const stale = { ...(await identifyCase()), seen: 'stale' }
  await expect(call(teamApi.withdraw, stale)).rejects.toThrow('was changed')
  await rule()
  expect(await call(teamApi.overview)).toMatchObject({ settled: 1, outdated: 0 })
  await call(teamApi.withdraw, await identifyCase())
  expect(await getGold()).toEqual([])
  await call(historyApi.undo, { annotator: 'judge' })
  expect(await getGold()).toEqual([RULED])
})

test('a layer can be removed together with its rulings, in one step', async () => {
  const { db, call, getGold } = await createRuledProject()
  finish(db, { one: 'Bo left', [ADJUDICATED]: '[Bo /person] left' })
  const { annotators } = await call(teamApi.overview)
  expect(annotators.map(({ name, rulingCount }) => `${name} ${rulingCount}`)).toEqual(['one 2', 'three 1', 'two 1'])
  await call(teamApi.removeLayer, { name: 'two', withdrawRulings: true })
  expect(await getGold()).toEqual([AUTHOR, '[Bo /person] left'])
  await call(historyApi.undo, { annotator: '' })
  expect(await getGold()).toEqual([RULED, '[Bo /person] left'])
})

test('undoing, reopening, editing or renaming a version outdates a ruling, and renaming a type does not', async () => {
  const { call, saveVersion, getChanges } = await createRuledProject()
  await call(historyApi.undo, { annotator: 'three' })
  expect(await getChanges()).toEqual(['The version of three was removed or reopened.'])
  await call(historyApi.redo, { annotator: 'three' })
  await call(typesApi.change, { kind: 'merge', label: '/person/actor', into: '/person/artist' })
  expect(await getChanges()).toEqual([])

  saveVersion('three', AUTHOR, 'in-progress')
  saveVersion('two', AUTHOR)
  saveVersion('uno', AUTHOR)
  await call(teamApi.removeLayer, { name: 'one' })
  expect(await getChanges()).toEqual([
    'The version of two is not the one that was ruled on.',
    'The version of uno is not the one that was ruled on.',
    'The version of one was removed or reopened.',
    'The version of three was removed or reopened.',
  ])
})

test("comparing a ruling with its versions does not repeat the annotators' notes", () => {
  const withNote = (note: string) => {
    const sentence = marked(AUTHOR)
    return [note, { ...sentence, status: 'done' as const, mentions: [{ ...sentence.mentions[0]!, note }] }] as const
  }
  expect(compareVersions(new Map(['a\nb', 'a', 'b', 'c'].map(withNote))).agreed[0]!.note).toBe('a\nb\nc')
})
