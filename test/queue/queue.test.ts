import { expect, test } from 'vitest'
import { step, undo } from '@main/project/history'
import { saveAnnotation } from '@main/project/layers'
import { addSentences } from '@main/project/pool'
import { setSuggestions } from '@main/project/suggestions'
import type { Status } from '@shared/annotation'
import { queueApi, type QueueOrder } from '@shared/api/queue'
import type { Sentence } from '@shared/sentence'
import { marked } from '../support/marked'
import { testEngine } from '../support/project'

/** A pool from lines such as `Article: [Ada /person] wrote`. Ids count from 1, in the order given. */
async function pool(lines: string[], target = 1) {
  const { project, call } = await testEngine()
  const { db } = project
  const sentences = lines.map((line): Sentence => ({ ...marked(line.split(': ')[1]!), fileid: line.split(': ')[0] }))
  const ids = addSentences(db, sentences, 'silver')
  setSuggestions(
    db,
    'hands',
    ids.map((id, index): [number, Sentence] => [id, sentences[index]!]),
  )
  await call(queueApi.setTarget, { target })
  const next = async (order: QueueOrder, limit = 100, skip: number[] = [], layer = 'a') =>
    (await call(queueApi.next, { layer, order, limit, skip })).map(({ id }) => id)
  const finish = (id: number, { text = '', status = 'done' as Status, layer = 'a' } = {}) =>
    step(db, { label: 'Finish', annotator: layer }, () =>
      saveAnnotation(db, id, layer, { ...(text ? marked(text) : sentences[id - 1]!), status }),
    )
  const covered = async (label: string) => (await call(queueApi.coverage)).types.find((type) => type.label === label)
  return { db, call, next, finish, covered, sentences }
}

test('offers the sentence that fills most gaps, then what is still missing, and says for which types', async () => {
  const { call } = await pool([
    'A: [Ada /person] wrote',
    'B: It rained',
    'C: [Bo /person/athlete] left [Rome /location/city]',
    'D: [Oslo /location/city] froze',
    'E: [Flu /disease] spread',
  ])
  const queued = await call(queueApi.next, { layer: 'a', order: 'coverage', limit: 3 })
  expect(queued.slice(0, 2).map(({ id }) => id)).toEqual([3, 5])
  expect(queued.map(({ wanted }) => wanted[0])).toEqual(['/person/athlete', '/disease', undefined])
})

test('takes one sentence an article, counting gold and those already given, until every article has given one', async () => {
  const lines = ['A: [Flu /disease] spread', 'A: [Rex /living_thing] ran', 'A: [Ada /person] sat', 'B: Rain', 'C: Snow']
  const { next, finish } = await pool(lines)
  expect((await next('coverage', 3)).filter((id) => id <= 3)).toHaveLength(1)
  expect((await next('coverage', 2, [1])).sort()).toEqual([4, 5])
  finish(2)
  expect((await next('coverage', 2)).sort()).toEqual([4, 5])
  expect((await next('coverage')).sort()).toEqual([1, 3, 4, 5])
})

test('coverage follows edits, undo and disputes', async () => {
  const { db, finish, covered } = await pool(['A: [Ada /person] met [Bo /person]', 'B: [Cy /person] sang'])
  expect(await covered('/person')).toMatchObject({ gold: 0, available: 3 })
  finish(1)
  expect(await covered('/person')).toMatchObject({ gold: 2, available: 1 })
  finish(1, { layer: 'b', text: '[Ada /person] met Bo' })
  expect(await covered('/person')).toMatchObject({ gold: 0 })
  undo(db, 'b')
  expect(await covered('/person')).toMatchObject({ gold: 2 })
  undo(db, 'a')
  expect(await covered('/person')).toMatchObject({ gold: 0, available: 3 })
})

test('a type whose suggestions keep being corrected gives way to one whose suggestions hold', async () => {
  const lines = ['A: [UK /location/cemetery] voted', 'B: [GB /location/cemetery] won', 'C: [Flu /disease] spread']
  const more = ['D: [Pox /disease] came', 'E: [Gout /disease] hurts', 'F: [US /location/country] grew']
  const { next, finish } = await pool([...lines, ...more])
  finish(6)
  expect(await next('coverage', 1)).toEqual([expect.toBeOneOf([1, 2])])
  finish(1, { text: '[UK /location/country] voted' })
  expect(await next('coverage', 1)).toEqual([expect.toBeOneOf([3, 4, 5])])
})

test('uses what the model suspects, and can put its closest calls first', async () => {
  const { db, next, sentences } = await pool(['A: Ada sang', 'B: Bo ran', 'C: Cy hid'])
  const predict = (id: number, scores: Record<string, number>): [number, Sentence] => [
    id,
    { ...sentences[id - 1]!, mentions: [{ start: 0, end: 1, labels: ['/person'], scores, confidence: 0.99 }] },
  ]
  setSuggestions(db, 'model', [
    predict(1, { '/person': 0.99 }),
    predict(2, { '/person': 0.99, '/person/athlete': 0.45 }),
    predict(3, { '/person': 0.8 }),
  ])
  expect(await next('uncertainty')).toEqual([2, 3, 1])
  expect(await next('coverage', 1)).toEqual([2])
})

test.each(['coverage', 'uncertainty', 'random', 'sequence'] as const)(
  'in %s order, gives each open sentence once and leaves out only what this annotator has settled',
  async (order) => {
    const { next, finish } = await pool(Array.from({ length: 8 }, (_, index) => `Book: Line ${index}`))
    for (const [index, status] of (['done', 'skipped', 'flagged', 'in-progress'] as const).entries())
      finish(index + 1, { status })
    finish(5, { layer: 'b' })
    expect((await next(order, 100, [8])).sort()).toEqual([4, 5, 6, 7])
  },
)

test('the random order is the same for all annotators, and reading order puts rejected sentences in their places', async () => {
  const { db, next } = await pool([])
  const at = (fileid: string, senid: number) => ({ ...marked(`${fileid} ${senid}`), fileid, pid: 0, senid })
  addSentences(db, [at('Z', 0), at('Z', 2), at('A', 1), at('Z', 1), at('A', 0), at('Z', 3)], 'imported')
  expect(await next('sequence')).toEqual([1, 4, 2, 6, 5, 3])
  expect(await next('random')).toEqual(await next('random', 100, [], 'b'))
  expect(await next('random')).not.toEqual([1, 2, 3, 4, 5, 6])
})

test('a second opinion is asked only on what a colleague has finished', async () => {
  const { next, finish } = await pool(['A: One', 'B: Two', 'C: Three', 'D: Four'])
  for (const id of [1, 2]) finish(id, { layer: 'b' })
  finish(3, { layer: 'b', status: 'skipped' })
  finish(2)
  expect(await next('second')).toEqual([1])
})
