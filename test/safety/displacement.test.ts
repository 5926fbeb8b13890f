import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { createApp } from '@main/api/app'
import { Engine } from '@main/api/engine'
import { writeFileAtomic } from '@main/files/atomic'
import { setProjectDirectory } from '@main/files/directories'
import { samplePaths } from '@main/files/sample'
import { Database, DisplacedError } from '@main/project/database'
import { guidelines } from '@main/project/guidelines'
import { addSentences } from '@main/project/pool'
import { Project } from '@main/project/project'
import { annotateApi } from '@shared/api/annotate'
import { backupsApi } from '@shared/api/backups'
import { dataApi } from '@shared/api/data'
import { exchangeApi } from '@shared/api/exchange'
import { historyApi } from '@shared/api/history'
import { isActive, jobsApi } from '@shared/api/jobs'
import { projectApi } from '@shared/api/project'
import { teamApi } from '@shared/api/team'
import { trainApi } from '@shared/api/train'
import { typesApi } from '@shared/api/types'
import { numberedSentences, readNote, writeNote } from '../support/edits'
import { finish } from '../support/layers'
import { marked } from '../support/marked'
import { scratch } from '../support/scratch'
import { caller } from '../support/serve'
import { tinyEncoder } from '../support/tiny-encoder'
import { addGold } from '../support/trained-project'

beforeEach(() => void vi.stubEnv('HANDBOX_HOME', scratch()))

// Windows refuses to move or delete an open file.
const posixTest = test.skipIf(process.platform === 'win32')

function startEngine() {
  const engine = new Engine()
  onTestFinished(() => engine.close())
  return { engine, call: caller(createApp(engine, 'token').request, 'token') }
}

async function openNewProject() {
  const { engine, call } = startEngine()
  await call(projectApi.create, { parent: scratch(), name: 'Rivers' })
  addSentences(engine.project.db, numberedSentences(20), 'imported')
  await writeNote(call, 1, 'before')
  return { engine, call, source: engine.project.info.folder, destination: join(scratch(), 'Rivers') }
}

const copy = (source: string, destination: string) => cpSync(source, destination, { recursive: true })
const remove = (path: string) => rmSync(path, { recursive: true })

/** Each returns the directory that the user opens next. */
const DISPLACEMENTS: Record<string, [cause: string, displace: (source: string, destination: string) => string]> = {
  'moved to another disk': [
    'this project was moved, renamed or deleted',
    (source, destination) => (copy(source, destination), remove(source), destination),
  ],
  'renamed or moved to the trash': [
    'this project was moved, renamed or deleted',
    (source, destination) => (renameSync(source, destination), destination),
  ],
  'moved with its parent': [
    'this project was moved, renamed or deleted',
    (source, destination) => (renameSync(dirname(source), destination), join(destination, 'Rivers')),
  ],
  'replaced by a copy': [
    'project.db was replaced by another copy',
    (source, destination) => (copy(source, destination), remove(source), renameSync(destination, source), source),
  ],
  'given a new project.db by a sync client': [
    'project.db was replaced by another copy',
    (source, temporary) => {
      copy(join(source, 'project.db'), temporary)
      renameSync(temporary, join(source, 'project.db'))
      return source
    },
  ],
  'stripped of its write-ahead log': [
    'project.db-wal was moved or deleted',
    (source) => (remove(join(source, 'project.db-wal')), source),
  ],
  'stripped of the index of its log': [
    'project.db-shm was moved or deleted',
    (source) => (remove(join(source, 'project.db-shm')), source),
  ],
}

posixTest.for(Object.keys(DISPLACEMENTS))('a project %s acknowledges no more writes, and loses none', async (name) => {
  const [cause, displace] = DISPLACEMENTS[name]!
  const { engine, call, source, destination } = await openNewProject()
  const { db, settings } = engine.project
  const folder = displace(source, destination)

  expect(() => settings.set(guidelines, 'lost')).toThrow(DisplacedError)
  expect(() => db.run('DELETE FROM annotations')).toThrow(DisplacedError)
  await expect(writeNote(call, 2, 'lost')).rejects.toThrow(`${source}: ${cause} while Handbox had it open.`)
  await expect(call(typesApi.change, { kind: 'delete', label: '/person' })).rejects.toThrow(cause)
  await expect(call(teamApi.removeLayer, { name: 'one' })).rejects.toThrow(cause)
  await expect(call(historyApi.undo, { annotator: 'one' })).rejects.toThrow(cause)
  await expect(call(backupsApi.make, { parent: join(source, 'backups') })).rejects.toThrow(cause)

  await call(projectApi.open, { folder })
  expect(await readNote(call, 1)).toBe('before')
  await writeNote(call, 2, 'after')
  await call(projectApi.close)
  await call(projectApi.open, { folder })
  expect([await readNote(call, 2), engine.project.settings.get(guidelines)]).toEqual(['after', ''])
  expect(engine.project.db.get('PRAGMA integrity_check')).toEqual({ integrity_check: 'ok' })
  expect(existsSync(source)).toBe(folder === source)
  expect(readdirSync(join(process.env.HANDBOX_HOME!, 'recovery'))).toEqual([])
})

posixTest('writes acknowledged between the copy and the deletion reach the copy, also after a restart', async () => {
  const { engine, call, source, destination } = await openNewProject()
  const formerKey = engine.project.info.key
  copy(source, destination)
  for (let id = 1; id <= 20; id++) await writeNote(call, id, `note ${id}`)
  await call(typesApi.change, { kind: 'delete', label: '/event' })
  await call(annotateApi.setGuidelines, { before: '', text: 'Rivers are locations.' })
  remove(source)
  await engine.close()

  const restarted = startEngine()
  await restarted.call(projectApi.open, { folder: destination })
  for (let id = 1; id <= 20; id++) expect(await readNote(restarted.call, id)).toBe(`note ${id}`)
  expect(restarted.engine.project.hierarchy.get('/event')).toBeUndefined()
  expect(restarted.engine.project.settings.get(guidelines)).toBe('Rivers are locations.')
  const { formerKeys, recoveryNotices } = await restarted.call(projectApi.workspace)
  expect([formerKeys, recoveryNotices.map(({ kind }) => kind)]).toEqual([[formerKey], ['merged']])
  await restarted.call(backupsApi.restore, { backup: recoveryNotices[0]!.backup, parent: scratch() })
  expect(await readNote(restarted.call, 1)).toBe('before')
})

posixTest('a copy with work of its own is never overwritten, and the deleted project can be restored', async () => {
  const { call, source, destination } = await openNewProject()
  copy(source, destination)
  const colleague = startEngine()
  await colleague.call(projectApi.open, { folder: destination })
  expect((await colleague.call(projectApi.workspace)).formerKeys).toEqual([])
  await writeNote(colleague.call, 1, 'theirs')
  await colleague.engine.close()
  await writeNote(call, 1, 'mine')
  remove(source)

  const backup = (await call(projectApi.workspace)).displacement!.recoveryBackup!
  await call(projectApi.open, { folder: destination })
  expect(await readNote(call, 1)).toBe('theirs')
  expect(await call(projectApi.workspace)).toMatchObject({
    formerKeys: [],
    recoveryNotices: [{ kind: 'unmerged', backup }],
  })
  await call(backupsApi.restore, { backup, parent: scratch() })
  expect([await readNote(call, 1), (await call(projectApi.workspace)).recoveryNotices]).toEqual(['mine', []])
})

posixTest('a project.db that is overwritten in place is not corrupted by the log of the old one', async () => {
  const { engine, call, source, destination } = await openNewProject()
  copy(source, destination)
  const colleague = startEngine()
  await colleague.call(projectApi.open, { folder: destination })
  addSentences(colleague.engine.project.db, numberedSentences(500, 'Letter'), 'imported')
  await writeNote(colleague.call, 1, 'theirs')
  await colleague.engine.close()
  // A checkpoint and a change of the file's times are no overwriting.
  engine.project.db.checkpoint()
  utimesSync(join(source, 'project.db'), 0, 0)
  await writeNote(call, 1, 'mine')

  writeFileSync(join(source, 'project.db'), readFileSync(join(destination, 'project.db')))
  await expect(writeNote(call, 2, 'lost')).rejects.toThrow('project.db was overwritten by another copy')
  await call(projectApi.open, { folder: source })
  expect(await readNote(call, 1)).toBe('theirs')
  expect(engine.project.db.get('PRAGMA integrity_check')).toEqual({ integrity_check: 'ok' })
})

posixTest('a move during a transaction, or during its commit, is not acknowledged', () => {
  for (const moment of ['SELECT 1', 'COMMIT']) {
    const directory = scratch()
    using db = new Database(join(directory, 'a.db'))
    const exec = db.exec.bind(db)
    vi.spyOn(db, 'exec').mockImplementation((sql) => (sql === moment && remove(directory), exec(sql)))
    expect(() => db.transaction(() => (db.exec('CREATE TABLE t (a)'), db.exec('SELECT 1')))).toThrow(DisplacedError)
  }
})

posixTest("a job's own connection refuses to commit, and its files do not recreate the project", async () => {
  const project = await Project.create(join(scratch(), 'project'))
  setProjectDirectory(project.info.folder)
  onTestFinished(() => setProjectDirectory(undefined))
  await writeFileAtomic(project.path('models', '1', 'a'), '')
  remove(project.info.folder)
  expect(() => addSentences(project.db, numberedSentences(1), 'imported')).toThrow(DisplacedError)
  await expect(writeFileAtomic(project.path('models', '2', 'a'), '')).rejects.toThrow('was moved or deleted')
  expect(existsSync(project.info.folder)).toBe(false)
})

posixTest('a build stops when its project is renamed, and is offered again at the new path', async () => {
  const { call, source, destination } = await openNewProject()
  const { corpus, kb, typeMap } = samplePaths()
  await call(dataApi.saveSources, { corpus: [corpus], kb: [kb], typeMap })
  await call(dataApi.build)
  await expect.poll(() => existsSync(join(source, 'silver')), { interval: 5, timeout: 60_000 }).toBe(true)
  renameSync(source, destination)
  expect((await call(jobsApi.list)).map((job) => [isActive(job), job.state === 'done'])).toEqual([[false, false]])
  expect(existsSync(source)).toBe(false)
  await call(projectApi.open, { folder: destination })
  expect(await call(jobsApi.unfinished)).toEqual([{ name: 'build' }])
})

posixTest('the last export directory follows a moved project, and is forgotten once it is gone', async () => {
  const { engine, call, source, destination } = await openNewProject()
  finish(engine.project.db, { one: '[Ada /person] wrote' })
  const exportTo = (folder: string) =>
    call(exchangeApi.export, { content: { kind: 'gold' }, format: 'wfb', folder, name: 'gold.jsonl' })
  await exportTo(join(source, 'releases'))
  renameSync(source, destination)
  await call(projectApi.open, { folder: destination })
  expect((await call(exchangeApi.overview)).folder).toBe(engine.project.path('releases'))

  const externalDirectory = scratch()
  await exportTo(externalDirectory)
  expect((await call(exchangeApi.overview)).folder).toBe(externalDirectory)
  remove(externalDirectory)
  expect((await call(exchangeApi.overview)).folder).toBe(engine.project.path('exports'))
})

// A training has a low priority, so it is slow beside other tests.
posixTest(
  'a training stops when its project is renamed, and resumes at the new path',
  { timeout: 300_000 },
  async () => {
    const { engine, call, source, destination } = await openNewProject()
    const sentences = Array.from({ length: 40 }, (_, index) => marked(`[Ada /person] wrote letter ${index}`))
    addGold(engine.project, sentences, 'train')
    await call(trainApi.setSettings, { encoder: await tinyEncoder() })
    await call(trainApi.start)
    const getStage = () => engine.jobs.all[0]?.progress.stage
    await expect.poll(getStage, { timeout: 140_000 }).toBe('Training')
    renameSync(source, destination)
    expect((await call(jobsApi.list)).map((job) => [isActive(job), job.state === 'done'])).toEqual([[false, false]])
    expect(existsSync(source)).toBe(false)

    await call(projectApi.open, { folder: destination })
    expect(await call(jobsApi.unfinished)).toEqual([{ name: 'train' }])
    await call(trainApi.resume)
    await expect.poll(getStage, { timeout: 140_000 }).toBe('Training')
    await call(jobsApi.cancel, { name: 'train' })
    expect([(await call(trainApi.status)).interrupted, existsSync(source)]).toEqual([true, false])
  },
)
