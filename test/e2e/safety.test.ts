import { join } from 'node:path'
import { expect } from 'vitest'
import { addSentences } from '@main/project/pool'
import { Project } from '@main/project/project'
import { importCheckpoint } from '@main/project/unfinished'
import { annotateApi } from '@shared/api/annotate'
import { exchangeApi } from '@shared/api/exchange'
import { AWKWARD } from '../support/awkward'
import { browserTest, openWorkbench, screenshot } from '../support/e2e'
import { numberedSentences } from '../support/edits'
import { jsonLines, scratch } from '../support/scratch'
import { startAnnotating } from '../support/start-annotating'

browserTest('resumes a stopped import, backs the project up and restores it', async () => {
  const sentences = numberedSentences(3)
  const path = join(scratch({ 'a.jsonl': jsonLines(sentences) }), 'a.jsonl')
  const project = await Project.create(join(scratch(), 'Rivers'))
  addSentences(project.db, sentences.slice(0, 1), 'imported')
  project.settings.set(importCheckpoint, { request: { path }, digest: '', saved: 1, total: 3 })
  const { page, server } = await openWorkbench({ project: project.info.folder })
  const offer = page.getByText('stopped after 1 of 3 sentences')
  await offer.waitFor()
  await screenshot(page, 'unfinished')
  await page.getByRole('button', { name: 'Resume' }).click()
  await page.getByText('The import is finished.').waitFor()
  await offer.waitFor({ state: 'hidden' })

  await page.getByRole('button', { name: 'Back up or restore' }).click()
  await page.getByRole('button', { name: 'Back up', exact: true }).click()
  const backup = (await page.getByText('Backed up to').innerText()).replace('Backed up to ', '')
  await screenshot(page, 'back-up')
  await page.getByRole('button', { name: 'Restore a backup' }).click()
  await page.getByLabel('Backup folder').fill(backup)
  await screenshot(page, 'restore')
  await page.getByRole('button', { name: 'Restore', exact: true }).click()
  await page.getByText('Rivers (restored)').waitFor()
  expect((await server.call(annotateApi.overview)).sentences).toBe(3)
  await page.getByRole('button', { name: 'Projects' }).click()
  await page.getByRole('button', { name: 'Restore a backup' }).waitFor()
  await screenshot(page, 'home-restore')
})

browserTest("no screen makes an element of a user's text, or asks another server for anything", async () => {
  const text = AWKWARD.slice(0, 3).join(' ')
  const sentence = { fileid: text, tokens: AWKWARD, mentions: [{ start: 0, end: 2, labels: [text], note: text }] }
  const path = join(scratch({ 'a.jsonl': jsonLines([sentence]) }), 'a.jsonl')
  const { page, server } = await openWorkbench({ project: join(scratch(), 'project'), screen: 'types' })
  const origins = new Set<string>()
  page.on('request', (request) => origins.add(new URL(request.url()).origin))
  await server.call(exchangeApi.import, { path, layer: text })
  await server.call(exchangeApi.import, { path })
  await server.call(annotateApi.setGuidelines, { before: '', text })

  const shownOn = []
  for (const link of await page.getByRole('navigation', { name: 'Screens' }).getByRole('link').all()) {
    const title = await link.getAttribute('aria-label')
    await link.click()
    await page.waitForFunction((title) => document.title.startsWith(title!), title)
    if (title === 'Annotate') await startAnnotating(page, 'one')
    if (title === 'Annotate' || title === 'Team') await page.getByText('<marquee>moving').first().waitFor()
    if ((await page.locator('main').innerText()).includes('<marquee>')) shownOn.push(title)
    expect(await page.locator('marquee, main img').count(), title!).toBe(0)
  }
  expect(shownOn).toEqual(expect.arrayContaining(['Annotate', 'Team']))
  expect([...origins]).toEqual([new URL(server.url).origin])
})
