import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { backUp } from '@main/project/backups'
import { readGold } from '@main/project/gold'
import { saveAnnotation } from '@main/project/layers'
import { readManifest, writeManifest } from '@main/project/manifest'
import { addSentences } from '@main/project/pool'
import { Project } from '@main/project/project'
import { restore } from '@main/project/restore'
import { listRuns } from '@main/project/runs'
import { readBuildReport } from '@main/project/silver'
import { numberedSentences } from '../support/edits'
import { FORMAT_1 } from '../support/format-1'
import { scratch } from '../support/scratch'

async function createBackup(hasChecksums: boolean, prepare?: (project: Project) => void) {
  const directory = scratch()
  cpSync(join(FORMAT_1, 'project'), directory, { recursive: true })
  const project = await Project.open(directory)
  prepare?.(project)
  const backup = await backUp(directory, project.db, project.manifest, scratch())
  if (!hasChecksums) await writeManifest(backup, { ...(await readManifest(backup)), files: undefined })
  return { backup, gold: await readGold(project.db) }
}

const truncateToHalf = (file: string) => truncateSync(file, statSync(file).size >> 1)
const keepFirstLine = (file: string) => truncateSync(file, readFileSync(file).indexOf('\n') + 1)

const FAULTS: [path: string, damage: (file: string) => void, expected: string][] = [
  ['project.db', rmSync, 'is missing'],
  ['project.db', truncateToHalf, 'is truncated'],
  ['models/1/weights.safetensors', rmSync, 'is missing'],
  ['models/1/weights.safetensors', truncateToHalf, 'is truncated'],
  ['models/1/tokenizer.json', (file) => truncateSync(file), 'is truncated'],
  ['silver/report.json', rmSync, 'is missing'],
  ['silver/names.jsonl', (file) => truncateSync(file, 5), 'is truncated'],
  ['silver/sentences.jsonl', keepFirstLine, 'is truncated'],
  ['sources/kb.csv', rmSync, 'is missing'],
]

test.for([true, false])('each faulty file is named and nothing is restored (checksums: %s)', async (hasChecksums) => {
  const { backup, gold } = await createBackup(hasChecksums)
  const parent = scratch()
  for (const [path, damage, expected] of FAULTS) {
    const bytes = readFileSync(join(backup, path))
    damage(join(backup, path))
    await expect(restore(backup, parent)).rejects.toThrow(`nothing was restored.\n${path} ${expected}`)
    writeFileSync(join(backup, path), bytes)
  }
  expect(readdirSync(parent)).toEqual([])
  const restored = await Project.open(await restore(backup, parent))
  expect([await readGold(restored.db), listRuns(restored).length]).toEqual([gold, 1])
  expect(await readManifest(restored.info.folder)).not.toHaveProperty('files')
})

test('checksums find a changed byte, and files that were added to a backup are not restored', async () => {
  const { backup } = await createBackup(true)
  writeFileSync(join(backup, 'silver', 'sentences (conflicted copy).jsonl'), '{}\n')
  expect(readdirSync(join(await restore(backup, scratch()), 'silver'))).toHaveLength(6)
  for (const path of ['models/1/weights.safetensors', 'sources/Journey.md']) {
    const bytes = readFileSync(join(backup, path))
    bytes[bytes.length - 1]! ^= 1
    writeFileSync(join(backup, path), bytes)
  }
  await expect(restore(backup, scratch())).rejects.toThrow(
    'models/1/weights.safetensors was altered.\nsources/Journey.md was altered.',
  )
})

test.for([true, false])('what is intact is restored on request (checksums: %s)', async (hasChecksums) => {
  const { backup, gold } = await createBackup(hasChecksums)
  truncateToHalf(join(backup, 'models/1/weights.safetensors'))
  keepFirstLine(join(backup, 'silver/sentences.jsonl'))
  const project = await Project.open(await restore(backup, scratch(), true))
  expect([await readGold(project.db), listRuns(project), await readBuildReport(project)]).toEqual([gold, [], null])
  expect(readdirSync(project.path('incomplete models 1'))).toEqual([
    'handbox-model.json',
    'tokenizer.json',
    'training.json',
  ])
  expect(existsSync(project.path('sources', 'kb.csv'))).toBe(true)
})

test('the readable rows of a damaged database are recovered', async () => {
  const { backup, gold } = await createBackup(true, ({ db }) =>
    db.transaction(() => {
      const sentences = numberedSentences(600)
      for (const [index, id] of addSentences(db, sentences, 'imported').entries()) {
        const mentions = [{ ...sentences[index]!.mentions[0]!, note: `note ${index}.` }]
        saveAnnotation(db, id, 'one', { ...sentences[index]!, mentions, status: 'done' })
      }
    }),
  )
  const file = join(backup, 'project.db')
  const bytes = readFileSync(file)
  const getPageStart = (text: string) => bytes.indexOf(text) & ~4095
  const recoverGold = async (content: Buffer) => {
    writeFileSync(file, content)
    const project = await Project.open(await restore(backup, scratch(), true))
    expect(project.db.get('PRAGMA integrity_check')).toEqual({ integrity_check: 'ok' })
    const recovered = await readGold(project.db)
    expect(gold).toEqual(expect.arrayContaining(recovered))
    return recovered.length
  }
  const zeroed = Buffer.from(bytes)
  for (const start of ['note 200.', 'note 400.'].map(getPageStart)) zeroed.fill(0, start, start + 4096)
  // A page holds fewer than 50 annotations.
  expect(await recoverGold(zeroed)).toBeGreaterThan(gold.length - 100)
  expect(await recoverGold(bytes.subarray(0, getPageStart('note 400.')))).toBeGreaterThan(350)
  expect(await recoverGold(Buffer.from('not a database'))).toBe(0)
})
