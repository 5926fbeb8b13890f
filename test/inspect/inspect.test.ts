import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readLayers } from '@main/project/layers'
import { addSentences, readSentence } from '@main/project/pool'
import { exposedTo, readRun, recordRun } from '@main/project/runs'
import { inspectApi, liveApi } from '@shared/api/inspect'
import { TrainSettings } from '@shared/api/train'
import { Hierarchy } from '@shared/hierarchy'
import { probabilityTree } from '../../src-renderer/inspect/probability-tree'
import { testEngine } from '../support/project'
import { toySentences } from '../support/toy-data'
import { addGold, addRun, adoptModel } from '../support/trained-project'

test("a correction changes one's own version, overrules another's, and refuses what it has not seen", async () => {
  const { project, call } = await testEngine()
  const tokens = ['New', 'York', 'City', 'sleeps']
  const remove = { start: 0, end: 2, labels: ['/person'] }
  const [id] = addGold(project, [{ tokens, mentions: [{ ...remove, link: 'New York' }] }], 'dev')
  const put = { start: 0, end: 2, labels: ['/location/city'] }
  const correct = (changes) => call(inspectApi.correct, { id, annotator: 'one', tokens, ...changes })

  await expect(correct({ put: { ...put, start: 1, end: 3 } })).rejects.toThrow('“New York” is in the way')
  await expect(correct({ put: { ...put, end: 9 } })).rejects.toThrow('names no words')
  await expect(correct({ remove, put: { ...put, labels: ['/gone'] } })).rejects.toThrow('/gone is no longer')
  await correct({ remove, put })
  await expect(correct({ remove })).rejects.toThrow('has changed since')
  await correct({ annotator: 'two', remove: put })
  expect(Object.fromEntries(readLayers(project.db, id))).toMatchObject({
    one: { mentions: [{ labels: ['/location', '/location/city'], link: 'New York' }] },
    adjudicated: { mentions: [] },
  })
})

test('a silver sentence counts as trained on unless it was held out at the time', async () => {
  const { project } = await testEngine()
  const [a, b, c, d] = toySentences(4)
  const ids = [...addSentences(project.db, [a, b], 'silver'), ...addSentences(project.db, [c, d], 'imported')]
  const exposure = { heldOut: [ids[0]], gold: [ids[2]] }
  const exposed = (id: number, silver: number) => {
    const summary: any = { sentences: { silver } }
    recordRun(project, { id, scoredOnGold: true, settings: TrainSettings.parse({}), summary, exposure })
    const sentences = ids.map((one) => readSentence(project.db, one))
    return exposedTo(project, readRun(project, id), sentences).map(({ id }) => id)
  }
  expect(exposed(1, 2)).toEqual([ids[1], ids[2]])
  expect(exposed(2, 0)).toEqual([ids[2]])
})

test('the live model names what is wrong, and starts again after its process has gone', async () => {
  const { engine, project, call } = await testEngine()
  addGold(project, toySentences(10), 'train')
  await addRun(project, { epochs: 1 })
  const read = (text: string) => call(liveApi.read, { run: 1, text })

  await expect(call(liveApi.facts, { run: 7 })).rejects.toThrow('no model 7')
  expect(await read(' \n')).toEqual([])
  expect(await read('😀 Oslo.  We left.')).toMatchObject([{ from: 0 }, { from: 10, tokens: ['We', 'left', '.'] }])
  await expect(call(liveApi.typeBox, { run: 1, label: '/nothing' })).rejects.toThrow('no type /nothing')
  await expect(call(liveApi.examine, { run: 1, tokens: ['a'], span: { start: 0, end: 2 } })).rejects.toThrow('not in')

  const cutOff = engine.liveModel.ask(project, 'facts', { run: 7 })
  await Promise.all([engine.liveModel.stop(), expect(cutOff).rejects.toThrow()])
  expect(await read('Oslo')).toHaveLength(1)
  await engine.liveModel.stop()
  rmSync(readRun(project, 1).folder, { recursive: true })
  await expect(read('Oslo')).rejects.toThrow('there is no handbox-model.json')
})

test('a result reaches the window that waited for it despite an edit, and is worked out anew when asked again', async () => {
  const { engine, project, call } = await testEngine()
  const [first, second] = toySentences(2)
  const run = await adoptModel(project, join(import.meta.dirname, '../fixtures/format-1/project/models/1'))
  const ids = addGold(project, [first], 'dev')
  const ask = () => call(inspectApi.boxes, { run, split: 'dev' })
  const ended = () => expect.poll(() => engine.jobs.all[0].state, { timeout: 60_000 }).toBe('done')
  expect([await ask(), await ask()]).toEqual([null, null])
  await ended()
  addGold(project, [second], 'dev')
  expect(await ask()).toMatchObject({ ids, result: { hierarchy: { types: expect.any(Array) } } })
  expect(await ask()).toBeNull()
})

test('the outline of probabilities shows each type once, under its ancestors, the likeliest branch first', () => {
  const parents = { place: [], agent: [], city: ['place'], state: ['place', 'agent'], person: ['agent'], rock: [] }
  const hierarchy = new Hierarchy(
    Object.entries(parents).map(([label, parents]) => ({ label, parents, definition: '' })),
  )
  const probabilities = new Map(
    Object.entries({ place: 0.5, agent: 0.1, city: 0.2, state: 0.3, person: 0.9, rock: 0.4 }),
  )
  const rows = probabilityTree(hierarchy, probabilities, ['city', 'state', 'person'])
  expect(rows.map(({ label, depth }) => ' '.repeat(depth) + label)).toEqual([
    'agent',
    ' person',
    ' state',
    'place',
    ' city',
  ])
})
