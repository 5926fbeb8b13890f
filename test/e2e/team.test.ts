import { expect } from 'vitest'
import { teamApi } from '@shared/api/team'
import { browserTest, openWorkbench, screenshot } from '../support/e2e'
import { keys } from '../support/keys'
import { projectWith } from '../support/layers'
import { marked } from '../support/marked'

const alike = '[Oslo /location/city] is the capital of [Norway /location/country] .'
const sentences: Record<string, string>[] = [
  {
    first:
      'In 1952 [Chaplin /person/actor] sailed from [New York /location/city] to [London /location/city] for the premiere of [Limelight /art/film] .',
    second:
      'In 1952 [Chaplin /person/director] sailed from New [York /location/city] to [London /location/city] for the premiere of [Limelight /art/film] .',
  },
  { first: alike, second: alike, third: alike },
  {
    first: 'The river [Thames /location] froze in [winter /event] .',
    third: 'The river [Thames /location/city] froze in winter .',
  },
]

async function openTeam() {
  const { page, server } = await openWorkbench({ project: await projectWith(sentences), screen: 'team' })
  await page.getByRole('heading', { name: 'Agreement' }).waitFor()
  return { page, server, ruling: async (id: number) => (await server.call(teamApi.read, { id })).ruling?.mentions }
}

browserTest('agreement is shown for boundaries and types apart, and leads to the disputed spans', async () => {
  const { page } = await openTeam()
  const pair = page.getByRole('row', { name: /first and second/ })
  // Five of each one's six spans are shared, and four of those five have the same types.
  expect(await pair.innerText()).toMatch(/83\.3\s+\S+–\S+\s+2 spans[^]*80\.0\s+\S+–\S+\s+1 span/)
  await screenshot(page, 'team')
  await page
    .getByRole('row', { name: /first and third/ })
    .getByRole('button', { name: /other types/ })
    .click()
  await page.getByText('1 of 1').waitFor()
  await page.getByText('Thames').first().waitFor()
  await keys(page, '{Escape}')
  await pair.waitFor()
})

browserTest('disputes are adjudicated by keys alone, and a ruling can be undone', async () => {
  const { page, server, ruling } = await openTeam()
  await page.getByRole('button', { name: 'Adjudicate 2 sentences' }).press('Enter')
  await page.getByText('2 spans agreed · 2 disputes').waitFor()
  await screenshot(page, 'team-adjudicate')
  await keys(page, '3{Enter}')
  await page.getByText('Which words?').waitFor()
  expect(await ruling(1)).toBeUndefined()
  await keys(page, '1{Enter}')
  await page.getByText('0 spans agreed').waitFor()
  expect(await ruling(1)).toEqual(marked(sentences[0]!.first!.replace('/actor', '/actor,/person/director')).mentions)

  await keys(page, '[t')
  await page.getByRole('dialog').waitFor()
  await keys(page, 'body of water{Enter}')
  await page.getByRole('button', { name: /Your own/ }).waitFor()
  await screenshot(page, 'team-own-answer')
  await keys(page, '{ArrowDown}0{Enter}')
  await page.getByText('That was the last one').waitFor()
  expect(await ruling(3)).toEqual(marked('The [river Thames /location/body_of_water] froze in winter .').mentions)

  await keys(page, '{Control+z}')
  await page.getByText('0 spans agreed').waitFor()
  expect(await server.call(teamApi.overview)).toMatchObject({ open: 1, settled: 1 })
})

browserTest('an empty project says how to get a team, and a removed layer comes back', async () => {
  const { page } = await openWorkbench({ project: await projectWith([{ first: alike }]), screen: 'team' })
  await page.getByText('No sentence has been finished by two annotators').waitFor()
  await page.getByRole('button', { name: 'Remove the layer first' }).click()
  await page.getByRole('button', { name: 'Remove', exact: true }).click()
  await page.getByText('Nobody has annotated yet').waitFor()
  await screenshot(page, 'team-empty')
  await keys(page, '{Control+z}')
  await page.getByRole('rowheader', { name: 'first' }).waitFor()
})
