// What an output may take the place of.
import { execFileSync } from 'node:child_process'
import { existsSync, lstatSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { packagePath } from '@main/files/package-path'
import { writeSentences } from '@main/formats/write'
import { exportOnnx } from '@main/inference/export-onnx'
import { checkModelDestination } from '@main/model/folder'
import { exchangeApi } from '@shared/api/exchange'
import { numberedSentences } from '../support/edits'
import { testEngine } from '../support/project'
import { scratch } from '../support/scratch'
import { addGold } from '../support/trained-project'

const linuxTest = test.runIf(process.platform === 'linux')
const sentences = numberedSentences(2)

test("a gold set is not replaced once a split's folder holds a file of the user's", async () => {
  const { call, project } = await testEngine()
  addGold(project, sentences, 'train')
  const folder = scratch()
  const request = { content: { kind: 'gold-set' }, format: 'brat', folder, name: 'gold', overwrite: true } as const
  await call(exchangeApi.export, request)
  await call(exchangeApi.export, request)
  const notes = join('train', 'notes.docx')
  writeFileSync(join(folder, 'gold', notes), 'mine')
  await expect(call(exchangeApi.export, request)).rejects.toThrow(`holds ${notes}, which Handbox did not write`)
  expect(existsSync(join(folder, 'gold', notes))).toBe(true)
})

test("an ONNX export is not replaced once it holds a graph of the user's", async () => {
  const options = { model: packagePath('test/fixtures/format-1/project/models/1'), out: scratch(), overwrite: true }
  await exportOnnx(options)
  await exportOnnx(options)
  writeFileSync(join(options.out, 'typer_quantized.onnx'), 'mine')
  await expect(exportOnnx(options)).rejects.toThrow('holds typer_quantized.onnx')
})

test('the question before replacing names every file', async () => {
  const folder = scratch({ 'g.json': 'mine', 'g.config.xml': 'mine' })
  await expect(writeSentences(join(folder, 'g.json'), sentences, 'label-studio')).rejects.toThrow(
    /g\.json and .*g\.config\.xml: this already exists/,
  )
})

linuxTest('a link to an empty folder is written through', async () => {
  const [link, target] = [join(scratch(), 'link'), scratch()]
  symlinkSync(target, link)
  await writeSentences(link, sentences, 'brat')
  expect([lstatSync(link).isSymbolicLink(), readdirSync(target).length]).toEqual([true, 6])
})

test('the current folder is refused before a training, not after it', async () => {
  const before = process.cwd()
  process.chdir(scratch())
  await expect(checkModelDestination('.').finally(() => process.chdir(before))).rejects.toThrow('the current folder')
})

linuxTest('a pipe is never replaced', async () => {
  const pipe = join(scratch(), 'pipe')
  execFileSync('mkfifo', [pipe])
  await expect(writeSentences(pipe, sentences, 'wfb', { overwrite: true })).rejects.toThrow('a pipe or a device')
})

linuxTest("an export is refused in the project's own folder, also through a link", async () => {
  const { call, project } = await testEngine()
  const folder = join(scratch(), 'link')
  symlinkSync(project.info.folder, folder)
  await expect(
    call(exchangeApi.export, { content: { kind: 'gold' }, format: 'wfb', folder, name: 'project.db' }),
  ).rejects.toThrow("the project's own folder")
})
