import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { samplePaths } from '@main/files/sample'
import { browserTest, openWorkbench, screenshot } from '../support/e2e'
import { jsonLines, scratch } from '../support/scratch'

const open = () => openWorkbench({ project: join(scratch(), 'project'), screen: 'exchange' })

browserTest('an empty project imports gold, lists what a format loses, and exports', async () => {
  const { page } = await open()
  await page.getByText('No gold to export yet').waitFor()
  await screenshot(page, 'export-empty')
  await page.getByRole('button', { name: 'Import text or annotations' }).click()
  await page.getByLabel('File or folder').fill(samplePaths().gold)
  await page.keyboard.press('Enter')
  await page.getByLabel('My gold').check()
  await page.getByRole('textbox', { name: 'Your name' }).fill('first')
  await page.getByRole('button', { name: /^Import \d+ sentences/ }).click()
  await page.getByText(/Imported \d+ sentences/).waitFor()

  await page.getByRole('button', { name: 'Show export' }).click()
  const folder = scratch({ 'gold.conll': 'mine' })
  const exportButton = page.getByRole('button', { name: 'Export', exact: true })
  await page.getByLabel('Save in').fill(folder)
  await exportButton.click()
  await page.getByText('Exported to').waitFor()
  const lines = (file: string) =>
    readFileSync(file, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).tokens)
  expect(lines(join(folder, 'gold.jsonl'))).toEqual(lines(samplePaths().gold))

  await page.getByLabel('Format', { exact: true }).selectOption('conll')
  await page.getByText('The article that a sentence came from is not recorded').waitFor()
  await screenshot(page, 'export')
  await exportButton.click()
  await page.getByRole('button', { name: 'Keep it' }).click()
  expect(readFileSync(join(folder, 'gold.conll'), 'utf8')).toBe('mine')
  await exportButton.click()
  await page.getByRole('button', { name: 'Replace' }).click()
  await page.getByText('Exported to').waitFor()
  expect(readFileSync(join(folder, 'gold.conll'), 'utf8')).toContain('\tB-/')

  await page.getByLabel('Gold set').check()
  await exportButton.click()
  await page.getByText('Exported to').waitFor()
  expect(existsSync(join(folder, 'gold-set', 'test.conll'))).toBe(true)
})

browserTest("a colleague's faulty file is previewed with its problems, imported, and undone", async () => {
  const records = [
    {
      text: '👍🏽 Ada Lovelace wrote to <b>Babbage</b>. He was in Turin.',
      label: [
        [5, 17, '/person/countess'],
        [53, 58, '/location/city'],
      ],
    },
    { label: [[0, 1, 'x']] },
    {
      text: 'The Analytical Engine was never built.',
      label: [
        [4, 21, 'MACHINE'],
        [3, 3, 'MACHINE'],
      ],
    },
  ]
  const { page } = await open()
  await page.getByRole('button', { name: 'Show import' }).click()
  await screenshot(page, 'import-empty')
  await page.getByLabel('File or folder').fill(join(scratch(), 'missing'))
  await page.keyboard.press('Enter')
  await page.getByText('there is no such file').waitFor()

  await page.getByLabel('File or folder').fill(join(scratch({ 'theirs.jsonl': jsonLines(records) }), 'theirs.jsonl'))
  await page.keyboard.press('Enter')
  const problems = await page.getByRole('region', { name: 'Problems and notes' }).innerText()
  expect(problems).toMatch(/theirs\.jsonl, line 2\s+"text" is missing/i)
  expect(problems).toMatch(/line 3\s+the span from 3 to 3 is empty/i)
  expect(problems).toContain('Offsets are read as UTF-16 units')
  await page.getByLabel("A colleague's work").check()
  await page.getByLabel("Colleague's name").fill('second')
  await screenshot(page, 'import')
  await page.getByRole('button', { name: 'Import 3 sentences' }).click()
  await page.getByText('Imported 3 sentences').waitFor()

  await page.getByRole('button', { name: 'Undo' }).click()
  await page.getByText('Undone: Import theirs.jsonl').waitFor()
  await page.getByRole('button', { name: 'Show export' }).click()
  await page.getByText('No gold to export yet').waitFor()
})
