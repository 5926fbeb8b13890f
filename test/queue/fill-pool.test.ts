import { expect, test } from 'vitest'
import { finishedIds } from '@main/project/finished'
import { goldSentences } from '@main/project/gold'
import { saveAnnotation } from '@main/project/layers'
import { readSentence } from '@main/project/pool'
import { readSuggestions } from '@main/project/suggestions'
import { fillPool } from '@main/queue/fill-pool'
import { queueApi } from '@shared/api/queue'
import type { BuildReport } from '@shared/build'
import type { Sentence } from '@shared/sentence'
import { marked } from '../support/marked'
import { testEngine } from '../support/project'
import { jsonLines, scratch } from '../support/scratch'

function build(kept: Sentence[], rejected: (Sentence & { reason: string })[] = []) {
  const of = (title: string | undefined, sentences: Sentence[]) =>
    Buffer.byteLength(jsonLines(sentences.filter(({ fileid }) => fileid === title)))
  const articles = [...new Set(kept.map(({ fileid }) => fileid))].map((title) => ({
    title,
    bytes: { dropped: 0, sentences: of(title, kept), rejected: of(title, rejected) },
  }))
  const folder = scratch({
    'sentences.jsonl': jsonLines(kept),
    'rejected.jsonl': jsonLines(rejected),
    'articles.jsonl': jsonLines(articles),
  })
  const sentences = { kept: kept.length, rejected: { capitalised: rejected.length, 'first-word': 0 } }
  return { folder, report: { sentences } as BuildReport }
}

test('a rebuild renews suggestions, retires what it lacks, and keeps ids and gold', async () => {
  const { project, call } = await testEngine()
  const { db } = project
  const first = build(
    [marked('[Darwin /person] is a port'), marked('[Ada /person] wrote'), marked('It rained in Ōsaka')],
    [
      { ...marked('Bo met [Cy /person]'), reason: 'capitalised' },
      { ...marked('* * *'), reason: 'malformed' },
    ],
  )
  expect([await fillPool(project, first), await fillPool(project, first)]).toEqual([4, 4])
  expect(readSentence(db, 4).source).toBe('rejected')
  saveAnnotation(db, 2, 'a', { ...marked('[Ada /person/author] wrote'), status: 'done' })

  await fillPool(
    project,
    build([marked('[Bo /person] met [Cy /person]')], [{ ...marked('Darwin is a port'), reason: 'first-word' }]),
  )
  expect(readSuggestions(db, 1).hands?.mentions).toEqual([])
  expect(readSentence(db, 4).source).toBe('silver')
  expect(goldSentences(db, finishedIds(db))).toMatchObject([{ id: 2, ...marked('[Ada /person/author] wrote') }])
  const queued = await call(queueApi.next, { layer: 'a', order: 'sequence', limit: 10 })
  expect(queued.map(({ id }) => id)).toEqual([1, 4])
})

test('samples a large build by whole paragraphs, and keeps its rare types', async () => {
  const { project } = await testEngine()
  const { db } = project
  const filler = Array.from({ length: 2000 }, (_, at) => ({ ...marked(`Line ${at}`), fileid: 'A', pid: at >> 1 }))
  const large = build([...filler, { ...marked('[Flu /disease] spread'), fileid: 'B', pid: 0 }])
  const pooled = await fillPool(project, large, {}, 200)
  expect(pooled).toBeGreaterThan(140)
  expect(pooled).toBeLessThan(260)
  const sizes = 'SELECT DISTINCT article, count(*) AS size FROM sentences GROUP BY article, paragraph'
  expect(db.all(sizes)).toEqual([
    { article: 'A', size: 2 },
    { article: 'B', size: 1 },
  ])
})
