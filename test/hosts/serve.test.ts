import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { packagePath } from '@main/files/package-path'
import { projectApi } from '@shared/api/project'
import { handbox } from '../support/cli'
import { scratch } from '../support/scratch'
import { serve } from '../support/serve'

test('names a port that is taken', async () => {
  const server = await serve({ home: scratch() })
  onTestFinished(async () => void (await server.stop()))
  const { status, stderr } = await handbox(['serve', '--port', String(server.port)])
  expect([status, stderr]).toEqual([1, expect.stringContaining(`Port ${server.port} is in use`)])
})

test('opens a project in one engine at a time, and again once that has closed it or been killed', async () => {
  const home = scratch()
  const folder = join(home, 'project')
  const [first, second] = await Promise.all([serve({ project: folder }), serve({ home })])
  onTestFinished(async () => void (await Promise.all([first.stop(), second.stop()])))
  await first.call(projectApi.open, { folder })
  await expect(second.call(projectApi.open, { folder })).rejects.toThrow('another Handbox has this project open')
  await first.call(projectApi.close)
  await second.call(projectApi.open, { folder })
  await expect(first.call(projectApi.open, { folder })).rejects.toThrow('another Handbox')
  await second.stop('SIGKILL')
  await first.call(projectApi.open, { folder })
})

test('does not take a mistyped command for a new project', async () => {
  const { status, stderr } = await handbox(['trian'], { HANDBOX_HOME: scratch() })
  expect([status, stderr]).toEqual([1, expect.stringContaining('neither a command nor a folder')])
})

test.runIf(process.platform === 'linux').each([
  ['there is no display', { DISPLAY: '', WAYLAND_DISPLAY: '' }],
  ['Electron could not start', { DISPLAY: 'unused', ELECTRON_OVERRIDE_DIST_PATH: scratch() }],
])('serves instead of opening a window when %s, and says so', async (reason, env) => {
  const home = scratch()
  const child = spawn(process.execPath, [packagePath('bin/handbox.js'), join(home, 'project')], {
    env: { ...process.env, ...env, HANDBOX_HOME: home },
  })
  const errors = text(child.stderr)
  const [link] = await once(child.stdout, 'data')
  const page = await (await fetch(String(link))).text()
  child.kill()
  expect(page).toContain('<title>Handbox')
  expect(await errors).toContain(`because ${reason}.`)
})
