// Every release must pass this with the fixtures as they are. If it fails, add a migration.
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import type { Project } from '@main/project/project'
import { historyApi } from '@shared/api/history'
import { projectApi } from '@shared/api/project'
import { readNote, writeNote } from '../support/edits'
import { FORMAT_1, modelAnswers, projectContents } from '../support/format-1'
import { testEngine } from '../support/project'
import { scratch } from '../support/scratch'

const written = JSON.parse(readFileSync(join(FORMAT_1, 'contents.json'), 'utf8'))

const layout = ({ db }: Project) => [
  db.all(`SELECT type, name FROM sqlite_schema ORDER BY name`),
  db.all(`SELECT t.name, c.name AS field, c.type FROM sqlite_schema t, pragma_table_info(t.name) c ORDER BY 1, c.cid`),
  db.all('SELECT * FROM history_tables ORDER BY name'),
]

test("a project of format 1 opens whole, has a new project's tables, and can be worked on", async () => {
  vi.stubEnv('HANDBOX_HOME', scratch())
  const { call, engine, project: fresh } = await testEngine()
  const expectedLayout = layout(fresh)
  const folder = scratch()
  cpSync(join(FORMAT_1, 'project'), folder, { recursive: true })
  await call(projectApi.open, { folder })
  expect(layout(engine.project)).toEqual(expectedLayout)
  expect(await projectContents(call)).toMatchObject(written.project)
  await call(historyApi.undo, { annotator: 'one' })
  expect(await readNote(call, 1)).toBe('first')
  await writeNote(call, 1, 'third')
  expect(await readNote(call, 1)).toBe('third')
})

test('a model of format 1 finds what it found when it was written', async () => {
  expect(written.model.flat().length).toBeGreaterThan(5)
  expect(await modelAnswers(join(FORMAT_1, 'project'))).toEqual(written.model)
})
