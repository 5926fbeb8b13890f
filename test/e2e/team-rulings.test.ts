import { expect } from 'vitest'
import { ADJUDICATED } from '@shared/annotation'
import { teamApi } from '@shared/api/team'
import { browserTest, openWorkbench, screenshot } from '../support/e2e'
import { keys } from '../support/keys'
import { projectWith } from '../support/layers'
import { marked } from '../support/marked'
import { pressTwice, waitUntilReadable } from '../support/repeated-input'

const DISPUTED = [
  { one: '[Ada /person/author] met [Bo /person/coach] .', two: '[Ada /person/actor] met [Bo /person/athlete] .' },
  { one: '[Oslo /location/city] froze .', two: '[Oslo /location/country] froze .' },
]

async function openTeam(sentences: Record<string, string>[], screen = 'team') {
  const { page, server } = await openWorkbench({ project: await projectWith(sentences), screen })
  const getRuling = async (id: number) => (await server.call(teamApi.read, { id })).ruling?.mentions
  return { page, server, getRuling }
}

browserTest('answers survive paging, another screen and a reload, and a double key answers one dispute', async () => {
  const { page, getRuling } = await openTeam(DISPUTED, 'team?state=open')
  await page.getByText('Dispute 1 of 2').waitFor()
  await pressTwice(page, '2')
  await page.getByText('A repeated key was ignored').waitFor()
  await keys(page, '{PageDown}')
  await page.getByText('Dispute 1 of 1').waitFor()
  await keys(page, '1')
  await page.reload()
  await page.getByRole('button', { pressed: true, name: /one/ }).waitFor()
  await page.getByText('2 of 2', { exact: true }).waitFor()
  await page.getByRole('link', { name: 'Types' }).click()
  await page.getByRole('heading', { name: 'Types', exact: true }).waitFor()
  await page.getByRole('link', { name: 'Team' }).click()
  await page.getByRole('button', { name: 'Adjudicate 2 sentences' }).click()
  await page.getByText('Dispute 2 of 2').waitFor()
  await screenshot(page, 'team-draft')

  await keys(page, '1')
  // The second sentence is fully answered, so a second Enter would save it unseen.
  await pressTwice(page, 'Enter')
  await page.getByText('Dispute 1 of 1').waitFor()
  await waitUntilReadable()
  expect(await getRuling(1)).toEqual(marked('[Ada /person/actor] met [Bo /person/coach] .').mentions)
  expect(await getRuling(2)).toBeUndefined()
  await keys(page, '{Enter}')
  await page.getByText('That was the last one').waitFor()
  expect(await getRuling(2)).toEqual(marked(DISPUTED[1]!.one).mentions)
})

browserTest('rulings stay in view after their layers are removed, to be confirmed or withdrawn', async () => {
  const rulings = ['[Ada /person/engineer] met Bo .', '[Oslo /location] froze .']
  const { page, server, getRuling } = await openTeam(
    DISPUTED.map((versions, index) => ({ ...versions, [ADJUDICATED]: rulings[index]! })),
  )
  await page.getByRole('button', { name: 'Remove the layer two' }).click()
  await page.getByText('2 rulings were made on this work').waitFor()
  await screenshot(page, 'team-remove-layer')
  await page.getByRole('button', { name: 'Remove', exact: true }).click()
  await page.getByText('2 rulings still decide the gold').waitFor()
  await screenshot(page, 'team-outdated')
  await page.getByRole('button', { name: 'Look again' }).click()
  await page.getByText('The version of two was removed').waitFor()
  await screenshot(page, 'team-outdated-case')
  await keys(page, '{Enter}')
  await page.getByText('2 of 2', { exact: true }).waitFor()
  expect(await getRuling(1)).toEqual(marked(rulings[0]!).mentions)

  await server.call(teamApi.removeLayer, { name: 'one' })
  await page.getByText('Only the ruling is left.').waitFor()
  await page.getByRole('button', { name: 'Withdraw the ruling' }).click()
  await page.getByRole('button', { name: 'Back to Team' }).click()
  await page.getByRole('button', { name: 'See 1 ruling' }).waitFor()
  expect(await getRuling(2)).toBeUndefined()
})
