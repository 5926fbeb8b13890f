import { join } from 'node:path'
import { expect } from 'vitest'
import { SPAN_RECORDS, TAG_NAMES, toLines } from '../formats/families'
import { browserTest, openWorkbench, screenshot } from '../support/e2e'
import { scratch } from '../support/scratch'

browserTest('Import asks for the names of numbered tags, and shows a mapping that can be changed', async () => {
  const directory = scratch({
    'numbered.jsonl': toLines(({ id, tokens, tags }) => ({
      id,
      tokens,
      ner_tags: tags.map((tag) => TAG_NAMES.indexOf(tag)),
    })),
    'controls.json': SPAN_RECORDS['JSON-MIN with any names']!,
  })
  const { page } = await openWorkbench({ project: join(scratch(), 'project'), screen: 'exchange' })
  const previewFile = async (name: string) => {
    await page.getByLabel('File or folder').fill(join(directory, name))
    await page.keyboard.press('Enter')
  }
  await page.getByRole('button', { name: 'Show import' }).click()

  await previewFile('controls.json')
  const preview = page.getByRole('region', { name: 'Preview' })
  await preview.getByText('LOC').first().waitFor()
  expect(await page.getByLabel('Text or tokens').inputValue()).toBe('r_story')
  await page.getByLabel('Read where').uncheck()
  await preview.getByText('LOC').first().waitFor({ state: 'detached' })
  await screenshot(page, 'import-mapping')
  await page.getByRole('button', { name: 'Infer again' }).click()
  await preview.getByText('LOC').first().waitFor()

  await previewFile('numbered.jsonl')
  await page.getByText('The tags in "ner_tags" are numbers').waitFor()
  await screenshot(page, 'import-tag-names')
  await page.getByLabel('Tag names').fill(JSON.stringify(TAG_NAMES))
  await page.keyboard.press('Enter')
  await preview.getByText('ORG').first().waitFor()
  await page.getByRole('button', { name: 'Import 2 sentences' }).click()
  await page.getByText('Imported 2 sentences').waitFor()
})
