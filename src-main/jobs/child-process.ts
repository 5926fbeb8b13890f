import { type ChildProcess, fork } from 'node:child_process'
import { UserError } from '@shared/errors'

const KEPT_OUTPUT_CHARS = 4000

/**
 * Starts one of the built entries, which must call `followEngine`. `gone` resolves once the process has ended, to the
 * error to report if it left work unanswered.
 */
export function startChild(entry: string, detached = false): { child: ChildProcess; gone: Promise<Error> } {
  const child = fork(entry, {
    // Chromium's allocator traps on ONNX Runtime's large arenas, so the desktop prefers the Node that launched it.
    execPath: process.env.HANDBOX_NODE ?? process.execPath,
    execArgv: [],
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['pipe', 'ignore', 'pipe', 'ipc'],
    detached,
  })
  let output = ''
  child.stderr!.setEncoding('utf8').on('data', (text: string) => (output = (output + text).slice(-KEPT_OUTPUT_CHARS)))
  const gone = new Promise<Error>((resolve) => {
    child.on('error', resolve)
    child.on('close', (code, signal) => resolve(new UserError(describeCrash(code, signal, output))))
  })
  return { child, gone }
}

function describeCrash(code: number | null, signal: string | null, output: string): string {
  const outOfMemory = signal === 'SIGKILL' || /out of memory|bad_alloc/i.test(output)
  const advice = outOfMemory ? 'Memory may have run out: close other programs and try again.' : 'Try again.'
  const cause = output.split('\n').findLast((line) => /error/i.test(line))
  const how = [signal ?? `exit code ${code}`, cause?.trim()].filter(Boolean).join('; ')
  return `The work stopped unexpectedly (${how}). Your annotations are safe. ${advice}`
}
