import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { loadHierarchy } from '@main/formats/hierarchy'
import { projectApi } from '@shared/api/project'
import { typesApi } from '@shared/api/types'
import { browserTest, openWorkbench, screenshot } from '../support/e2e'
import { keys } from '../support/keys'
import { projectWith } from '../support/layers'
import { waitUntilReadable } from '../support/repeated-input'
import { scratch } from '../support/scratch'

async function openTypes() {
  const project = await projectWith([
    { first: '[Ferguson /person/coach] signed [Cantona /person/athlete] , who wore [red /color] .' },
    { first: '[Cruyff /person/coach,/person/athlete] left [Amsterdam /location/city] .' },
  ])
  const { page, server } = await openWorkbench({ project, screen: 'types' })
  await selected(page, '/person')
  return { page, server, usage: async () => Object.fromEntries(await server.call(typesApi.usage)) }
}

const selected = (page: Page, label: string) =>
  page.locator(`[role=tree]:focus [aria-selected=true][data-label="${label}"]`).waitFor()

browserTest('types are browsed, defined, added, renamed, moved and merged by keys alone', async () => {
  const { page, server, usage } = await openTypes()
  const dialog = page.getByRole('dialog')
  await keys(page, '{ArrowRight}{ArrowDown}')
  await selected(page, '/person/architect')
  await keys(page, '{ArrowLeft}{ArrowLeft}{ArrowDown}')
  await selected(page, '/organization')

  await keys(page, '/caoch{Enter}')
  await selected(page, '/person/coach')
  await screenshot(page, 'types')
  await keys(page, 'd{Control+a}Picks the team.{Enter}')
  await page.getByRole('treeitem', { name: /Picks the team/ }).waitFor()

  await keys(page, 'rtrainer')
  await dialog.getByText('Annotated spans changed, in 2 sentences 2').waitFor()
  await keys(page, '{Enter}')
  await selected(page, '/person/trainer')

  await keys(page, 'afitness coach{Enter}')
  await selected(page, '/person/trainer/fitness_coach')

  await keys(page, '{ArrowLeft}mtitle{Enter}')
  await dialog.getByText('Move /person/trainer under /title').waitFor()
  await screenshot(page, 'types-move')
  await waitUntilReadable()
  await keys(page, '{Enter}')
  await selected(page, '/title/trainer')
  expect(await usage()).toMatchObject({ '/person': 2, '/title': 2, '/title/trainer': 2 })

  await keys(page, 'gathlete{Enter}')
  await dialog.getByText('Merge /title/trainer into /person/athlete').waitFor()
  await waitUntilReadable()
  await keys(page, '{Enter}')
  await selected(page, '/person/athlete')
  expect(await usage()).toMatchObject({ '/person': 3, '/person/athlete': 3 })
  expect((await server.call(projectApi.hierarchy)).map(({ label }) => label)).toContain('/person/athlete/fitness_coach')
})

browserTest('deleting says what would be lost, offers a merge, and is undone after a reload', async () => {
  const { page, usage } = await openTypes()
  await keys(page, '/color{Enter}{Delete}')
  await page.getByText('1 annotated span has no other type and will be removed').waitFor()
  await screenshot(page, 'types-delete')
  await page.getByRole('button', { name: 'Merge instead' }).click()
  await page.getByRole('heading', { name: 'Merge color' }).waitFor()
  await keys(page, '{Escape}')
  await selected(page, '/color')
  await keys(page, '{Delete}')
  await page.getByText('will be removed').waitFor()
  await keys(page, '{Enter}')
  await page.getByText('117 types').waitFor()
  expect(await usage()).not.toHaveProperty('/color')

  await page.reload()
  await selected(page, '/person')
  await keys(page, '{Control+z}')
  await page.getByText('118 types').waitFor()
  expect(await usage()).toHaveProperty('/color', 1)
})

browserTest('a name that is taken is refused in the dialog', async () => {
  const { page } = await openTypes()
  await keys(page, 'rlocation{Enter}')
  await page.getByRole('dialog').getByText('/location exists already').waitFor()
})

browserTest('10,000 types are loaded from a file, drawn a screenful at a time, and saved again', async () => {
  const { page } = await openTypes()
  const folder = scratch({
    'bad.txt': 'a -> b\nb -> a\n',
    'types.txt': Array.from({ length: 10_000 }, (_, index) => `kind${index}\t<b>number</b> ${index}\n`).join(''),
  })
  await page.getByRole('button', { name: 'Load…' }).click()
  await page.getByLabel('Hierarchy file').fill(join(folder, 'bad.txt'))
  await page.getByText('line 2: a type cannot be its own ancestor').waitFor()
  await page.getByLabel('Hierarchy file').fill(join(folder, 'types.txt'))
  await page.getByText('kept because annotations use them 6').waitFor()
  await screenshot(page, 'types-load')
  await keys(page, '{Enter}')
  await page.getByText('10,006 types').waitFor()

  await keys(page, '/kind9876{Enter}')
  await selected(page, 'kind9876')
  await page.getByRole('treeitem', { name: '<b>number</b> 9876' }).waitFor()
  expect(await page.getByRole('treeitem').count()).toBeLessThan(50)

  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Save as file').click()])
  expect((await loadHierarchy(await download.path())).entries).toHaveLength(10_006)
})
