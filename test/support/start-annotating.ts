import type { Page } from 'playwright-core'
import { waitUntilReadable } from './repeated-input'

/** Gives a name on the Annotate screen and waits for the first sentence. */
export async function startAnnotating(page: Page, name: string): Promise<void> {
  await page.getByLabel('Your name').fill(name)
  await page.keyboard.press('Enter')
  await page.locator('[data-sentence]').waitFor()
  await waitUntilReadable()
}
