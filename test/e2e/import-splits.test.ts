import { join } from 'node:path'
import { createSentences, formatConll } from '../held-out/support'
import { browserTest, openWorkbench, screenshot } from '../support/e2e'
import { scratch } from '../support/scratch'

browserTest('the Import preview counts each published split and the overlaps', async () => {
  const [train, dev, test] = [createSentences('Tara', 8), createSentences('Dov', 2), createSentences('Tess', 3)]
  const dataSet = scratch({
    'train.conll': formatConll([...train, dev[0], test[0]]),
    'val.conll': formatConll(dev),
    'testset.conll': formatConll(test),
  })
  const { page } = await openWorkbench({ project: join(scratch(), 'project'), screen: 'exchange' })
  await page.getByRole('button', { name: 'Import text or annotations' }).click()
  await page.getByLabel('File or folder').fill(dataSet)
  await page.keyboard.press('Enter')
  await page.getByText('8 train · 2 dev · 3 test').waitFor()
  await page.getByText('2 sentences in both train and a held-out split will be held out.').waitFor()
  await screenshot(page, 'import-splits')
})
