import { expect, test } from 'vitest'
import { concordance } from '@main/project/concordance'
import { finishedIds } from '@main/project/finished'
import { disputedIds, goldSentences, heldOutSentences } from '@main/project/gold'
import { redo, step, undo } from '@main/project/history'
import { listLayers, readLayers, saveAnnotation } from '@main/project/layers'
import { addSentences, readParagraph, readSentence, setSplit } from '@main/project/pool'
import { Project } from '@main/project/project'
import { readSuggestions, setSuggestions } from '@main/project/suggestions'
import { poolEntries } from '@main/queue/pool-index'
import { ADJUDICATED, type Status } from '@shared/annotation'
import { marked } from '../support/marked'
import { scratch } from '../support/scratch'

const newDb = async () => (await Project.create(scratch())).db

test('a sentence is added once, however it is tokenised, and keeps its place and text', async () => {
  const db = await newDb()
  const first = { ...marked('A roly-poly 👍🏽'), fileid: '12', pid: 0, senid: 1 }
  const spaced = {
    ...marked('Go !'),
    text: 'Go!',
    offsets: [
      [0, 2],
      [2, 3],
    ] as [number, number][],
  }
  expect(addSentences(db, [first, spaced, first], 'rejected')).toEqual([1, 2, 1])
  expect(addSentences(db, [marked('A roly - poly 👍🏽')], 'silver')).toEqual([1])
  expect(addSentences(db, [spaced], 'imported')).toEqual([2])
  expect(readSentence(db, 1)).toEqual({ ...first, id: 1, source: 'silver' })
  expect(readSentence(db, 2)).toEqual({ ...spaced, id: 2, source: 'rejected' })
})

test('ids come back in order across batches', async () => {
  const db = await newDb()
  const many = Array.from({ length: 4500 }, (_, index) => marked(`Line ${index % 4000}`))
  const ids = addSentences(db, many, 'silver')
  expect(ids.map((id) => readSentence(db, id).tokens)).toEqual(many.map(({ tokens }) => tokens))
  expect(new Set(ids).size).toBe(4000)
})

test('a paragraph is its sentences in order', async () => {
  const db = await newDb()
  const at = (text: string, pid: number, senid: number) => ({ ...marked(text), fileid: 'A', pid, senid })
  const [id] = addSentences(db, [at('Second', 0, 1), at('Elsewhere', 1, 0), at('First', 0, 0)], 'silver')
  expect(readParagraph(db, id!).map(({ tokens }) => tokens[0])).toEqual(['First', 'Second'])
})

test('undoing an import removes its sentences, also from the search, and redoing it brings them back', async () => {
  const db = await newDb()
  const imported = marked('[Oslo /location] wakes')
  step(db, { label: 'Import' }, () => {
    setSuggestions(db, 'import', [[addSentences(db, [imported], 'imported')[0]!, imported]])
  })
  const hits = async () =>
    (await concordance(db, { annotator: 'a', query: 'oslo', matchCase: false, after: 0 })).found.length
  undo(db, '')
  expect(await hits()).toBe(0)
  expect(() => readSentence(db, 1)).toThrow('no longer in the project')
  // A build brings the same sentence in meanwhile. The queue must not go on offering that copy.
  addSentences(db, [imported], 'silver')
  await poolEntries(db)
  redo(db, '')
  expect(await hits()).toBe(1)
  expect((await poolEntries(db)).map(({ id }) => id)).toEqual([1])
  expect(readSuggestions(db, 1)).toEqual({ import: imported })
})

test.each([
  ['Paris', true, [1, 2]],
  ['paris', true, [3]],
  ['paris', false, [1, 2, 3]],
  ['Paris-based', true, [1, 2]],
  ['" OR paris*', false, []],
  ['👍🏽', true, [3]],
  ['👍', true, []],
  ['東京', true, [4]],
  ['Par', true, []],
])('the concordance of %s (case %s)', async (query, matchCase, ids) => {
  const db = await newDb()
  const texts = ['A Paris-based firm', 'One Paris - based shop', 'plaster of paris 👍🏽', '私は東京に 行く']
  addSentences(db, texts.map(marked), 'imported')
  const { found } = await concordance(db, { annotator: 'a', query, matchCase, after: 0 })
  expect(found.map(({ sentence }) => sentence.id)).toEqual(ids)
})

test('gold is what finished layers agree on, or what adjudication says; never a suggestion', async () => {
  const db = await newDb()
  addSentences(db, ['Oslo-based firm', 'Ada wrote', 'Rome fell', 'Mice ran'].map(marked), 'silver')
  const save = (id: number, layer: string, text: string, status: Status = 'done') =>
    saveAnnotation(db, id, layer, { ...marked(text), status })
  save(1, 'one', '[Oslo /location] -based firm')
  save(1, 'two', '[Oslo /location] - based firm')
  save(2, 'one', '[Ada /person] wrote')
  save(2, 'two', '[Ada /product] wrote')
  save(3, 'one', '[Rome /location] fell', 'flagged')
  setSuggestions(db, 'model', [[4, marked('[Mice /animal] ran')]])
  expect(goldSentences(db, finishedIds(db))).toEqual([
    { ...marked('[Oslo /location] -based firm'), id: 1, source: 'silver' },
  ])
  expect(await disputedIds(db)).toEqual([2])
  expect(readLayers(db, 1).get('two')?.tokens).toEqual(['Oslo', '-based', 'firm'])

  save(2, ADJUDICATED, '[Ada /person] wrote')
  setSplit(db, [2, 4], 'test')
  expect(goldSentences(db, [2])).toMatchObject([{ split: 'test', ...marked('[Ada /person] wrote') }])
  expect(goldSentences(db, [1, 3])).toMatchObject([{ id: 1 }])
  expect(await disputedIds(db)).toEqual([])
  expect(heldOutSentences(db).map(({ id }) => id)).toEqual([2, 4])
  expect(listLayers(db)[1]).toEqual({ name: 'one', done: 2, inProgress: 0, skipped: 0, flagged: 1 })
  expect(() => save(3, 'one', 'Other words')).toThrow('not the words of sentence 3')
})

test('gold that several agree on has the links and notes of them all', async () => {
  const db = await newDb()
  const sentence = marked('[Ada /person] wrote')
  addSentences(db, [sentence], 'silver')
  for (const [layer, details] of Object.entries({ one: { note: 'Byron?' }, two: { link: 'Ada Lovelace' } }))
    saveAnnotation(db, 1, layer, { ...sentence, mentions: [{ ...sentence.mentions[0]!, ...details }], status: 'done' })
  expect(goldSentences(db, finishedIds(db))[0]!.mentions).toMatchObject([{ note: 'Byron?', link: 'Ada Lovelace' }])
})
