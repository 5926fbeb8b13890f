import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { browserTest, openWorkbench, screenshot } from '../support/e2e'
import { scratch } from '../support/scratch'
import { serve } from '../support/serve'

browserTest('creates a project where the user browses to, and reopens it from the recent ones', async () => {
  const { page } = await openWorkbench()
  const parent = scratch({ 'taken/notes.txt': 'mine', 'work/.keep': '' })
  await page.getByRole('button', { name: 'New project' }).click()
  expect(page.url()).not.toContain('token')
  await page.getByRole('textbox', { name: 'Location' }).fill(parent)
  await page.getByLabel('Name').fill('taken')
  await page.keyboard.press('Enter')
  await page.getByRole('alert').getByText('already holds files').waitFor()

  await page.getByRole('button', { name: 'Browse' }).click()
  await page.getByRole('button', { name: 'work', exact: true }).click()
  await page.getByText('No folders here').waitFor()
  await screenshot(page, 'browse')
  await page.getByRole('button', { name: 'Choose this folder' }).click()
  await page.getByLabel('Name').fill('Rivers')
  await page.keyboard.press('Enter')
  await page.getByLabel('Corpus').waitFor()
  expect(await page.title()).toBe('Data · Rivers · Handbox')
  await screenshot(page, 'data-empty')
  await page.getByRole('button', { name: 'Load others' }).click()
  await page
    .getByRole('dialog')
    .getByRole('textbox')
    .fill(join(scratch({ 'types.txt': '/river/delta' }), 'types.txt'))
  await page.getByText('Counting what this touches').waitFor({ state: 'detached' })
  await page.getByRole('dialog').locator('[type=submit]').click()
  await page.getByRole('link', { name: '2 types' }).waitFor()

  await page.getByRole('link', { name: 'Train' }).click()
  await page.getByText('Nothing to learn from yet').waitFor()
  await page.getByRole('button', { name: 'Projects' }).click()
  const recent = page.getByRole('button', { name: join('work', 'Rivers') })
  await recent.waitFor()
  await screenshot(page, 'home')
  await recent.click()
  await page.getByText('Nothing to learn from yet').waitFor()
})

browserTest('a window that was left open carries on once the new link has been opened', async () => {
  const project = join(scratch(), 'Rivers')
  const { page, context, server } = await openWorkbench({ project })
  await page.getByLabel('Corpus').waitFor()
  await server.stop('SIGKILL')
  const warning = page.getByText('this window then carries on')
  await warning.waitFor()

  const restarted = await serve({ project, port: server.port })
  onTestFinished(async () => void (await restarted.stop()))
  await (await context.newPage()).goto(restarted.url)
  await warning.waitFor({ state: 'hidden' })
  await page.getByRole('link', { name: 'Coverage' }).click()
  await page.getByText('Nothing to count yet').waitFor()
})

/** A model hub that has no second model, and stalls a quarter of the way through every file of the first. */
async function stallingHub(): Promise<string> {
  const hub = createServer(({ url }, response) => {
    if (url?.includes('absent')) response.writeHead(404).end()
    else response.writeHead(200, { 'content-length': 400 }).write(' '.repeat(100))
  })
  await once(hub.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => hub.close().closeAllConnections())
  return `http://127.0.0.1:${(hub.address() as AddressInfo).port}`
}

browserTest('the sample builds and shows its coverage; bad sources, downloads and cancelling are shown', async () => {
  const { page } = await openWorkbench({ env: { HF_ENDPOINT: await stallingHub(), HANDBOX_CACHE: scratch() } })
  await page.getByRole('button', { name: 'Open the sample' }).click()
  const build = page.getByRole('button', { name: 'Build', exact: true })
  await page.getByLabel('Knowledge base').fill('sources/missing.csv')
  await build.click()
  await page
    .getByRole('form')
    .getByText(/missing\.csv: there is no such file/)
    .waitFor()
  await page.getByRole('button', { name: 'Dismiss' }).click()
  await page.getByLabel('Knowledge base').fill('sources/kb.csv')
  await build.click()
  await page.getByText('from 132 articles').waitFor()
  await screenshot(page, 'data')

  await page.getByRole('link', { name: 'Coverage' }).click()
  await page.getByLabel('Find a type').fill('body of water')
  expect(await page.getByRole('row').count()).toBe(2)
  await page.getByLabel('Find a type').fill('')
  await screenshot(page, 'coverage')
  await page.getByLabel('Target', { exact: true }).fill('9999')
  await page.keyboard.press('Tab')
  await page.getByText('0 of 118').waitFor()

  await page.getByRole('link', { name: 'Train' }).click()
  await page.getByRole('button', { name: 'Train', exact: true }).click()
  const training = page.getByRole('region', { name: 'Training' })
  await training.getByText('Downloading sentence-transformers/all-MiniLM-L6-v2').waitFor()
  await page.reload()
  await training.getByText('25%').waitFor()
  await training.getByRole('button', { name: 'Cancel' }).click()
  await training.waitFor({ state: 'detached' })

  await page.getByText('Advanced settings', { exact: true }).click()
  await page.getByRole('textbox', { name: 'Encoder' }).fill('absent/model')
  await page.getByRole('button', { name: 'Train', exact: true }).click()
  const failure = page.getByRole('alert').getByText(/Training failed.*absent\/model/)
  await failure.waitFor()
  await page.getByRole('textbox', { name: 'Encoder' }).fill('')
  await page.getByRole('button', { name: 'Train', exact: true }).click()
  await failure.waitFor({ state: 'detached' })
})
