import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { packagePath } from '@main/files/package-path'

/** A failure sooner than this means that the window never opened. */
const STARTUP_MS = 20_000

/** Runs the desktop host until it is closed. Resolves to the reason if it cannot run here. */
export async function launchDesktop(folder: string | undefined): Promise<string | undefined> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) return 'there is no display'
  let electron: string
  try {
    // Under Node this module is the path of Electron's binary, which it downloads the first time.
    electron = createRequire(import.meta.url)('electron') as string
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === 'MODULE_NOT_FOUND'
    return missing ? 'Electron is not installed' : 'Electron could not be downloaded'
  }
  const started = Date.now()
  const child = spawn(electron, [packagePath(), ...(folder ? [resolve(folder)] : [])], {
    stdio: 'inherit',
    // Editors built on Electron leave ELECTRON_RUN_AS_NODE set in their terminals.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined, HANDBOX_NODE: process.execPath },
  })
  process.once('SIGTERM', () => child.kill())
  const [code] = await once(child, 'exit').catch(() => [1])
  if (code !== 0 && !child.killed && Date.now() - started < STARTUP_MS) return 'Electron could not start'
  process.exitCode = code ?? 1
}
