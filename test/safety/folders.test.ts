import { cpSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { buffer, text } from 'node:stream/consumers'
import { pack } from 'tar-stream'
import { expect, test } from 'vitest'
import { listFiles } from '@main/files/list-files'
import { loadHierarchy } from '@main/formats/hierarchy'
import { writeSentences } from '@main/formats/write'
import { packagePath } from '@main/files/package-path'
import { readModel } from '@main/model/folder'
import { Project } from '@main/project/project'
import { readImport } from '@main/project/read-import'
import { locateSources } from '@main/project/sources'
import { openInputs } from '@main/sources/inputs'
import { dataApi } from '@shared/api/data'
import { exchangeApi } from '@shared/api/exchange'
import { numberedSentences } from '../support/edits'
import { testEngine } from '../support/project'
import { jsonLines, scratch } from '../support/scratch'

const LEADS_OUT = 'this link leads out of the chosen folder'
const outside = scratch({ 'private.txt': 'Oslo is private.' })
const privateFile = join(outside, 'private.txt')
// Windows lets only an administrator link to a file.
const linkTest = test.skipIf(process.platform === 'win32')

linkTest.each([outside, privateFile])(
  'a link in a chosen folder is followed only to what was chosen too',
  async (to) => {
    const folder = scratch({ 'a.txt': 'Public.' })
    symlinkSync(to, join(folder, 'link'))
    await expect(readImport({ path: folder }, {})).rejects.toThrow(LEADS_OUT)
    expect(await listFiles([folder, outside])).toHaveLength(2)
    expect(await listFiles([join(folder, 'link')])).toHaveLength(1)
  },
)

linkTest('a file that is read because it lies beside the chosen one cannot be a link out', async () => {
  const gold = jsonLines(numberedSentences(1))
  const folder = scratch({
    'a.ann': 'T1\tcity 0 4\tOslo',
    'b.txt': 'city',
    'train.jsonl': gold,
    'handbox-card.json': '{}',
  })
  for (const name of ['a.txt', 'b_definition.txt', 'types.tsv']) symlinkSync(privateFile, join(folder, name))
  for (const name of ['a.ann', 'train.jsonl'])
    await expect(readImport({ path: join(folder, name) }, {})).rejects.toThrow(LEADS_OUT)
  await expect(loadHierarchy(join(folder, 'b.txt'))).rejects.toThrow(LEADS_OUT)
})

linkTest("neither a brat folder's extras nor a model's file can be a link out", async () => {
  const brat = scratch({ 'a.ann': 'T1\tcity 0 4\tOslo', 'a.txt': 'Oslo' })
  symlinkSync(privateFile, join(brat, 'handbox-brat.jsonl'))
  await expect(readImport({ path: join(brat, 'a.ann') }, {})).rejects.toThrow(LEADS_OUT)
  const model = scratch()
  cpSync(packagePath('test/fixtures/format-1/project/models/1'), model, { recursive: true })
  rmSync(join(model, 'tokenizer.json'))
  symlinkSync(privateFile, join(model, 'tokenizer.json'))
  await expect(readModel(model)).rejects.toThrow(LEADS_OUT)
})

linkTest(
  'a source inside the project is remembered from there, and cannot be a link out unless it is named in full',
  async () => {
    const { call, project } = await testEngine()
    mkdirSync(project.path('pages', 'new'), { recursive: true })
    symlinkSync(outside, project.path('articles'))
    const corpus = [project.path('pages', 'new'), project.path('articles'), outside]
    await call(dataApi.saveSources, { corpus, kb: [], typeMap: '' })
    expect((await call(dataApi.status)).sources).toEqual({ corpus: corpus.with(0, 'pages/new'), kb: [], typeMap: '' })
    expect((await locateSources(project)).corpus).toEqual(corpus)
    await call(dataApi.saveSources, { corpus: ['articles'], kb: [], typeMap: '' })
    await expect(locateSources(project)).rejects.toThrow(LEADS_OUT)
  },
)

linkTest.each(['models', 'silver/.handbox-work', '.lock'])('a project whose %s is a link is refused', async (name) => {
  const project = await Project.create(scratch())
  mkdirSync(dirname(project.path(name)), { recursive: true })
  rmSync(project.path(name), { force: true })
  symlinkSync(outside, project.path(name))
  await expect(Project.open(project.info.folder)).rejects.toThrow('this is a link')
})

test("an archive's links are skipped, and its members are never written", async () => {
  const archive = pack()
  archive.entry({ name: 'soft.txt', type: 'symlink', linkname: privateFile })
  archive.entry({ name: 'hard.txt', type: 'link', linkname: privateFile })
  archive.entry({ name: '../up.txt' }, 'Above.')
  archive.entry({ name: join(outside, 'absolute.txt') }, 'Member.')
  archive.finalize()
  const folder = scratch({ 'in/a.tar': await buffer(archive) })
  const read = []
  for await (const { bytes } of openInputs(await listFiles([join(folder, 'in')]), {})) read.push(await text(bytes))
  expect(read).toEqual(['Member.'])
  expect(readdirSync(folder, { recursive: true })).toEqual(['in', join('in', 'a.tar')])
  expect(readdirSync(outside)).toEqual(['private.txt'])
})

test("neither an export's name nor a document's can lead out of the export's folder", async () => {
  const { call } = await testEngine()
  const folder = scratch()
  for (const name of ['../up', '..', '..\\up'])
    await expect(call(exchangeApi.export, { content: { kind: 'gold' }, format: 'wfb', folder, name })).rejects.toThrow(
      'without slashes',
    )
  const sentences = numberedSentences(1).map((sentence) => ({ ...sentence, fileid: '../up' }))
  await writeSentences(join(folder, 'brat'), sentences, 'brat')
  expect(readdirSync(folder)).toEqual(['brat'])
})
