import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { beforeEach, expect, test, vi } from 'vitest'
import { writeFileAtomic } from '@main/files/atomic'
import { backUp } from '@main/project/backups'
import { Database } from '@main/project/database'
import { lockProject } from '@main/project/folder'
import { readManifest } from '@main/project/manifest'
import { type Migration, MIGRATIONS, PROJECT_FORMAT } from '@main/project/migrations'
import { addSentences } from '@main/project/pool'
import { Project } from '@main/project/project'
import { restore } from '@main/project/restore'
import { upgrade } from '@main/project/upgrade'
import { annotateApi } from '@shared/api/annotate'
import { backupsApi } from '@shared/api/backups'
import { historyApi } from '@shared/api/history'
import { projectApi } from '@shared/api/project'
import { numberedSentences, readNote, writeNote } from '../support/edits'
import { testEngine } from '../support/project'
import { scratch } from '../support/scratch'

beforeEach(() => void vi.stubEnv('HANDBOX_HOME', scratch()))

test('a backup restores as a new project, with its history, search and models, and the later work stays', async () => {
  const { call, project, engine } = await testEngine()
  addSentences(project.db, numberedSentences(3), 'imported')
  await writeNote(call, 1, 'first')
  await writeNote(call, 1, 'second')
  await writeFileAtomic(project.path('models', '1', 'weights.safetensors'), 'weights')
  await writeFileAtomic(project.path('silver', '.handbox-work', 'index'), 'made again by a build')
  const parent = scratch()
  const backup = (await call(backupsApi.make, { parent }))!
  await writeNote(call, 1, 'third')

  await expect(call(projectApi.open, { folder: backup })).rejects.toThrow('this is a backup')
  await call(backupsApi.restore, { backup, parent })
  await call(backupsApi.restore, { backup, parent })
  expect(readdirSync(parent).sort()).toEqual(['project (restored)', 'project (restored) 2', basename(backup)])
  expect(await readNote(call, 1)).toBe('second')
  await call(historyApi.undo, { annotator: 'one' })
  expect(await readNote(call, 1)).toBe('first')
  const { found } = await call(annotateApi.concordance, { annotator: 'one', query: 'Report 2', matchCase: true })
  expect(found.map(({ sentence }) => sentence.id)).toEqual([3])
  expect(readFileSync(engine.project.path('models', '1', 'weights.safetensors'), 'utf8')).toBe('weights')
  expect(readdirSync(engine.project.path('silver'))).toEqual([])

  await call(projectApi.open, { folder: project.info.folder })
  expect(await readNote(call, 1)).toBe('third')
})

test('refuses a backup into its own contents, and to restore what is damaged, newer or no backup', async () => {
  const { info, db } = await Project.create(scratch())
  const manifest = await readManifest(info.folder)
  await expect(backUp(info.folder, db, manifest, join(info.folder, 'models'))).rejects.toThrow('inside the folder')
  const parent = scratch()
  await expect(restore(info.folder, parent)).rejects.toThrow('not a backup')
  const newer = await backUp(info.folder, db, { ...manifest, format: PROJECT_FORMAT + 1 }, scratch())
  await expect(restore(newer, parent)).rejects.toThrow('a newer Handbox')
  const backup = await backUp(info.folder, db, manifest, scratch())
  const bytes = readFileSync(join(backup, 'project.db'))
  for (const damaged of [Buffer.from(bytes).fill(255, 4096, 8192), bytes.subarray(0, 20_000), '']) {
    writeFileSync(join(backup, 'project.db'), damaged)
    await expect(restore(backup, parent)).rejects.toThrow('this backup is damaged')
  }
  expect(readdirSync(parent)).toEqual([])
})

test("a project's name cannot lead a backup or a restore out of the chosen folder", async () => {
  const { info, db } = await Project.create(scratch())
  const parent = join(scratch(), 'chosen')
  const backup = await backUp(info.folder, db, { ...(await readManifest(info.folder)), name: '../up' }, parent)
  expect([dirname(backup), dirname(await restore(backup, parent))]).toEqual([parent, parent])
})

const addColours: Migration = (db) => db.exec('CREATE TABLE colours (name TEXT)')
const addTeal: Migration = (db) => void db.run('INSERT INTO colours VALUES (?)', 'teal')

async function closedProject() {
  const project = await Project.create(scratch())
  project.close()
  const { folder } = project.info
  const manifest = await readManifest(folder)
  return { folder, run: (...later: Migration[]) => upgrade(folder, manifest, [...MIGRATIONS, ...later]) }
}

const formats = (folder: string) => [
  JSON.parse(readFileSync(join(folder, 'handbox.json'), 'utf8')).format,
  new Database(join(folder, 'project.db')).format,
]

test('migrates in order, after a backup that the earlier version can restore', async () => {
  const { folder, run } = await closedProject()
  await run(addColours, addTeal)
  expect(formats(folder)).toEqual([PROJECT_FORMAT + 2, PROJECT_FORMAT + 2])
  expect(new Database(join(folder, 'project.db')).all('SELECT * FROM colours')).toEqual([{ name: 'teal' }])
  const [backup] = readdirSync(join(folder, 'backups'))
  const { db, hierarchy } = await Project.open(await restore(join(folder, 'backups', backup), scratch()))
  expect(hierarchy.labels).toHaveLength(118)
  expect(() => db.all('SELECT * FROM colours')).toThrow('no such table')
})

test('a migration that fails changes nothing, and none runs without a backup or beside another engine', async () => {
  const { folder, run } = await closedProject()
  const unlock = lockProject(folder)
  await expect(run(addColours)).rejects.toThrow('another Handbox')
  unlock()
  writeFileSync(join(folder, 'backups'), 'in the way')
  await expect(run(addColours)).rejects.toThrow('EEXIST')
  expect(formats(folder)).toEqual([PROJECT_FORMAT, PROJECT_FORMAT])

  const other = await closedProject()
  await expect(other.run(addColours, addColours)).rejects.toThrow('already exists')
  const { db } = await Project.open(other.folder)
  expect(() => db.all('SELECT * FROM colours')).toThrow('no such table')
})

test('after a kill between the database and the manifest, the old version refuses and the new one finishes', async () => {
  const { folder, run } = await closedProject()
  const db = new Database(join(folder, 'project.db'))
  addColours(db)
  db.format = PROJECT_FORMAT + 1
  await expect(Project.open(folder)).rejects.toThrow('a newer Handbox')
  await run(addColours)
  expect(formats(folder)).toEqual([PROJECT_FORMAT + 1, PROJECT_FORMAT + 1])
  expect(existsSync(join(folder, 'backups'))).toBe(false)
})
