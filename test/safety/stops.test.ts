import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { writeFileAtomic } from '@main/files/atomic'
import { begunRun } from '@main/project/begun-run'
import { historyState, step, undo } from '@main/project/history'
import { applyImport } from '@main/project/import'
import { listLayers, readAnnotation, saveAnnotation } from '@main/project/layers'
import { Project } from '@main/project/project'
import { readImport } from '@main/project/read-import'
import { exposedTo } from '@main/project/runs'
import { markRunning, unfinishedWork } from '@main/project/unfinished'
import type { PoolSentence } from '@shared/annotation'
import { annotateApi } from '@shared/api/annotate'
import { dataApi } from '@shared/api/data'
import { exchangeApi } from '@shared/api/exchange'
import { jobsApi } from '@shared/api/jobs'
import { projectApi } from '@shared/api/project'
import { trainApi, TrainSettings } from '@shared/api/train'
import { jobEnded, numberedSentences, readNote, writeNote } from '../support/edits'
import { sourcesOf } from '../support/encyclopaedia'
import { testEngine } from '../support/project'
import { jsonLines, scratch } from '../support/scratch'
import { serve } from '../support/serve'

const fileOf = (count: number) => join(scratch({ 'a.jsonl': jsonLines(numberedSentences(count)) }), 'a.jsonl')

/** An import of three batches; `between` runs after the first. */
async function threeBatches() {
  const project = await Project.create(scratch())
  const request = { path: fileOf(2100), layer: 'one', replace: true }
  const read = await readImport(request, {})
  const run = (between = () => {}) =>
    applyImport(project, read, request, { onProgress: ({ fraction }) => fraction === 1000 / 2100 && between() })
  const { db } = project
  const flag = () =>
    step(db, { label: 'Flag', annotator: 'one' }, () =>
      saveAnnotation(db, 1, 'one', { ...readAnnotation(db, 1, 'one')!, status: 'flagged' }),
    )
  return { project, db, request, run, flag }
}

function stop(): never {
  throw new Error('stopped')
}

test('a stopped import goes on from its last batch, and is still one step', async () => {
  const { project, db, request, run } = await threeBatches()
  await expect(run(stop)).rejects.toThrow('stopped')
  expect(unfinishedWork(project.settings)).toEqual([{ name: 'import', request, saved: 1000, total: 2100 }])
  await run()
  expect(listLayers(db)).toMatchObject([{ done: 2100 }])
  expect(unfinishedWork(project.settings)).toEqual([])
  undo(db, 'one')
  expect([db.all('SELECT id FROM sentences'), historyState(db, 'one').undo]).toEqual([[], undefined])
})

test('an edit in the middle of an import is kept, and everything is undone in order', async () => {
  const { db, run, flag } = await threeBatches()
  await expect(run(stop)).rejects.toThrow('stopped')
  flag()
  await run()
  const undoing = () => [listLayers(db).map(({ done, flagged }) => [done, flagged]), undo(db, 'one')?.label]
  expect([undoing(), undoing(), undoing(), undoing()]).toEqual([
    [[[2099, 1]], 'Import a.jsonl'],
    [[[999, 1]], 'Flag'],
    [[[1000, 0]], 'Import a.jsonl'],
    [[], undefined],
  ])
})

test('undoing a running import stops it, and the next begins afresh', async () => {
  const { db, run } = await threeBatches()
  await expect(run(() => undo(db, 'one'))).rejects.toThrow('undone while it ran')
  expect(listLayers(db)).toEqual([])
  await run()
  expect(listLayers(db)).toMatchObject([{ done: 2100 }])
})

test('a stopped import whose file has changed starts again, and adds no sentence twice', async () => {
  const { project, db, request, run } = await threeBatches()
  await expect(run(stop)).rejects.toThrow('stopped')
  writeFileSync(request.path, jsonLines(numberedSentences(1200).reverse()))
  await applyImport(project, await readImport(request, {}), request)
  expect([listLayers(db)[0].done, db.all('SELECT id FROM sentences').length]).toEqual([1200, 1200])
  expect(unfinishedWork(project.settings)).toEqual([])
})

test('a model that was saved just before a kill is a run once the project is opened', async () => {
  const { engine, project, call } = await testEngine()
  const { folder } = project.info
  const exposure = { gold: [7], heldOut: [] }
  project.settings.set(begunRun, { id: 1, scoredOnGold: true, settings: TrainSettings.parse({}), exposure })
  markRunning(project.settings, 'train', true)
  const reopen = () => call(projectApi.close).then(() => call(projectApi.open, { folder }))
  await writeFileAtomic(join(folder, 'models', '1.handbox-checkpoint', 'checkpoint.json'), '{}')
  await writeFileAtomic(join(folder, 'models', '.training-data', 'gold.jsonl'), '')
  await reopen()
  expect(await call(trainApi.status)).toMatchObject({ runs: [], interrupted: true })
  expect(await call(jobsApi.unfinished)).toEqual([{ name: 'train' }])

  cpSync(join(import.meta.dirname, '../fixtures/format-1/project/models/1'), join(folder, 'models', '1'), {
    recursive: true,
  })
  await reopen()
  await reopen()
  const summary = JSON.parse(readFileSync(join(folder, 'models', '1', 'training.json'), 'utf8'))
  const { runs } = await call(trainApi.status)
  expect(runs).toMatchObject([{ id: 1, chosen: true, scoredOnGold: true, summary }])
  expect(exposedTo(engine.project, runs[0], [{ id: 7 }, { id: 8 }] as PoolSentence[])).toEqual([{ id: 7 }])
  expect([await call(jobsApi.unfinished), readdirSync(join(folder, 'models'))]).toEqual([[], ['1']])
})

test('edits are answered during an import, and a killed import and build are offered again', async () => {
  const project = join(scratch(), 'project')
  let server = await serve({ project })
  onTestFinished(async () => void (await server.stop()))
  const restart = async () => {
    await server.stop('SIGKILL')
    await writeFileAtomic(join(project, 'models', '1.0123abcd.partial', 'weights'), '')
    server = await serve({ project })
    expect(readdirSync(join(project, 'models'))).toEqual([])
    return server.call(jobsApi.unfinished)
  }
  const count = async () => (await server.call(annotateApi.overview)).sentences

  const request = { path: fileOf(20_000), layer: 'two' }
  server.call(exchangeApi.import, request).catch(() => {})
  await expect.poll(count, { timeout: 60_000, interval: 20 }).toBeGreaterThan(0)
  await writeNote(server.call, 1, 'meanwhile')
  expect(await restart()).toEqual([{ name: 'import', request, saved: await count(), total: 20_000 }])
  expect(await readNote(server.call, 1)).toBe('meanwhile')
  await server.call(jobsApi.forget, { name: 'import' })

  const Journey =
    'The long road finally came to [[Oslo]] in the spring of that year. It had crossed all of [[Norway]] by then.'
  const { corpus, kb } = sourcesOf({ Journey })
  await server.call(dataApi.saveSources, { corpus, kb, typeMap: '' })
  await server.call(dataApi.build)
  expect(await server.call(jobsApi.unfinished)).toEqual([])
  expect(await restart()).toEqual([{ name: 'build' }])
  await server.call(dataApi.build)
  await jobEnded(server.call, 'build')
  expect(await server.call(jobsApi.unfinished)).toEqual([])
  expect((await server.call(dataApi.status)).pooled).toBe(2)
})
