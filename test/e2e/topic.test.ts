import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { browserTest, openWorkbench, screenshot } from '../support/e2e'
import { scratch } from '../support/scratch'
import { startWikimedia } from '../support/wikimedia'

browserTest('a topic is fetched, stopped, resumed and built into silver data', async () => {
  const wikimedia = await startWikimedia()
  const project = join(scratch(), 'Rivers')
  const { page } = await openWorkbench({ project, screen: 'data', env: wikimedia.env })
  const card = page.getByRole('region', { name: 'Topic' })
  const button = (name: string) => page.getByRole('button', { name, exact: true })

  await button('Fetch a topic…').click()
  await page.getByLabel('Articles and categories').fill('Category:Rivers\nSen')
  await page.getByLabel('Your email').fill('someone')
  await button('Fetch').click()
  await page.getByRole('alert').getByText('a way to reach you').waitFor()
  await screenshot(page, 'topic-dialog')

  wikimedia.interrupt = ({ parameters }, response) =>
    parameters.ids && response.writeHead(429, { 'retry-after': '300' }).end()
  await page.getByLabel('Your email').fill('someone@example.org')
  await page.keyboard.press('Enter')
  await card.getByText('is busy; waiting 300 s').waitFor()
  await screenshot(page, 'topic-waiting')
  await card.getByRole('button', { name: 'Cancel' }).click()
  await card.getByText('Stopped.').waitFor()

  // The form remembers the topic and the contact.
  Object.assign(wikimedia, { interrupt: undefined, requests: [] })
  await page.reload()
  await button('Fetch a topic…').click()
  await button('Fetch').click()
  await card.getByText('3 articles, with types from Wikidata for 5 of 5 entities.').waitFor()
  await card.getByText('There is no article named Sen.').waitFor()
  expect(wikimedia.requests.map(({ parameters }) => parameters.action)).not.toContain('query')
  await screenshot(page, 'topic-fetched')

  await button('Build').click()
  await button('Go on to Train').waitFor()
  const silver = readFileSync(join(project, 'silver', 'sentences.jsonl'), 'utf8')
    .trim()
    .split('\n')
  expect(silver.flatMap((line) => JSON.parse(line).mentions)).toContainEqual(
    expect.objectContaining({ link: 'Oune', labels: ['/location', '/location/body_of_water'] }),
  )
  for (const name of readdirSync(project).filter((file) => file.startsWith('project.db')))
    expect(readFileSync(join(project, name)).includes('someone@example.org')).toBe(false)
})
