import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { getRequestListener } from '@hono/node-server'
import { createApp } from '@main/api/app'
import { Engine, type Host } from '@main/api/engine'
import { openOrCreate } from '@main/project/open-or-create'
import { UserError } from '@shared/errors'

/** The browser keeps unsent edits and preferences by origin, so the port should be the same at every launch. */
const USUAL_PORTS = Array.from({ length: 10 }, (_, index) => 7118 + index)

export interface ServerOptions {
  /** A project to open, or a new or empty folder to make one in. */
  folder?: string
  port?: number
  host?: Host
}

export interface RunningServer {
  engine: Engine
  /** Holds this launch's token. */
  url: string
  close(): Promise<void>
}

export async function startServer({ folder, port, host }: ServerOptions): Promise<RunningServer> {
  const engine = new Engine(host)
  const token = randomBytes(24).toString('base64url')
  const server = createServer(getRequestListener(createApp(engine, token).fetch, { overrideGlobalObjects: false }))
  const close = async () => {
    server.close().closeAllConnections()
    await engine.close()
  }
  await listen(server, port === undefined ? USUAL_PORTS : [port])
  try {
    if (folder) await engine.switchTo((events) => openOrCreate(folder, events))
  } catch (error) {
    await close()
    throw error
  }
  return { engine, close, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}` }
}

async function listen(server: Server, ports: number[]): Promise<void> {
  for (const port of ports) {
    try {
      await once(server.listen(port, '127.0.0.1'), 'listening')
      return
    } catch (error) {
      if (!['EADDRINUSE', 'EACCES'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error
    }
  }
  throw new UserError(`Port ${ports[0]} is in use or not allowed. Choose another with --port.`)
}
