import { expect } from 'vitest'
import { reviewApi } from '@shared/api/review'
import { browserTest, screenshot } from '../support/e2e'
import { openReview } from '../support/reviewing'

browserTest(
  'a wrong relink, rejected everywhere with one key, is gone from the training data until that is undone',
  async () => {
    const { page, press, silver, rebuild } = await openReview()
    const wrong = page.getByRole('heading', { name: '“Florence” → Florence Marsh' })
    await wrong.waitFor()
    await page.getByText('3 spans in 2 articles').waitFor()
    expect((await silver()).match(/\[\+Florence\]/g)).toHaveLength(3)

    await press('r')
    await page.getByText('1 decision not yet in the silver data').waitFor()
    await wrong.waitFor({ state: 'detached' })
    await rebuild()
    expect(await silver()).not.toContain('[+Florence]')
    expect(await silver()).toContain('[Florence Marsh] worked in [+Oslo]')

    await page.keyboard.press('Control+z')
    await rebuild()
    await wrong.waitFor()
    expect((await silver()).match(/\[\+Florence\]/g)).toHaveLength(3)
  },
)

browserTest('links are corrected in the queue, an article and the sample, and a missing name is typed', async () => {
  const { page, server, button, press, silver, rebuild } = await openReview()
  await press('e')
  await page.getByLabel('Title of the right page').fill('Florence')
  await page.keyboard.press('Enter')
  await page.getByText('3 spans settled').waitFor()

  await button('Articles').click()
  await page.getByRole('option', { name: 'Norway' }).click()
  await page.getByText('untyped page').waitFor()
  await button('I. Links filtered').click()
  await page.locator('.struck', { hasText: 'Bergen' }).click()
  await page.getByText('The knowledge base gives its target no type').waitFor()
  await button('II. Links added').click()
  await page.locator('.mention', { hasText: 'Norway' }).click()
  await press('s')
  await page.getByRole('dialog').waitFor()
  await page.keyboard.press('ArrowRight')
  await page.keyboard.press('Enter')
  await page.getByText('resized to “Norway long”').waitFor()
  await screenshot(page, 'review-article')

  await button('Missing from the KB').click()
  await page.getByText('It blocks 2 sentences').waitFor()
  await page.keyboard.press('t')
  await page.getByRole('combobox').fill('city')
  await page.keyboard.press('Enter')
  await page.getByText('3 decisions not yet').waitFor()
  await rebuild()
  expect(await silver()).toContain('The ferry to [+Vik] leaves')
  expect(await silver()).toContain('born in [+Norway long] ago')
  expect((await server.call(reviewApi.missing, { query: '' })).entries.map(({ name }) => name)).toEqual(['Bergen'])

  // Accepting a corrected link as it now stands must not take the correction back.
  await button('Articles').click()
  await page.getByRole('option', { name: 'Norway' }).click()
  await page.locator('.mention', { hasText: 'Norway long' }).click()
  const decided = page.waitForResponse('**/review.decide')
  await press('a')
  await decided
  expect((await server.call(reviewApi.status)).pending).toBe(0)

  await button('Precision').click()
  await press('a')
  await page.getByText('95% interval: 20 to 100%').waitFor()
  await button('Decisions').click()
  await page.getByRole('row', { name: 'typed as /location/city' }).getByRole('button', { name: 'Withdraw' }).click()
  await page.getByText('3 decisions, the latest first').waitFor()
})
