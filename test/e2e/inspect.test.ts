import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { beforeAll, expect, onTestFinished } from 'vitest'
import { goldSentences } from '@main/project/gold'
import { Project } from '@main/project/project'
import { suggestingRun } from '@main/project/runs'
import { historyApi } from '@shared/api/history'
import { inspectApi } from '@shared/api/inspect'
import { trainApi } from '@shared/api/train'
import { isActive, jobsApi } from '@shared/api/jobs'
import { typesApi } from '@shared/api/types'
import { surfaceOf } from '@shared/sentence'
import { browserTest, openWorkbench, screenshot } from '../support/e2e'
import { doubleClick } from '../support/repeated-input'
import { scratch } from '../support/scratch'
import { toySentences } from '../support/toy-data'
import { addGold, addRun } from '../support/trained-project'

const [CITY, AUTHOR] = [
  ['/location', '/location/city'],
  ['/person', '/person/author'],
]
const sentence = (text: string, ...mentions: [number, number, string[]][]) => ({
  tokens: text.split(' '),
  mentions: mentions.map(([start, end, labels]) => ({ start, end, labels })),
})
/** Each is wrong in one way, which a model that has learned the toy language shows up. */
const MISLABELLED = [
  sentence('we saw Paris and then Oslo left .', [2, 3, AUTHOR], [5, 6, CITY]),
  sentence('we saw Lima and then Dickens left .', [2, 3, CITY]),
  sentence('we saw Oslo and then Lima left .', [1, 2, CITY], [2, 3, CITY], [5, 6, CITY]),
  sentence('we saw Mary Shelley and then Lima left .', [2, 3, AUTHOR], [6, 7, CITY]),
]

const original = join(scratch(), 'project')
let mislabelled: number[]
beforeAll(async () => {
  const project = await Project.create(original)
  addGold(project, toySentences(300), 'train')
  const dev = toySentences(40, 2)
  for (const { tokens, mentions } of dev) for (const one of mentions) one.link = surfaceOf(tokens, one)
  addGold(project, dev, 'dev')
  await addRun(project, { epochs: 1, task: 'detection' })
  await addRun(project, { epochs: 1, task: 'typing', head: 'vector' })
  await addRun(project, { epochs: 2 })
  const file = project.path('models', '3', 'handbox-model.json')
  const config = JSON.parse(readFileSync(file, 'utf8'))
  writeFileSync(file, JSON.stringify({ ...config, decision: { ...config.decision, relative: true } }))
  await addRun(project, { epochs: 25 })
  mislabelled = addGold(project, MISLABELLED, 'dev')
  project.close()
})

async function openInspect() {
  const folder = join(scratch(), 'project')
  cpSync(original, folder, { recursive: true })
  const workbench = await openWorkbench({ project: folder, screen: 'inspect' })
  const project = await Project.open(folder)
  onTestFinished(() => project.close())
  const { page } = workbench
  page.setDefaultTimeout(60_000)
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true })
  const region = (name: string) => page.getByRole('region', { name, exact: true })
  const text = (name: string) => expect.poll(() => region(name).innerText(), { timeout: 60_000 })
  return { ...workbench, project, button, region, text }
}

async function saved(page: Page, chart: string, format: 'SVG' | 'PNG') {
  const download = page.waitForEvent('download')
  await page
    .getByRole('group', { name: `Save: ${chart}` })
    .getByRole('button', { name: format })
    .click()
  return readFileSync(await (await download).path())
}

browserTest('types any text, shows its probabilities and boxes, and saves the charts', async () => {
  const { page, server, button, region, text } = await openInspect()
  await page.getByRole('textbox', { name: 'Text' }).fill('we saw Paris and then Jane Austen left.')
  await text('What the model finds').toMatch(/Paris\s*, labelled\s+city.*Jane Austen\s*, labelled\s+author/s)
  await region('What the model finds').getByText('Austen').click()
  await text('Types of the span').toMatch(/^Jane Austen.*sure of the span.*person.*author/s)
  const chosen = () => page.getByRole('img', { name: 'chosen' }).count()
  expect(await chosen()).toBe(2)
  await page.getByRole('img', { name: /^Edges of \w+ and Jane Austen/ }).waitFor()
  await screenshot(page, 'inspect-live')
  await page.getByLabel('Find a type').fill('zzzz')
  await text('Types of the span').toContain('No type matches')
  await page.getByLabel('Find a type').fill('mountain')
  await page.getByRole('button', { name: /^mountain/ }).click()
  await page.getByRole('img', { name: 'Edges of mountain and Jane Austen' }).waitFor()
  await page.getByLabel('Find a type').fill('')
  await region('What the model finds').getByText('we').dragTo(region('What the model finds').getByText('saw'))
  await text('Types of the span').toMatch(/^we saw\s+Not a span that the model finds/)

  // The barely trained model is unsure enough for the threshold to matter.
  await page.getByLabel('Model', { exact: true }).selectOption('3')
  await region('What the model finds').getByText('Paris').click()
  await text('Types of the span').toContain('As a share of the likeliest')
  await screenshot(page, 'inspect-relative')
  await page.getByLabel('Threshold').fill('0.99')
  await expect.poll(chosen).toBeGreaterThan(0)
  const strict = await chosen()
  await page.getByLabel('Threshold').fill('0.01')
  await expect.poll(chosen).toBeGreaterThan(strict)

  await page.getByLabel('Model', { exact: true }).selectOption('4')
  await server.call(typesApi.change, { kind: 'rename', label: '/location/city', name: 'town' })
  await text('What the model finds').toMatch(/Paris\s*, labelled\s+town/)

  await button('Boxes').click()
  await button(/^town/)
    .or(button(/^author/))
    .first()
    .click()
  await page.getByRole('combobox', { name: 'Search types' }).fill('town')
  await page.keyboard.press('Enter')
  await page.getByLabel('Effective box').check()
  await page.getByRole('img', { name: /and effective town/ }).waitFor()
  await text('Edges').toMatch(/P\(\w+ \| town\) = /)
  await text('Implied hierarchy').toMatch(/All\s+118/)
  await screenshot(page, 'inspect-boxes')
  await page.getByLabel('Types of the heat map').selectOption('/building')
  await page.getByRole('img', { name: 'Probability of one type given another' }).getByText('airport').first().waitFor()

  const svg = String(await saved(page, 'Edges', 'SVG'))
  expect(svg).toMatch(/^<svg xmlns="http:\/\/www.w3.org\/2000\/svg".*effective town/s)
  expect(svg).not.toMatch(/var\(|currentColor/)
  const png = await saved(page, 'Probability of one type', 'PNG')
  expect(String(png.subarray(1, 4))).toBe('PNG')
  expect(png.length).toBeGreaterThan(10_000)
})

browserTest('leads from scores and errors to sentences, and corrects their gold', async () => {
  const { page, project, button, region, text } = await openInspect()
  const goldOf = (at: number) => expect.poll(() => goldSentences(project.db, [mislabelled[at]])[0].mentions)
  const card = (words: RegExp) => page.getByRole('article').filter({ hasText: words })

  await button('Scores').click()
  await text('By granularity').toMatch(/level 1.*level 2/s)
  await screenshot(page, 'inspect-scores')
  await page.getByRole('row', { name: '/person/author' }).getByRole('button', { name: 'See errors' }).click()
  await text('Errors').toMatch(/All\s+3\s+Missed\s+0\s+Spurious\s+1\s+Wrong boundary\s+1\s+Wrong type\s+1/)
  await button('Only author').click()
  await screenshot(page, 'inspect-errors')

  await button(/^Doubted labels/).click()
  expect(await page.getByRole('article').first().innerText()).toMatch(/Paris|saw\s*, labelled/)
  await region('Most confused')
    .getByRole('button', { name: /author.*city/ })
    .click()
  await button('Retype…').click()
  await page.getByRole('combobox', { name: 'Search types' }).fill('island')
  await page.keyboard.press('Enter')
  await goldOf(0).toMatchObject([{ labels: ['/location', '/location/island'] }, { labels: CITY }])
  await page.getByText('The gold has changed').waitFor()
  await button('Undo').click()
  await goldOf(0).toEqual(MISLABELLED[0].mentions)

  await button(/^All/).click()
  await card(/Wrong type/)
    .getByRole('button', { name: 'The model is right' })
    .click()
  await card(/Spurious/)
    .getByRole('button', { name: 'The model is right' })
    .click()
  await card(/Missed/)
    .getByRole('button', { name: 'Not a mention' })
    .click()
  await card(/Wrong boundary/)
    .getByRole('button', { name: 'The model is right' })
    .click()
  await goldOf(3).toMatchObject([{ start: 2, end: 4, labels: AUTHOR }, { start: 6 }])
  await button('Analyse again').click()
  await text('Errors').toMatch(/88 of 88 gold mentions are exactly right.*There are none/s)

  await page.getByLabel('Patch').selectOption('118-to-figer')
  await text('Errors').toContain('Turn the patch off')
  await page.getByLabel('Gold', { exact: true }).selectOption('test')
  await page.getByText('No gold test sentences yet').waitFor()
  await page.getByLabel('Gold', { exact: true }).selectOption('train')
  await page.getByText('300 of these 300 sentences were in the training data').waitFor()
})

browserTest(
  'shows the gold that a span overlaps, replaces it on one click, and knows when the gold changed',
  async () => {
    const { page, server, project, button } = await openInspect()
    const [splitId, boundaryId] = addGold(
      project,
      [
        sentence('we saw Mary Shelley of Oslo left .', [2, 6, ['/organization']]),
        sentence('we saw Jane Austen left .', [3, 4, ['/person']]),
      ],
      'test',
    )
    const getMentions = (id: number) => expect.poll(() => goldSentences(project.db, [id])[0].mentions)
    const getCard = (text: RegExp) => page.getByRole('article').filter({ hasText: text })
    await button('Scores').click()
    await page.getByLabel('Gold', { exact: true }).selectOption('test')
    await page.getByText('On 2 sentences with 2 gold mentions').waitFor()
    expect(await page.getByText('too few to tell').count()).toBe(4)
    await screenshot(page, 'inspect-few-sentences')
    await button('Errors').click()
    expect(await getCard(/Spurious/).innerText()).toMatch(/organization\s*\(gold\).*replaces “Mary Shelley of Oslo”/s)
    await screenshot(page, 'inspect-overlaps')

    // Making suggestions changes no gold.
    await server.call(trainApi.suggest)
    await expect.poll(async () => (await server.call(jobsApi.list)).some(isActive), { timeout: 60_000 }).toBe(false)
    await page.waitForResponse('**/inspect.goldDigest')
    expect(await page.getByText('The gold has changed').count()).toBe(0)

    await doubleClick(getCard(/Spurious/).getByRole('button', { name: 'The model is right' }))
    await getMentions(splitId).toMatchObject([{ start: 5, end: 6, labels: CITY }])
    await page.getByText('The gold has changed').waitFor()
    await getCard(/Austen/)
      .getByRole('button', { name: "Its span, gold's types" })
      .click()
    await getMentions(boundaryId).toMatchObject([{ start: 2, end: 4, labels: ['/person'] }])
    await getCard(/Wrong boundary/)
      .filter({ hasText: 'Mary' })
      .getByRole('button', { name: 'The model is right' })
      .click()
    await getMentions(splitId).toMatchObject([{ start: 2, end: 4, labels: AUTHOR }, { start: 5 }])

    for (let count = 0; count < 3; count++) await server.call(historyApi.undo, { annotator: '' })
    await page.getByText('The gold has changed').waitFor({ state: 'detached' })
  },
)

browserTest('checks a model, compares two, chooses one, and explains what a model cannot do', async () => {
  const { page, server, project, button, region, text } = await openInspect()
  await button('Checks').click()
  await text('Calibration').toMatch(/Raw\s+1.000\s+1.000\s+0.000/)
  await text('Consistency').toMatch(/\d%.*of the hierarchy/s)
  await text('Coreference').toMatch(/pairs of linked gold mentions/)
  await text('CoNLL coverage').toMatch(/PER\s+\d+/)
  // Shorter than the window offers.
  await server.call(inspectApi.startRobustness, { run: 4, minutes: 0.02 })
  await text('Robustness').toMatch(/nothing\s+\d.*coarse.*fine.*settings of model 4/s)
  await screenshot(page, 'inspect-checks')

  await button('Models').click()
  await text('Scores of the two').toMatch(
    /Model 3\s+Model 4.*Strict(\s+[\d.]+\s+[\d.]+–[\d.]+){2}\s+\+[\d.]+\s+[\d.]+–[\d.]+/s,
  )
  await button(/^Model 4 is better/).click()
  expect(await page.getByRole('article').first().innerText()).toMatch(/Gold.*Model 3.*Model 4/s)
  await screenshot(page, 'inspect-models')
  await region('Models').getByRole('button', { name: 'Use this one' }).nth(1).click()
  await expect.poll(() => project.settings.get(suggestingRun), { timeout: 60_000 }).toBe(2)

  await button('Boxes').click()
  await page.getByText('Its types are vectors.').waitFor()
  await button('Try it').click()
  await page.getByText('This model only assigns types').waitFor()
  await region('What the model finds').getByText('Paris').click()
  await text('Types of the span').toMatch(/^Paris.*%/s)
  await screenshot(page, 'inspect-typing-only')
  await page.getByLabel('Model', { exact: true }).selectOption('1')
  await page.getByText('This model only finds mentions.').waitFor()
  await button('Scores').click()
  await page.getByText('it has no scores by type').waitFor()
})

browserTest('sends a project with no model to Train', async () => {
  const { page } = await openWorkbench({ project: join(scratch(), 'project'), screen: 'inspect' })
  await page.getByRole('button', { name: 'Go to Train' }).click()
  await page.getByText('Nothing to learn from yet').waitFor()
})
