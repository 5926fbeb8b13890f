// What the Train screen says about scores, cancelled work and the model in use.
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { Project } from '@main/project/project'
import { chosenRun, listRuns } from '@main/project/runs'
import { trainSettings } from '@main/project/train-settings'
import { trainApi, TrainSettings } from '@shared/api/train'
import { browserTest, openWorkbench, screenshot } from '../support/e2e'
import { FORMAT_1 } from '../support/format-1'
import { scratch } from '../support/scratch'
import { tinyEncoder } from '../support/tiny-encoder'
import { toySentences } from '../support/toy-data'
import { addGold, addRun, adoptModel } from '../support/trained-project'

browserTest('headlines no score from a few sentences, and says what a cancelled training kept', async () => {
  const project = await Project.create(join(scratch(), 'project'))
  onTestFinished(() => project.close())
  const sentences = toySentences(40)
  addGold(project, sentences.slice(0, 28), 'train')
  addGold(project, sentences.slice(28, 32), 'dev')
  addGold(project, sentences.slice(32), 'test')
  await adoptModel(project, join(FORMAT_1, 'project/models/1'))
  await addRun(project, { epochs: 2 })
  // Enough that the next training is still running when it is cancelled.
  addGold(project, toySentences(1500, 2), 'train')
  project.settings.set(trainSettings, TrainSettings.parse({ encoder: await tinyEncoder() }))
  const { page, server } = await openWorkbench({ project: project.info.folder, screen: 'train' })
  page.setDefaultTimeout(60_000)
  const getRowText = (index: number) => page.getByRole('row').nth(index).innerText()

  await page
    .getByText('It learned from 0 silver and 28 gold sentences. It stopped on 4 other sentences of the dev')
    .waitFor()
  expect(await getRowText(1)).toMatch(/4 gold dev\s+8 mentions(\s+too few to tell\s+[\d.]+–[\d.]+){2}/)
  // The run that format 1 stored scored 100 on four sentences.
  expect(await getRowText(2)).toMatch(/4 held out(\s+too few to tell\s+no interval){2}/)
  await page.getByRole('row').last().scrollIntoViewIfNeeded()
  await screenshot(page, 'train-few-sentences')

  await page.getByRole('button', { name: 'Train again' }).click()
  const training = page.getByRole('region', { name: 'Training' })
  await training.getByRole('heading', { name: 'Loss' }).waitFor()
  expect(await page.getByRole('button', { name: 'Use this one' }).isDisabled()).toBe(true)
  await expect(server.call(trainApi.choose, { run: 1 })).rejects.toThrow('“Training” is still running')
  expect(chosenRun(project).id).toBe(2)
  await training.getByRole('button', { name: 'Cancel' }).click()
  await page.getByText(/was cancelled before it made a model\. A checkpoint holds the first \d+ s/).waitFor()
  addGold(project, toySentences(3, 3), 'test')
  await page.reload()
  await page.getByText('Continuing leaves out the 3 sentences held out since then').waitFor()
  await screenshot(page, 'train-cancelled')

  await page.getByRole('button', { name: 'Use this one' }).click()
  await expect.poll(() => getRowText(2), { timeout: 60_000 }).toContain('suggests')
  expect(listRuns(project).map(({ suggests }) => suggests)).toEqual([false, true])
})
