import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { packagePath } from '@main/files/package-path'

const PRINT_PEAK = `data:text/javascript,import { isMainThread } from 'node:worker_threads'
  ;if (isMainThread) process.on('exit', () => console.log(process.resourceUsage().maxRSS))`

/** Runs a command that prints JSON, in a process of its own. */
export async function timedHandbox(args: string[]) {
  const command = ['--import', PRINT_PEAK, packagePath('bin/handbox.js'), ...args]
  const started = performance.now()
  const { stdout } = await promisify(execFile)(process.execPath, command, { maxBuffer: 1 << 28 })
  const lines = stdout.trim().split('\n')
  return {
    result: JSON.parse(lines[0]),
    seconds: (performance.now() - started) / 1000,
    peakMegabytes: Math.round(Number(lines.at(-1)) / 1024),
  }
}
