import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { type Browser, chromium, type Page } from 'playwright-core'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe']

/** `HANDBOX_CHROMIUM`, or the first Chromium on the PATH. */
export const chromiumPath =
  process.env.HANDBOX_CHROMIUM ??
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path))

export function launchBrowser(): Promise<Browser> {
  if (!chromiumPath) throw new Error('No Chromium was found. Install it, or set HANDBOX_CHROMIUM to its path.')
  // No name resolves, so a screen that needs the network fails here as it would for a user who has none.
  const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1']
  return chromium.launch({ executablePath: chromiumPath, args })
}

/** Saves NAME-light.png and NAME-dark.png in the folder that `HANDBOX_SCREENSHOTS` names, if it is set. */
export async function screenshot(page: Page, name: string): Promise<void> {
  const folder = process.env.HANDBOX_SCREENSHOTS
  if (!folder) return
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme })
    await page.locator(`html.${colorScheme}`).waitFor()
    await page.screenshot({ path: join(folder, `${name}-${colorScheme}.png`) })
  }
}
