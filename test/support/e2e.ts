import type { Browser } from 'playwright-core'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { chromiumPath, launchBrowser } from './browser'
import { scratch } from './scratch'
import { serve, type ServeOptions } from './serve'

export { screenshot } from './browser'

/** Skipped where there is no Chromium, except in CI, where it then fails. */
export const browserTest = test.skipIf(!chromiumPath && !process.env.CI)

let browser: Promise<Browser> | undefined
afterAll(async () => (await browser)?.close())

/**
 * Starts `handbox serve` and shows it in a fresh browser profile, until the test ends.
 * An uncaught error, a console error or a breach of the content security policy in any page fails the test.
 */
export async function openWorkbench({ screen = '', ...options }: ServeOptions & { screen?: string } = {}) {
  const home = scratch()
  const server = await serve({ home, ...options })
  onTestFinished(async () => void (await server.stop()))
  const context = await (await (browser ??= launchBrowser())).newContext({ viewport: { width: 1360, height: 860 } })
  const errors: string[] = []
  context.on('weberror', (error) => errors.push(String(error.error().stack)))
  context.on('console', (message) => {
    // The browser logs every refused request, and tests cause those on purpose.
    const refusal = message.location().url.includes('/api/') && message.text().startsWith('Failed to load resource')
    if (message.type() === 'error' && !refusal) errors.push(message.text())
  })
  onTestFinished(async () => {
    await context.close()
    expect(errors).toEqual([])
  })
  const page = await context.newPage()
  await page.goto(`${server.url}#/${screen}`)
  return { page, context, server, home }
}
