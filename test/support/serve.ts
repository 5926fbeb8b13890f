import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { dirname } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import type { z } from 'zod'
import { packagePath } from '@main/files/package-path'
import type { Endpoint } from '@shared/api/contract'

export interface ServeOptions {
  /** A project, or a new folder to make one in. Without it the home screen shows. */
  project?: string
  /** Holds the list of recent projects, and is where new ones go; by default the folder above `project`. */
  home?: string
  port?: number
  env?: Record<string, string>
  /** A command that runs the engine under a limit, such as `['prlimit', '--fsize=1000']`. */
  under?: string[]
}

export type Served = Awaited<ReturnType<typeof serve>>

/** Starts the built `handbox serve`. It needs no test runner, so benchmarks use it too. */
export async function serve({ project, home = dirname(project!), port = 0, env, under = [] }: ServeOptions) {
  const args = [packagePath('bin/handbox.js'), 'serve', ...(project ? [project] : []), '--port', String(port)]
  const [command, ...words] = [...under, process.execPath, ...args]
  const child = spawn(command, words, { env: { ...process.env, HANDBOX_HOME: home, ...env } })
  const errors = text(child.stderr)
  const exited = once(child, 'exit')
  const { value: url } = await createInterface(child.stdout)[Symbol.asyncIterator]().next()
  if (!url) throw new Error(await errors)
  const link = new URL(url)
  return {
    url: link.href,
    port: Number(link.port),
    pid: child.pid!,
    call: caller((path, init) => fetch(link.origin + path, init), link.searchParams.get('token')!),
    /** Resolves to all that the engine wrote to standard error. */
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal)
      await exited
      return errors
    },
  }
}

/** Calls endpoints as the window does; a refusal throws its message. */
export function caller(send: (path: string, init: RequestInit) => Response | Promise<Response>, token: string) {
  return async <Input extends z.ZodType, Output>({ name }: Endpoint<Input, Output>, input?: z.input<Input>) => {
    const headers = { host: 'localhost', authorization: `Bearer ${token}` }
    const response = await send(`/api/${name}`, { method: 'POST', headers, body: JSON.stringify({ input }) })
    const answer = (await response.json()) as { output: Output; message: string }
    if (!response.ok) throw new Error(answer.message)
    return answer.output
  }
}
