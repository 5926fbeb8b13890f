import { expect, test } from 'vitest'
import { finishedIds } from '@main/project/finished'
import { goldSentences } from '@main/project/gold'
import { readAnnotation } from '@main/project/layers'
import { ADJUDICATED } from '@shared/annotation'
import { historyApi } from '@shared/api/history'
import { teamApi } from '@shared/api/team'
import { finish } from '../support/layers'
import { marked } from '../support/marked'
import { testEngine } from '../support/project'

async function team() {
  const { project, call } = await testEngine()
  const { db } = project
  const ids = {
    alike: finish(db, { one: '[Oslo /location/city] froze', two: '[Oslo /location/city] froze' }),
    types: finish(db, { one: '[Ada /person/author] wrote', two: '[Ada /person/actor] wrote' }),
    boundary: finish(db, { one: '[New York /location] slept', three: 'New [York /location] slept' }),
    alone: finish(db, { one: '[Bo /person] left' }),
  }
  const rule = async (id: number, text: string) => {
    const { seen } = await call(teamApi.read, { id })
    return call(teamApi.rule, { id, seen, annotator: 'judge', mentions: marked(text).mentions })
  }
  return { db, call, ids, rule, gold: () => goldSentences(db, finishedIds(db)).map(({ id }) => id) }
}

test('what all agree on is gold by itself, and only the rest is queued', async () => {
  const { call, ids, gold } = await team()
  expect(await call(teamApi.overview)).toMatchObject({ agreed: 1, open: 2, settled: 0 })
  expect(await call(teamApi.cases, { state: 'open' })).toEqual([ids.types, ids.boundary])
  expect(gold()).toEqual([ids.alike, ids.alone])
})

test('each figure leads to the sentences that lower it', async () => {
  const { call, ids } = await team()
  expect(await call(teamApi.cases, { state: 'differing', kind: 'types' })).toEqual([ids.types])
  expect(await call(teamApi.cases, { state: 'differing', kind: 'boundary' })).toEqual([ids.boundary])
  expect(await call(teamApi.cases, { state: 'differing', pair: ['one', 'two'] })).toEqual([ids.types])
})

test('a ruling becomes gold, leaves the originals and the agreement alone, and can be undone', async () => {
  const { db, call, ids, rule, gold } = await team()
  const originals = () => ['one', 'two'].map((layer) => readAnnotation(db, ids.types, layer))
  const [before, { agreement }] = [originals(), await call(teamApi.overview)]
  await rule(ids.types, '[Ada /person/author,/person/actor] wrote')
  expect(goldSentences(db, [ids.types])[0]!.mentions[0]!.labels).toHaveLength(3)
  expect(originals()).toEqual(before)
  expect(await call(teamApi.overview)).toMatchObject({ agreement, open: 1, settled: 1, outdated: 0 })
  await call(historyApi.undo, { annotator: 'judge' })
  expect(gold()).not.toContain(ids.types)
})

test('a ruling on versions that have since changed is refused', async () => {
  const { db, call, ids } = await team()
  const { seen } = await call(teamApi.read, { id: ids.types })
  finish(db, { two: 'Ada wrote' })
  await expect(call(teamApi.rule, { id: ids.types, seen, annotator: '', mentions: [] })).rejects.toThrow('was changed')
})

test('a ruling with an unknown type or a span outside the sentence is refused', async () => {
  const { ids, rule } = await team()
  await expect(rule(ids.types, '[Ada /alien] wrote')).rejects.toThrow('/alien has been renamed or deleted')
  await expect(rule(ids.types, 'Ada wrote [more /person]')).rejects.toThrow('outside its sentence')
})

test('a ruling that an annotator has since worked past is listed', async () => {
  const { db, call, ids, rule } = await team()
  await rule(ids.types, '[Ada /person] wrote')
  db.run('UPDATE annotations SET saved_at = saved_at - 60000')
  finish(db, { two: 'Ada wrote' })
  expect(await call(teamApi.cases, { state: 'outdated' })).toEqual([ids.types])
})

test('versions with different tokens are compared on common ones', async () => {
  const { db, call, rule } = await team()
  const id = finish(db, { one: '[Paris-based /location] firms', two: '[Paris /location] - based firms' })
  const { versions } = await call(teamApi.read, { id })
  expect(versions.map(([, { mentions }]) => mentions[0]!.end)).toEqual([2, 1])
  await rule(id, '[Paris /location] -based firms')
  expect(readAnnotation(db, id, ADJUDICATED)!.tokens).toEqual(['Paris', '-based', 'firms'])
})

test('removing a layer settles its disputes, and can be undone', async () => {
  const { call } = await team()
  const before = await call(teamApi.overview)
  await call(teamApi.removeLayer, { name: 'three' })
  expect(await call(teamApi.overview)).toMatchObject({ open: 1, annotators: [{ name: 'one' }, { name: 'two' }] })
  await call(historyApi.undo, { annotator: '' })
  expect(await call(teamApi.overview)).toEqual(before)
})
