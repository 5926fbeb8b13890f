import { expect } from 'vitest'
import { finishedIds } from '@main/project/finished'
import { readAnnotation } from '@main/project/layers'
import { annotateApi } from '@shared/api/annotate'
import { projectApi } from '@shared/api/project'
import { teamApi } from '@shared/api/team'
import { openAnnotate } from '../support/annotating'
import { browserTest, screenshot } from '../support/e2e'
import { keys } from '../support/keys'
import { finish } from '../support/layers'
import { marked } from '../support/marked'

browserTest('drafts in Annotate and Types survive a change of screen, a reload and a failed request', async () => {
  const { page, server, project, stored } = await openAnnotate('[Jaguar /animal] ran', 'A Jaguar car')
  const guidelines = page.getByRole('textbox', { name: 'Guidelines' })
  await keys(page, ':')
  await page.getByRole('button', { name: 'Edit' }).click()
  await keys(page, 'Leave out “the”.')
  await page.getByRole('link', { name: 'Coverage' }).click()
  await page.getByRole('link', { name: 'Annotate' }).click()
  expect(await guidelines.inputValue()).toBe('Leave out “the”.')

  await page.locator('.mention.selected').waitFor()
  await keys(page, '@{Tab}Not the car')
  await page.reload()
  expect(await page.getByRole('textbox', { name: 'Note' }).inputValue()).toBe('Not the car')
  await keys(page, '{Enter}')
  await expect.poll(() => readAnnotation(project.db, 1, 'one')?.mentions[0]?.note).toBe('Not the car')

  await keys(page, '*')
  await page.getByRole('button', { name: 'Label 1 occurrence' }).waitFor()
  await keys(page, '{ArrowDown} ')
  await page.reload()
  await page.locator('.mention.selected').waitFor()
  await keys(page, '*')
  await page.getByText('2 occurrences in 2 sentences').waitFor()
  await page.getByRole('button', { name: 'Label 0 occurrences' }).waitFor()
  await keys(page, '{Escape}')
  await stored(2).toBeNull()

  await server.call(annotateApi.setGuidelines, { before: '', text: 'A colleague’s rule.' })
  await page.getByRole('alert').getByText('A colleague’s rule.').waitFor()
  await screenshot(page, 'guidelines-conflict')
  await page.getByRole('button', { name: 'Replace with my draft' }).click()
  await guidelines.waitFor({ state: 'detached' })
  expect((await server.call(annotateApi.overview)).guidelines).toBe('Leave out “the”.')

  const getDefinition = async () => (await server.call(projectApi.hierarchy))[0]!.definition
  await page.getByRole('link', { name: 'Types' }).click()
  await page.locator('[role=tree]:focus').waitFor()
  await page.route('**/api/types.change', (route) => route.abort())
  await keys(page, 'd{Control+a}A human being.{Enter}')
  await page.getByRole('alert').getByText('not answering').waitFor()
  await keys(page, 'areferee{Tab}Blows the whistle')
  await page.unroute('**/api/types.change')
  await page.reload()
  await expect.poll(getDefinition, { timeout: 10_000 }).toBe('A human being.')
  await page.locator('[role=tree]:focus').waitFor()
  await keys(page, 'a')
  expect(await page.getByRole('dialog').getByLabel('Definition').inputValue()).toBe('Blows the whistle')
})

browserTest('removing a flag or a skip restores the status, also after a reload', async () => {
  const { page, server, project, press, showing, stored } = await openAnnotate('[Ada /person] wrote', 'It rained')
  await press('Enter')
  await showing(2)
  await press('PageUp !')
  await stored(1).toBe('flagged: [Ada /person] wrote')
  expect(finishedIds(project.db)).toEqual([])
  expect((await server.call(annotateApi.overview)).layers).toMatchObject([{ done: 0, flagged: 1 }])
  expect(await server.call(annotateApi.list, { annotator: 'one', status: 'flagged', offset: 0 })).toHaveLength(1)
  await page.evaluate(`location.hash = '#/annotate?sentence=1'`)
  await showing(1)
  await press('> PageUp')
  await stored(1).toMatch(/^skipped/)
  await page.goto(`${server.url}#/annotate?sentence=1`)
  await showing(1)
  await press('>')
  await stored(1).toBe('done: [Ada /person] wrote')
  expect(finishedIds(project.db)).toEqual([1])
})

browserTest('Annotate shows the ruling that overrides the sentence, and leads to it', async () => {
  const { page, server, project, press } = await openAnnotate('[Ada /person] left [Oslo /location]')
  const id = finish(project.db, { two: '[Ada /person/author] left Oslo', three: '[Ada /person/actor] left Oslo' })
  const { seen } = await server.call(teamApi.read, { id })
  const { mentions } = marked('[Ada /person/engineer] left Oslo')
  await server.call(teamApi.rule, { id, seen, annotator: '', mentions })
  const ruling = page.getByRole('region', { name: 'Ruling' })
  await ruling.getByText('engineer').waitFor()
  await ruling.getByText('The gold differs from your version').waitFor()
  await screenshot(page, 'annotate-ruling')
  await press('~')
  await ruling.getByText('Its spans are hidden').waitFor()
  expect(await ruling.getByText('engineer').count()).toBe(0)
  await ruling.getByRole('link', { name: 'Open the ruling in Team' }).click()
  await page.getByRole('heading', { name: 'Saved ruling' }).waitFor()
})
