import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { beginRun, begunFolder } from '@main/project/begun-run'
import { Project } from '@main/project/project'
import { listRuns, nextRun } from '@main/project/runs'
import { trainSettings, wishesOf } from '@main/project/train-settings'
import { trainingFilesIn } from '@main/project/training-files'
import { hasCheckpoint } from '@main/training/checkpoints'
import { train } from '@main/training/train'
import { TrainSettings } from '@shared/api/train'
import { browserTest, openWorkbench, screenshot } from '../support/e2e'
import { numberedSentences } from '../support/edits'
import { scratch } from '../support/scratch'
import { tinyEncoder } from '../support/tiny-encoder'
import { toySentences } from '../support/toy-data'
import { addGold } from '../support/trained-project'

async function toyProject() {
  const project = await Project.create(join(scratch(), 'project'))
  onTestFinished(() => project.close())
  addGold(project, toySentences(40), 'train')
  return project
}

browserTest('estimates each effort, and offers the LSTM when the encoder cannot be downloaded', async () => {
  const hub = createServer((_, response) => response.writeHead(503).end()).listen(0, '127.0.0.1')
  await once(hub, 'listening')
  onTestFinished(() => void hub.close())
  const env = { HF_ENDPOINT: `http://127.0.0.1:${(hub.address() as AddressInfo).port}` }
  const { page } = await openWorkbench({ project: (await toyProject()).info.folder, screen: 'train', env })

  for (const effort of ['Quick', 'Standard', 'Best'])
    await page.getByRole('radio', { name: new RegExp(`^${effort}, about \\d+ (s|min|h)`) }).waitFor()
  await page.getByText('Advanced settings').click()
  await page.getByLabel('Encoder', { exact: true }).fill('some/absent-encoder')
  await page.getByRole('radio', { name: /^Quick.*First downloads absent-encoder/ }).waitFor()
  await page.getByLabel('Device').selectOption('cpu')
  await screenshot(page, 'train-settings')
  await page.getByRole('button', { name: 'Train', exact: true }).click()
  await page.getByRole('button', { name: 'Train the LSTM' }).waitFor()
  expect(await page.getByText('Training failed').textContent()).toMatch(/absent-encoder \(.*\)\.$/)
  await screenshot(page, 'train-offline')
  await page.getByRole('button', { name: 'Train the LSTM' }).click()
  const training = page.getByRole('region', { name: 'Training' })
  await training.getByText(/Device: Processor\. \w/).waitFor({ timeout: 60_000 })
  await training.getByRole('button', { name: 'Cancel' }).click()
  await page.getByLabel('GloVe file').waitFor()
})

/** A training on 40 sentences that stopped after its first checkpoint, and 10 more that were finished since. */
async function interruptedProject() {
  const project = await toyProject()
  const settings = TrainSettings.parse({ encoder: await tinyEncoder(), head: 'vector' })
  const [out, stop] = [nextRun(project).folder, new AbortController()]
  const watcher = { signal: stop.signal, onProgress: () => hasCheckpoint(out) && stop.abort(new Error('Stopped.')) }
  await beginRun(project, { settings })
  const options = { ...trainingFilesIn(begunFolder(project)), ...wishesOf(settings), checkpointSeconds: 0.01, out }
  await expect(train(options, watcher)).rejects.toThrow('Stopped.')
  addGold(project, numberedSentences(10), 'train')
  project.settings.set(trainSettings, { ...settings, head: 'box' })
  return project
}

const learnedFrom = ({ summary: { sentences } }) => sentences.gold + sentences.dev

browserTest('starts an interrupted training afresh, with the present sentences and settings', async () => {
  const project = await interruptedProject()
  const { page } = await openWorkbench({ project: project.info.folder, screen: 'train' })
  await page.getByRole('button', { name: 'Start afresh' }).waitFor()
  await screenshot(page, 'train-interrupted')
  await page.getByRole('button', { name: 'Start afresh' }).click()
  await page.getByRole('row', { name: /suggests/ }).waitFor({ timeout: 100_000 })
  const [run] = listRuns(project)
  expect([run.summary.resumedAt, learnedFrom(run), run.settings.head]).toEqual([undefined, 50, 'box'])
})

browserTest('goes on with an interrupted training although the gold has changed, and exports its model', async () => {
  const project = await interruptedProject()
  const { page } = await openWorkbench({ project: project.info.folder, screen: 'train' })
  await page.getByRole('button', { name: 'Continue training' }).click()
  await page.getByText('It went on from a checkpoint').waitFor({ timeout: 60_000 })
  await page.getByRole('row', { name: /Quick · Vectors.*suggests/ }).waitFor({ timeout: 100_000 })
  await screenshot(page, 'train-done')
  expect(listRuns(project)[0].summary.resumedAt).toBeGreaterThan(0)
  expect(learnedFrom(listRuns(project)[0])).toBe(40)
  expect(readdirSync(project.path('models'))).toEqual(['1'])
  await page.getByRole('button', { name: 'Train again' }).waitFor()

  const parent = scratch()
  await page.getByRole('button', { name: 'Export as ONNX' }).click()
  await page.getByLabel('Save in').fill(parent)
  await page.keyboard.press('Enter')
  await page.getByText('Exported to').waitFor()
  expect(readdirSync(join(parent, 'model-1-onnx'))).toContain('encoder.onnx')
})
