import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { _electron } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { packagePath } from '@main/files/package-path'
import { scratch } from '../support/scratch'

const require = createRequire(import.meta.url)
// Loading the package would download the binary, so look for it first.
const hasBinary = existsSync(join(dirname(require.resolve('electron')), 'dist'))
const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY)

test('the desktop host shows the project in a window that cannot reach Node', async ({ skip }) => {
  skip(!hasBinary, 'the Electron binary has not been downloaded')
  skip(!hasDisplay, 'there is no display')
  const home = scratch()
  const app = await _electron.launch({
    executablePath: require('electron'),
    args: [packagePath(), join(home, 'Rivers')],
    env: { ...(process.env as Record<string, string>), HANDBOX_HOME: home },
  })
  onTestFinished(() => app.close())
  const page = await app.firstWindow()
  await page.getByRole('heading', { name: 'Data', exact: true }).waitFor()
  expect(await page.title()).toBe('Data · Rivers · Handbox')
  expect(await page.evaluate('[typeof require, typeof process]')).toEqual(['undefined', 'undefined'])
  expect(await page.evaluate('window.open(location.href)')).toBeNull()
})
