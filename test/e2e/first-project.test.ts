import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { readSentence } from '@main/project/pool'
import { Project } from '@main/project/project'
import { readSuggestions } from '@main/project/suggestions'
import { browserTest, openWorkbench, screenshot } from '../support/e2e'
import { waitUntilReadable } from '../support/repeated-input'
import { scratch } from '../support/scratch'
import { startAnnotating } from '../support/start-annotating'
import { tinyEncoder } from '../support/tiny-encoder'

/** An encoder that starts from nothing needs a few hundred steps, and so this many sentences. */
const namesEnding = (endings: string[]) => [...'BDFGKLMNRT'].flatMap((first) => endings.map((rest) => first + rest))
const PEOPLE = namesEnding(['ed', 'ara', 'iko', 'una', 'emil'])
const TOWNS = ['Oslo', ...namesEnding(['ovo', 'erna', 'iga', 'oha', 'yiv'])]
const LINKED = PEOPLE.length + TOWNS.length
const ships = (person: string) => `The first ship took [[${person}]] over the sea in the spring.`
const roads = (town: string) => `The long road ends in [[${town}]] by the old bridge.`

/** Regular enough for the tiny encoder to learn in seconds. Zed is not linked, so only a model can suggest it. */
const FILES = {
  'pages/Ships.md': [...PEOPLE.map(ships), 'The first ship took Zed over the sea in the spring.'].join(' '),
  'pages/Roads.md': TOWNS.map(roads).join(' '),
  'kb.csv': ['title,types', ...PEOPLE.map((name) => `${name},human`), ...TOWNS.map((name) => `${name},town`)].join(
    '\n',
  ),
  'types.tsv': 'human\t/person\ntown\t/location/city\n',
}

browserTest(
  'from an empty project, through Build and Train, accepting and correcting, to an exported file',
  async () => {
    const { page, home } = await openWorkbench({ env: { HANDBOX_ENCODER: await tinyEncoder() } })
    page.setDefaultTimeout(100_000)
    const button = (name: string) => page.getByRole('button', { name, exact: true })
    await page.getByRole('button', { name: 'New project' }).click()
    await page.getByLabel('Name').fill('First')
    await button('Create').click()

    const files = scratch(FILES)
    await page.getByLabel('Corpus').fill(join(files, 'pages'))
    await page.getByLabel('Knowledge base').fill(join(files, 'kb.csv'))
    await page.getByLabel('Type map').fill(join(files, 'types.tsv'))
    await button('Build').click()
    await page.getByRole('row', { name: `Sentences kept ${LINKED}` }).waitFor()
    await button('Go on to Train').click()

    await button('Train').click()
    await page.getByRole('img', { name: 'Dev scores' }).locator('circle').first().waitFor()
    await page.getByText(`It has looked at ${LINKED + 1} sentences`).waitFor()
    await screenshot(page, 'trained')
    await button('See its suggestions').click()
    await startAnnotating(page, 'one')

    const { db } = await Project.open(join(home, 'First'))
    const show = async (name: string) => {
      const id = Array.from({ length: LINKED + 1 }, (_, at) => at + 1).find((id) =>
        readSentence(db, id).tokens.includes(name),
      )!
      await page.evaluate(`location.hash = '#/annotate?sentence=${id}'`)
      await page.locator(`[data-sentence="${id}"] .mention.suggested`).getByText(name).waitFor()
      await waitUntilReadable()
      return id
    }
    const finish = async (id: number) => {
      await page.keyboard.press('Enter')
      await page.locator(`[data-sentence="${id}"]`).waitFor({ state: 'detached' })
    }
    const zed = await show('Zed')
    expect(readSuggestions(db, zed)).toMatchObject({
      hands: { mentions: [] },
      model: { mentions: [{ start: 4, end: 5 }] },
    })
    await page.keyboard.type('athlete')
    await page.keyboard.press('Enter')
    await finish(zed)
    await finish(await show('Oslo'))
    await page
      .getByRole('status', { name: 'Saving' })
      .getByText(/^Saved$/)
      .waitFor()

    await page.getByRole('link', { name: 'Import and export' }).click()
    await page.getByLabel('Save in').fill(files)
    await button('Export').click()
    await page.getByText('Exported to').waitFor()
    const lines = readFileSync(join(files, 'gold.jsonl'), 'utf8').trimEnd().split('\n').sort()
    expect(lines.map((line) => JSON.parse(line))).toMatchObject([
      { fileid: 'Roads', mentions: [{ name: 'Oslo', start: 5, end: 6, labels: ['/location', '/location/city'] }] },
      { fileid: 'Ships', mentions: [{ name: 'Zed', start: 4, end: 5, labels: ['/person', '/person/athlete'] }] },
    ])
  },
)
