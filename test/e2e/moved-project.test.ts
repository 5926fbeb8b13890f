import { cpSync, existsSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { addSentences } from '@main/project/pool'
import { Project } from '@main/project/project'
import { annotateApi } from '@shared/api/annotate'
import { backupsApi } from '@shared/api/backups'
import { browserTest, openWorkbench, screenshot } from '../support/e2e'
import { numberedSentences } from '../support/edits'
import { keys } from '../support/keys'
import { waitUntilReadable } from '../support/repeated-input'
import { scratch } from '../support/scratch'
import { startAnnotating } from '../support/start-annotating'

async function openNewProject() {
  const project = await Project.create(join(scratch(), 'Rivers'))
  addSentences(project.db, numberedSentences(20), 'imported')
  project.close()
  const directory = project.info.folder
  return { directory, ...(await openWorkbench({ project: directory, screen: 'annotate?order=sequence' })) }
}

browserTest.skipIf(process.platform === 'win32')('edits during and after a move reach the moved project', async () => {
  const { page, server, directory } = await openNewProject()
  await startAnnotating(page, 'one')
  const finishSentence = async (id: number) => {
    await page.locator(`[data-sentence="${id}"]`).waitFor()
    await waitUntilReadable()
    await keys(page, '{Enter}')
  }
  const countFinished = async () => (await server.call(annotateApi.overview)).layers[0]?.done
  await page.getByRole('button', { name: 'Back up or restore' }).click()
  await page.getByLabel('Keep the backup in').fill(join(directory, 'backups'))
  await keys(page, '{Enter}')
  await page.getByText('Backed up to').waitFor()
  await keys(page, '{Escape}')
  await page.getByRole('combobox', { name: 'Search types' }).focus()
  const destination = join(scratch(), 'Rivers')
  cpSync(directory, destination, { recursive: true })
  await finishSentence(1)
  await expect.poll(countFinished, { timeout: 20_000 }).toBe(1)
  rmSync(directory, { recursive: true })
  await page.getByText('this project was moved, renamed or deleted').first().waitFor()
  await finishSentence(2)
  await finishSentence(3)
  await page.getByText('This browser keeps 2 edits').waitFor()
  await page.getByText('Saved in this browser (2)').waitFor()
  await screenshot(page, 'moved')

  await page.reload()
  await page.getByRole('button', { name: 'Open the project…' }).click()
  await page.getByLabel('Project folder').fill(destination)
  await keys(page, '{Enter}')
  await page.getByText('lacked your latest work').waitFor()
  // The name, the screen and the position come along.
  await page.locator('[data-sentence="4"]').waitFor()
  await expect.poll(countFinished, { timeout: 20_000 }).toBe(3)
  await screenshot(page, 'moved-reopened')

  await page.getByRole('button', { name: 'Back up or restore' }).click()
  await page.getByText('which is not there now').waitFor()
  await screenshot(page, 'backup-directory-gone')
  await page.getByRole('button', { name: 'Back up', exact: true }).click()
  await page.getByText('Backed up to').waitFor()
  expect(existsSync(directory)).toBe(false)
})

browserTest('a damaged backup names its faulty files, and what is intact can be restored', async () => {
  const { page, server, directory } = await openNewProject()
  for (const name of ['notes.txt', 'plan.txt']) writeFileSync(join(directory, name), 'complete')
  const backup = (await server.call(backupsApi.make, { parent: scratch() }))!
  rmSync(join(backup, 'notes.txt'))
  writeFileSync(join(backup, 'plan.txt'), 'com')
  await page.getByRole('button', { name: 'Back up or restore' }).click()
  await page.getByRole('button', { name: 'Restore a backup…' }).click()
  await page.getByLabel('Backup folder').fill(backup)
  await page.getByRole('button', { name: 'Restore', exact: true }).click()
  await page.getByText('notes.txt is missing. plan.txt is truncated to 3 of 8 bytes.').waitFor()
  await screenshot(page, 'restore-damaged')
  await page.getByRole('button', { name: 'Restore what is intact' }).click()
  await page.getByText('Rivers (partly restored)').waitFor()
})
