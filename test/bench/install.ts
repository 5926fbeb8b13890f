// Installs Handbox as a user would, from a tarball and from a git URL, and runs it there. It needs an npm registry.
// The git URL gives the last commit, not the working tree.
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdir, mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { packagePath } from '@main/files/package-path'
import { projectApi } from '@shared/api/project'
import { caller } from '../support/serve'
import { tinyEncoder } from '../support/tiny-encoder'

const onWindows = process.platform === 'win32'

export default async function install() {
  const folder = await mkdtemp(join(tmpdir(), 'handbox instalación '))
  try {
    // The benchmarks' own script has built `out` already.
    const [tarball] = JSON.parse(await npm(['pack', packagePath(), '--json', '--ignore-scripts'], folder))
    return {
      tarballMegabytes: tarball.size / 1e6,
      globallyFromTarball: await tryOut(join(folder, tarball.filename), join(folder, 'global'), true),
      locallyFromGit: await tryOut(`git+${pathToFileURL(packagePath())}`, join(folder, 'local'), false),
    }
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}

async function tryOut(source: string, prefix: string, isGlobal: boolean) {
  await mkdir(prefix)
  const began = performance.now()
  if (!isGlobal) await npm(['init', '--yes'], prefix)
  await npm(['install', source, ...(isGlobal ? ['--global', '--prefix', prefix] : [])], prefix)
  const secondsToInstall = (performance.now() - began) / 1000
  // On Windows npm's command is a batch file, which only a shell can start.
  const bin = onWindows
    ? join(prefix, 'node_modules/handbox/bin/handbox.js')
    : join(prefix, isGlobal ? 'bin' : 'node_modules/.bin', 'handbox')

  const demo = await node([bin, 'demo', '--encoder', await tinyEncoder(), '--epochs', '1', '--json'], prefix)
  await expectWorkbench([bin, 'serve', '--port', '0'], prefix)
  // Only Linux can be without a display.
  if (process.platform === 'linux') await expectWorkbench([bin], prefix)
  return { secondsToInstall, demoDetectionF1: JSON.parse(demo).detection.f1 }
}

/** The page, its script and the sample project must all come from the installed package. */
async function expectWorkbench(args: string[], home: string): Promise<void> {
  const env = { ...process.env, HANDBOX_HOME: home, DISPLAY: '', WAYLAND_DISPLAY: '' }
  const child = spawn(process.execPath, args, { cwd: home, env, stdio: ['ignore', 'pipe', 'inherit'] })
  const exited = once(child, 'exit')
  try {
    const link = new URL((await createInterface(child.stdout)[Symbol.asyncIterator]().next()).value)
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(link)).text()) ?? []
    const response = script && (await fetch(new URL(script, link)))
    if (!response || !response.ok || !(await response.text())) throw new Error('The page or its script is not served.')
    const call = caller((path, init) => fetch(link.origin + path, init), link.searchParams.get('token')!)
    await call(projectApi.openSample)
  } finally {
    child.kill()
    await exited
  }
}

const npm = (args: string[], cwd: string) => node([process.env.npm_execpath!, ...args, '--no-audit', '--no-fund'], cwd)

async function node(args: string[], cwd: string): Promise<string> {
  // The settings that `npm run` passes down would make npm work in the checkout.
  const env = {
    ...process.env,
    npm_config_local_prefix: undefined,
    npm_config_prefix: undefined,
    ONNXRUNTIME_NODE_INSTALL: 'skip',
  }
  return (await promisify(execFile)(process.execPath, args, { cwd, env, maxBuffer: 1 << 26 })).stdout
}
