import { setTimeout } from 'node:timers/promises'
import type { Locator, Page } from 'playwright-core'
import { MIN_DISPLAY_MS } from '@shared/input-timing'

const DOUBLE_PRESS_INTERVAL_MS = 80

/** Call once an item is visible, before repeating the key or click that revealed it. */
export const waitUntilReadable = () => setTimeout(MIN_DISPLAY_MS + 50)

/** Presses `key` twice. The events carry timestamps 80 ms apart, however slow the machine is. */
export async function pressTwice(page: Page, key: string): Promise<void> {
  const session = await page.context().newCDPSession(page)
  const windowsVirtualKeyCode = { Enter: 13, Backspace: 8, PageUp: 33 }[key]
  const text = key === 'Enter' ? '\r' : key.length === 1 ? key : ''
  const startMs = Date.now()
  for (const offsetMs of [0, DOUBLE_PRESS_INTERVAL_MS]) {
    await setTimeout(Math.max(0, startMs + offsetMs - Date.now()))
    const event = { key, windowsVirtualKeyCode, timestamp: (startMs + offsetMs) / 1000 }
    await session.send('Input.dispatchKeyEvent', { ...event, type: 'keyDown', text })
    await session.send('Input.dispatchKeyEvent', { ...event, type: 'keyUp' })
  }
  await session.detach()
}

/** Holds `key` down through three auto-repeats, each later than `MIN_DISPLAY_MS`. */
export async function holdKey(page: Page, key: string): Promise<void> {
  for (let count = 0; count < 4; count++) {
    await page.keyboard.down(key)
    await waitUntilReadable()
  }
  await page.keyboard.up(key)
}

/** A double click slow enough for the page to update between the two clicks. */
export const doubleClick = (control: Locator) => control.dblclick({ delay: 100 })
