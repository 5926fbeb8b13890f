import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { Events } from '@main/project/events'
import { withNewManifest } from '@main/project/manifest'
import { Project } from '@main/project/project'
import { openSample } from '@main/project/sample-project'
import { setting } from '@main/project/settings'
import { sources } from '@main/project/sources'
import { Hierarchy } from '@shared/hierarchy'
import { scratch } from '../support/scratch'

const colour = setting('colour', 'none')
const contents = (folder: string) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'hex')])

test('keeps settings and types, and a copy of the folder is a project with another key', async () => {
  const project = await Project.create(scratch())
  expect(project.hierarchy.labels).toHaveLength(118)
  project.settings.set(colour, 'teal')
  project.setHierarchy(Hierarchy.fromLabels(['/river/delta']))
  project.close()
  const copy = scratch()
  cpSync(project.info.folder, copy, { recursive: true })
  const reopened = await Project.open(copy)
  expect(reopened.settings.get(colour)).toBe('teal')
  expect(reopened.hierarchy.labels).toEqual(['/river', '/river/delta'])
  expect(reopened.info.key).not.toBe(project.info.key)
  expect((await Project.open(project.info.folder)).info.key).toBe(project.info.key)
})

test('a closed project refuses requests, and is whole without its write-ahead log', async () => {
  const project = await Project.create(scratch())
  project.settings.set(colour, 'teal')
  project.close()
  expect(() => project.db.transaction(() => {})).toThrow('has been closed')
  const copy = scratch()
  for (const name of ['handbox.json', 'project.db']) cpSync(project.path(name), join(copy, name))
  expect((await Project.open(copy)).settings.get(colour)).toBe('teal')
})

test('refuses a project from a newer version without touching it', async () => {
  const folder = scratch({ 'handbox.json': '{"format": 2}', 'project.db': 'a later layout' })
  const before = contents(folder)
  await expect(Project.open(folder)).rejects.toThrow('a newer Handbox')
  expect(contents(folder)).toEqual(before)
})

test('names a missing or damaged file, and makes no empty database in its place', async () => {
  const { info } = await Project.create(scratch())
  const copy = scratch({
    'handbox.json': readFileSync(join(info.folder, 'handbox.json')),
    'project.db': 'x'.repeat(999),
  })
  await expect(Project.open(copy)).rejects.toThrow(/project\.db: this file is damaged/)
  rmSync(join(copy, 'project.db'))
  await expect(Project.open(copy)).rejects.toThrow(/project\.db: this file is missing/)
  expect(existsSync(join(copy, 'project.db'))).toBe(false)
  writeFileSync(join(copy, 'handbox.json'), '{')
  await expect(Project.open(copy)).rejects.toThrow(/handbox\.json: this file is damaged/)
})

test("makes no project among a user's files", async () => {
  const folder = scratch({ 'thesis.txt': 'mine' })
  await expect(Project.create(folder)).rejects.toThrow('already holds files')
  expect(readdirSync(folder)).toEqual(['thesis.txt'])
})

test('a project whose making was cut short is made again, but one that lost its manifest is left alone', async () => {
  const folder = join(scratch(), 'Sample')
  const cutShort = withNewManifest(folder, { format: 1, id: 'a', name: 'Sample' }, async () => {
    for (const name of ['project.db', 'project.db-wal']) writeFileSync(join(folder, name), 'half')
    throw new Error('killed')
  })
  await expect(cutShort).rejects.toThrow('killed')
  const project = await openSample(dirname(folder), new Events())
  expect([project.info.name, project.hierarchy.labels.length]).toEqual(['Sample', 118])
  expect(existsSync(project.path(project.settings.get(sources).kb[0]))).toBe(true)
  project.close()

  for (const name of ['handbox.json', 'sources']) rmSync(join(folder, name), { recursive: true })
  const before = contents(folder)
  await expect(Project.create(folder)).rejects.toThrow('already holds files')
  expect(contents(folder)).toEqual(before)
})

test('of two makings in one folder at once, only one goes ahead', async () => {
  const folder = scratch()
  const outcomes = await Promise.allSettled([Project.create(folder), Project.create(folder)])
  expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected'])
  expect((await Project.open(folder)).hierarchy.labels).toHaveLength(118)
})

test('a failed transaction leaves no trace, in the cached types either', async () => {
  const project = await Project.create(scratch())
  const failing = () =>
    project.db.transaction(() => {
      project.setHierarchy(Hierarchy.fromLabels(['/lost']))
      expect(project.hierarchy.labels).toEqual(['/lost'])
      throw new Error('stop')
    })
  project.db.transaction(() => {
    project.settings.set(colour, 'kept')
    expect(failing).toThrow('stop')
  })
  expect(failing).toThrow('stop')
  expect(project.settings.get(colour)).toBe('kept')
  expect(project.hierarchy.labels).toHaveLength(118)
})

test('says so when the disk is full, and stays usable', async () => {
  const project = await Project.create(scratch())
  project.db.exec('PRAGMA max_page_count = 1')
  const fill = () => project.db.transaction(() => project.settings.set(colour, 'x'.repeat(1e6)))
  expect(fill).toThrow(/project\.db: the disk is full/)
  project.db.exec('PRAGMA max_page_count = 100000')
  project.settings.set(colour, 'teal')
  expect(project.settings.get(colour)).toBe('teal')
})
