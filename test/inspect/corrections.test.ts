import { expect, test } from 'vitest'
import { ErrorTally } from '@main/analysis/errors'
import { matchSpans } from '@main/analysis/matching'
import { saveAnnotation } from '@main/project/layers'
import { inspectApi } from '@shared/api/inspect'
import { Hierarchy } from '@shared/hierarchy'
import { relateToGold } from '../../src-renderer/inspect/finding'
import { marked } from '../support/marked'
import { testEngine } from '../support/project'
import { addGold } from '../support/trained-project'

function listFindings(gold: string, predicted: string) {
  const tally = new ErrorTally(new Hierarchy([]))
  tally.add({ sentence: 0, tokens: marked(gold).tokens }, matchSpans(marked(gold), marked(predicted)))
  return tally.errors.cases.map((error) => ({ ...error, title: error.kind }))
}

test('both halves of a split name conflict with its gold span, until one of them replaces it', () => {
  const [boundary, spurious] = listFindings(
    '[Port Avel Bay /location] froze',
    '[Port Avel /location] [Bay /person] froze',
  )
  expect(relateToGold(spurious)).toMatchObject({ gold: undefined, conflicting: [boundary.gold] })
  expect(relateToGold(spurious, [boundary.predicted])).toMatchObject({ conflicting: [], isCorrected: false })
  expect(relateToGold(boundary, [boundary.predicted]).isCorrected).toBe(true)
  expect(relateToGold(boundary, [spurious.predicted])).toMatchObject({ gold: undefined, isCorrected: false })
})

test('a span over two gold mentions conflicts with the second, but not with one that was already nested', () => {
  const [boundary, missed] = listFindings('[Port Avel /location] [Bay /location]', '[Port Avel Bay /location]')
  expect(relateToGold(boundary).conflicting).toEqual([missed.gold])
  expect(relateToGold(missed, [boundary.predicted]).isCorrected).toBe(true)

  const [outer] = listFindings('the [Bank of [Avel /location] /organization]', '[the Bank of Avel /organization]')
  expect(relateToGold(outer)).toMatchObject({ nested: [{ start: 3 }], conflicting: [] })
})

test('a correction nests a mention only when it names the other, and may replace it instead', async () => {
  const { project, call } = await testEngine()
  const sentence = marked('[Port Avel Bay /location] froze')
  const [id] = addGold(project, [sentence], 'dev')
  const correct = (change) => call(inspectApi.correct, { id, annotator: 'one', tokens: sentence.tokens, ...change })
  const [outer] = sentence.mentions
  const put = { start: 2, end: 3, labels: ['/person'] }

  await expect(correct({ put })).rejects.toThrow('“Port Avel Bay” is in the way')
  await expect(correct({ put, replace: [{ ...outer, labels: ['/person'] }] })).rejects.toThrow('has changed since')
  await expect(correct({ put: { ...put, end: 4 }, keep: [outer] })).rejects.toThrow('is in the way')
  expect(await correct({ put, keep: [outer] })).toEqual([outer, put])
  const retyped = { ...put, labels: ['/location'] }
  expect(await correct({ remove: put, put: retyped })).toEqual([outer, retyped])
  const wider = { start: 0, end: 4, labels: ['/event'] }
  expect(await correct({ put: wider, replace: [outer, retyped] })).toEqual([wider])
})

test("a split's digest changes with its own gold alone", async () => {
  const { project, call } = await testEngine()
  const sentence = marked('[Avel /location] froze')
  const [id] = addGold(project, [sentence], 'dev')
  const getDigest = () => call(inspectApi.goldDigest, { split: 'dev' })
  const original = await getDigest()

  addGold(project, [marked('[Dunmere /location] thawed')], 'train')
  saveAnnotation(project.db, id, 'two', { ...sentence, mentions: [], status: 'in-progress' })
  saveAnnotation(project.db, id, 'one', {
    ...sentence,
    mentions: [{ ...sentence.mentions[0], note: 'ok' }],
    status: 'done',
  })
  expect(await getDigest()).toBe(original)
  saveAnnotation(project.db, id, 'one', { ...marked('[Avel /person] froze'), status: 'done' })
  expect(await getDigest()).not.toBe(original)
})
