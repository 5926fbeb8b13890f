// Real limits, set with Linux's own tools on the engine that each test starts.
import { execFileSync } from 'node:child_process'
import { chmodSync, cpSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { writeOutput } from '@main/files/output'
import { samplePaths } from '@main/files/sample'
import { addSentences } from '@main/project/pool'
import { Project } from '@main/project/project'
import { backupsApi } from '@shared/api/backups'
import { exchangeApi } from '@shared/api/exchange'
import { projectApi } from '@shared/api/project'
import { typesApi } from '@shared/api/types'
import { handbox } from '../support/cli'
import { jobEnded, numberedSentences, readNote, writeNote } from '../support/edits'
import { testEngine } from '../support/project'
import { jsonLines, scratch } from '../support/scratch'
import { serve } from '../support/serve'

const linuxTest = test.runIf(process.platform === 'linux')

linuxTest('with no room, each write is refused with its cause; with room again, all goes on', async () => {
  const files = scratch({ 'a.jsonl': jsonLines(numberedSentences(300)), 'out/gold.jsonl': 'mine' })
  const project = join(scratch(), 'project')
  const { call, pid, stop } = await serve({ project })
  onTestFinished(async () => void (await stop()))
  const limitFiles = (bytes: string) => execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`])
  await call(exchangeApi.import, { path: join(files, 'a.jsonl'), layer: 'two' })
  await writeNote(call, 1, 'before')
  await writeNote(call, 1, 'finished', 'three', 'done')

  limitFiles('10000')
  await expect(writeNote(call, 1, 'refused')).rejects.toThrow(/project\.db: the disk .* has space/)
  const folder = join(files, 'out')
  const content = { kind: 'layer', layer: 'two' } as const
  await expect(
    call(exchangeApi.export, { content, format: 'wfb', folder, name: 'gold.jsonl', overwrite: true }),
  ).rejects.toThrow(/gold\.jsonl: the disk or your account allows no file this large/)
  await expect(call(backupsApi.make, { parent: folder }).then(() => jobEnded(call, 'backup'))).rejects.toThrow(
    /backup [^/]*\d\/project\.db: .* has space/,
  )
  expect(readdirSync(folder)).toEqual(['gold.jsonl'])
  expect(readFileSync(join(folder, 'gold.jsonl'), 'utf8')).toBe('mine')
  expect(await readNote(call, 1)).toBe('before')
  // An export to a disk with room is what a user would now want.
  await expect(
    call(exchangeApi.export, {
      content: { kind: 'layer', layer: 'three' },
      format: 'wfb',
      folder,
      name: 'small.jsonl',
    }),
  ).resolves.toEqual({ written: [join(folder, 'small.jsonl')] })

  limitFiles('unlimited')
  await writeNote(call, 2, 'after')
  await stop('SIGKILL')
  const { db } = await Project.open(project)
  expect(db.all('PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }])
  expect(db.all(`SELECT mentions ->> '$[0].note' AS note FROM annotations WHERE layer = 'one'`)).toEqual([
    { note: 'before' },
    { note: 'after' },
  ])
})

linuxTest('a read-only project is refused untouched, and a read-only destination is named', async () => {
  const project = await Project.create(scratch())
  addSentences(project.db, numberedSentences(1), 'imported')
  project.close()
  // A copy, since the closed connection removes its log files whenever it is collected.
  const folder = realpathSync(scratch())
  cpSync(project.info.folder, folder, { recursive: true })
  writeFileSync(join(folder, '.lock'), '')
  const contents = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'hex')])
  const [before, readOnly] = [contents(), scratch()]
  // Root writes anywhere, unless it gives that power up.
  const under = process.getuid!() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : []
  const { call, stop } = await serve({ home: scratch(), under })
  onTestFinished(async () => void (await stop()))

  for (const path of [folder, join(folder, 'project.db'), join(folder, '.lock')]) {
    chmodSync(path, 0o555)
    await expect(call(projectApi.open, { folder })).rejects.toThrow(`${path}: this is read-only`)
    chmodSync(path, 0o755)
  }
  expect(contents()).toEqual(before)

  chmodSync(readOnly, 0o555)
  await expect(call(projectApi.create, { parent: readOnly, name: 'New' })).rejects.toThrow('permission was denied')
  await call(projectApi.open, { folder })
  await call(backupsApi.make, { parent: readOnly })
  await expect(jobEnded(call, 'backup')).rejects.toThrow('permission was denied')
  await writeNote(call, 1, 'still works')
})

linuxTest('a build with no room says so', async () => {
  const { corpus, kb, typeMap } = samplePaths()
  const build = ['build', '--corpus', corpus, '--kb', kb, '--type-map', typeMap, '--out', scratch()]
  const { stderr } = await handbox(build, {}, ['prlimit', '--fsize=40000'])
  expect(stderr).toMatch(/: the disk (failed .* has space|or your account allows no file this large)/)
})

test('an empty database is refused as damaged', async () => {
  const folder = scratch({ 'handbox.json': '{"format": 1, "id": "a", "name": "A"}', 'project.db': '' })
  await expect(Project.open(folder)).rejects.toThrow('project.db: this file is damaged')
})

test("the engine opens none of the project's locked files as a file of types", async () => {
  const { call, project } = await testEngine()
  await expect(call(typesApi.preview, { kind: 'load', source: project.path('project.db') })).rejects.toThrow(
    "the project's own files",
  )
})

test('an output does not replace a file that appeared while it was being made', async () => {
  const folder = scratch()
  const file = join(folder, 'out.txt')
  function* content() {
    writeFileSync(file, 'mine')
    yield 'theirs'
  }
  await expect(writeOutput(file, content())).rejects.toThrow('already exists')
  expect([readdirSync(folder), readFileSync(file, 'utf8')]).toEqual([['out.txt'], 'mine'])
})
