import type { Page } from 'playwright-core'

/** Types the script's text, and presses each {Key} in it. */
export async function keys(page: Page, script: string) {
  for (const [, key, text] of script.matchAll(/\{(.+?)\}|([^{]+)/g))
    await (key ? page.keyboard.press(key) : page.keyboard.type(text!))
}
