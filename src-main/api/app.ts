import { serveStatic } from '@hono/node-server/serve-static'
import { Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { streamSSE } from 'hono/streaming'
import { explain } from '@main/files/explain'
import { packagePath } from '@main/files/package-path'
import { noteWindowInUse } from '@main/jobs/give-way'
import { DisplacedError } from '@main/project/database'
import { PROJECT_HEADER } from '@shared/api/contract'
import { DISPLACED_STATUS } from '@shared/api/project'
import { UserError } from '@shared/errors'
import type { Engine } from './engine'
import { ownPagesOnly, strictHeaders, tokenRequired } from './guards'
import { routes } from './routes'

const MAX_REQUEST_MB = 64

/** The screens, the routes and the event stream. A request is `{input}`, an answer `{output}` or `{message}`. */
export function createApp(engine: Engine, token: string): Hono {
  const app = new Hono()
  app.use(ownPagesOnly, strictHeaders)
  app.use(
    '/api/*',
    tokenRequired(token),
    bodyLimit({
      maxSize: MAX_REQUEST_MB * 2 ** 20,
      onError: (c) => c.json({ message: `A request may hold at most ${MAX_REQUEST_MB} MB.` }, 413),
    }),
  )

  app.get('/api/events', (c) =>
    streamSSE(c, async (stream) => {
      const stop = engine.events.listen((message) => void stream.writeSSE({ data: JSON.stringify(message) }))
      await stream.write(': connected\n\n')
      await new Promise<void>((resolve) => stream.onAbort(resolve))
      stop()
    }),
  )

  for (const { name, answer } of routes) {
    app.post(`/api/${name}`, async (c) => {
      noteWindowInUse()
      const body = await c.req.json<{ input?: unknown } | null>().catch(() => null)
      if (!body) throw new UserError('That request is not valid. Send JSON of the form {"input": …}.')
      await engine.closeIfDisplaced()
      const shown = c.req.header(PROJECT_HEADER)
      if (shown && shown !== (engine.current?.info ?? engine.displacement)?.key) {
        return c.json({ message: 'The project that this window shows has been closed. Reload the page.' }, 409)
      }
      return c.json({ output: await answerUnlessDisplaced(engine, () => answer(body.input, engine)) })
    })
  }

  // A page kept from before an update would ask for files that are gone.
  app.use((c, next) => (c.header('Cache-Control', 'no-cache'), next()))
  app.get('*', serveStatic({ root: packagePath('out', 'renderer') }))
  app.notFound((c) => c.json({ message: 'Handbox has no such page or route.' }, 404))
  app.onError((error, c) => {
    if (error instanceof UserError) return c.json({ message: error.message }, 400)
    if (error instanceof DisplacedError) return c.json({ message: error.message }, DISPLACED_STATUS)
    if (!('code' in error)) console.error(error)
    return c.json({ message: explain(error) }, 500)
  })
  return app
}

/** If the project is displaced during a request, that is the answer, whether the request succeeded or failed. */
async function answerUnlessDisplaced(engine: Engine, answer: () => unknown): Promise<unknown> {
  const previousDisplacement = engine.displacement
  return Promise.try(answer).finally(async () => {
    await engine.closeIfDisplaced()
    const { displacement } = engine
    if (displacement && displacement !== previousDisplacement) throw new DisplacedError(displacement.message)
  })
}
