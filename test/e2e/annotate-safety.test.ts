import type { Page } from 'playwright-core'
import { expect, onTestFinished } from 'vitest'
import { cpSync } from 'node:fs'
import { dirname } from 'node:path'
import { historyState } from '@main/project/history'
import { annotateApi } from '@shared/api/annotate'
import { projectApi } from '@shared/api/project'
import { openAnnotate } from '../support/annotating'
import { browserTest, screenshot } from '../support/e2e'
import { waitUntilReadable } from '../support/repeated-input'
import { serve } from '../support/serve'

const TEXTS = ['[Ada /person] left [Oslo /location] for [Rome /location]', '[Mice /animal] ran', 'It rained']
const saving = (page: Page, text: string | RegExp) =>
  page.getByRole('status', { name: 'Saving' }).getByText(text).waitFor()

browserTest('edits outlive a killed engine, a killed page and a new token, and can then be undone', async () => {
  const { page, context, server, folder, press, showing, stored } = await openAnnotate(...TEXTS)
  await press('Space')
  await server.stop('SIGKILL')
  await press('c i t y Enter')
  await waitUntilReadable()
  await press('Enter')
  await showing(2)
  await waitUntilReadable()
  await press('Enter')
  await saving(page, /^Saved in this browser/)
  await stored(2).toBeNull()
  const crashed = page.waitForEvent('crash')
  void (await context.newCDPSession(page)).send('Page.crash').catch(() => {})
  await crashed

  const restarted = await serve({ project: folder, home: dirname(folder), port: server.port })
  onTestFinished(async () => void (await restarted.stop()))
  expect(restarted.url).not.toBe(server.url)
  const reopened = await context.newPage()
  await reopened.goto(`${restarted.url}#/annotate`)
  await stored(1).toBe('done: [Ada /person] left [Oslo /location/city] for [Rome /location]')
  await stored(2).toBe('done: [Mice /animal] ran')
  await reopened.locator('[data-sentence]').waitFor()
  await press('Control+z Control+z Control+z', reopened)
  await stored(1).toBe('in-progress: [Ada /person] left Oslo for Rome')
})

browserTest('an edit whose answer is lost is sent again and applied once', async () => {
  const { page, project, press, stored } = await openAnnotate(...TEXTS)
  await page.route('**/api/annotate.edit', async (route) => (await route.fetch(), route.abort()), { times: 1 })
  await press('Space')
  await saving(page, /^Saved in this browser/)
  await saving(page, /^Saved$/)
  await press('Control+z')
  await stored(1).toBeNull()
  expect(historyState(project.db, 'one').undo).toBeUndefined()
})

browserTest('a write that fails is loud, and goes through once it can', async () => {
  const { page, project, press, stored } = await openAnnotate(...TEXTS)
  project.db.exec(`CREATE TRIGGER no_room BEFORE INSERT ON annotations BEGIN SELECT RAISE(FAIL, 'no room'); END`)
  await press('Space')
  await page.getByRole('alert').getByText('The project could not be written').waitFor()

  await page.evaluate(
    `IDBObjectStore.prototype.add = () => { throw new DOMException('Full', 'QuotaExceededError') }; 0`,
  )
  await press('Space')
  await page.getByRole('alert').getByText('1 edit not saved anywhere').waitFor()
  await saving(page, 'Not saved')

  project.db.exec('DROP TRIGGER no_room')
  await stored(1).toBe('in-progress: [Ada /person] left [Oslo /location] for Rome')
  await saving(page, /^Saved$/)
})

browserTest('edits that wait in the browser are offered to the project where it has moved', async () => {
  const { page, server, folder, project, press } = await openAnnotate(...TEXTS)
  await page.route('**/api/annotate.edit', (route) => route.abort())
  await press('Space')
  await saving(page, /^Saved in this browser/)
  project.close()
  cpSync(folder, `${folder} moved`, { recursive: true })
  await server.call(projectApi.open, { folder: `${folder} moved` })
  const offer = page.getByRole('alert').getByText('1 edit that never reached this project')
  await offer.waitFor()
  await screenshot(page, 'stranded')
  await page.unroute('**/api/annotate.edit')
  await page.getByRole('button', { name: 'Apply here' }).click()
  const stored = async () => (await server.call(annotateApi.read, { annotator: 'one', ids: [1] }))[0].annotation
  await expect.poll(stored, { timeout: 20_000 }).toMatchObject({ mentions: [{ labels: ['/person'] }] })
  await offer.waitFor({ state: 'hidden' })
})

browserTest('an old link does not cut off the windows that work', async () => {
  const { context, server, press, stored } = await openAnnotate(...TEXTS)
  const other = await context.newPage()
  await other.goto(server.url.replace(/token=.*/, 'token=yesterday'))
  await other.getByRole('navigation', { name: 'Screens' }).waitFor()
  await press('Space')
  await stored(1).toBe('in-progress: [Ada /person] left Oslo for Rome')
})

browserTest('a blind window stays blind through a reload, whatever another window chooses', async () => {
  const { page, context, server, press, showing } = await openAnnotate(...TEXTS)
  await press('~')
  const other = await context.newPage()
  await other.goto(`${server.url}#/annotate?sentence=1`)
  await other.getByText('Blind: no suggestions').waitFor()
  await press('~', other)
  await other.locator('.mention.suggested').first().waitFor()
  await page.reload()
  await showing(1)
  expect(await page.locator('.mention').count()).toBe(0)
})

browserTest('two windows see each other, merge what they can, and ask about the rest', async () => {
  const { page, context, server, press, showing, stored } = await openAnnotate(...TEXTS)
  const other = await context.newPage()
  await other.goto(`${server.url}#/annotate?sentence=1`)
  await showing(1, other)
  await press('Space')
  await other.locator('.mention:not(.suggested)').waitFor()

  // From here the second window acts on what it last saw.
  await other.route('**/api/annotate.read', () => {})
  await press('c i t y Enter')
  await stored(1).toMatch('[Oslo /location/city]')
  await press('. e e c i t y Enter', other)
  await stored(1).toBe('in-progress: [Ada /person] left [Oslo /location/city] for [Rome /location/city]')

  await press('. a a a u t h o r Enter')
  await stored(1).toMatch('[Ada /person/author]')
  await press('. a a a c t o r Enter', other)
  await other.getByRole('alert').getByText('The same words were changed in another window').waitFor()
  await stored(1).toMatch('[Ada /person/author]')
  await other.getByRole('button', { name: 'Apply mine anyway' }).click()
  await stored(1).toMatch('[Ada /person/actor]')
  await page.locator('.mention').getByText('actor').waitFor()
})
