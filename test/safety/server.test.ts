import { readFileSync, writeFileSync } from 'node:fs'
import { type IncomingMessage, request } from 'node:http'
import { once } from 'node:events'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { routes } from '@main/api/routes'
import { backupsApi } from '@shared/api/backups'
import { dataApi } from '@shared/api/data'
import { exchangeApi } from '@shared/api/exchange'
import { trainApi } from '@shared/api/train'
import { jobEnded } from '../support/edits'
import { jsonLines, scratch } from '../support/scratch'
import { serve, type Served } from '../support/serve'
import { tinyEncoder } from '../support/tiny-encoder'
import { toySentences } from '../support/toy-data'

let server: Served
let token: string
beforeAll(async () => {
  server = await serve({ project: join(scratch(), 'project') })
  token = new URL(server.url).searchParams.get('token')!
})
afterAll(() => server.stop())

/** `fetch` would tidy the path and set its own Host. */
async function statusOf(method: string, path: string, headers: Record<string, string> = {}) {
  const sent = request({ host: '127.0.0.1', port: server.port, method, path, headers })
  const [response] = (await once(sent.end(method === 'POST' ? '{}' : undefined), 'response')) as [IncomingMessage]
  response.destroy()
  return response.statusCode
}

test('every route refuses a missing or wrong token, a foreign Host and a foreign Origin', async () => {
  const authorization = `Bearer ${token}`
  expect(await statusOf('POST', '/api/project.workspace', { authorization })).toBe(200)
  for (const name of [...routes.map(({ name }) => name), 'events']) {
    const status = (headers = {}) => statusOf(name === 'events' ? 'GET' : 'POST', `/api/${name}`, headers)
    const statuses = await Promise.all([
      status(),
      status({ authorization: authorization.slice(0, -1) }),
      status({ authorization, host: `example.test:${server.port}` }),
      status({ authorization, origin: 'http://example.test' }),
    ])
    expect(statuses, name).toEqual([401, 401, 403, 403])
  }
})

test('no spelling of a path gets past the token or out of the screens', async () => {
  for (const path of ['/%61pi/project.workspace', '//api/project.workspace', '/x/../api/project.workspace'])
    expect(await statusOf('POST', path), path).toBeOneOf([401, 404])
  expect(await statusOf('GET', '/index.html')).toBe(200)
  for (const up of ['../../', '%2e%2e/%2e%2e/', '..%2f..%2f', '..%5c..%5c', '..\\..\\', '%252e%252e/%252e%252e/'])
    expect(await statusOf('GET', `/${up}package.json`), up).toBeOneOf([400, 404])
})

test.runIf(process.platform === 'linux')('listens on the loopback address alone', () => {
  const port = server.port.toString(16).toUpperCase().padStart(4, '0')
  const listening = readFileSync(`/proc/${server.pid}/net/tcp`, 'utf8').match(
    new RegExp(`\\w+(?=:${port} \\S+ 0A)`, 'g'),
  )
  expect(listening).toEqual(['0100007F'])
})

// Loaded into the engine and each of its jobs. It notes their start, and notes and stops any connection.
const WATCH = `
  const note = (line) => require('node:fs').appendFileSync(process.env.CONNECTIONS, line + '\\n')
  note('started')
  require('node:net').Socket.prototype.connect = function (...target) {
    note(JSON.stringify(target.flat()[0]))
    throw new Error('A connection was opened.')
  }`

test('importing, building, training, suggesting and backing up open no connection', async () => {
  const page = 'The long road finally came to [[Oslo]] in the spring. ![](http://example.test/a.png)'
  const files = scratch({
    'watch.cjs': WATCH,
    'pages/A.md': page,
    'pages/B.html':
      '<script src="http://example.test/a.js"></script><p>We saw <a href="http://example.test">it</a>.</p>',
    'kb.csv': 'title,types\nOslo,/location/city',
    'gold.jsonl': jsonLines(toySentences(6)),
  })
  const log = join(files, 'connections')
  writeFileSync(log, '')
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(join(files, 'watch.cjs'))}`,
    CONNECTIONS: log,
    HANDBOX_ENCODER: await tinyEncoder(),
  }
  const { call, stop } = await serve({ project: join(scratch(), 'project'), env })
  onTestFinished(async () => void (await stop()))
  await call(exchangeApi.import, { path: join(files, 'gold.jsonl'), layer: 'one', split: 'train' })
  await call(dataApi.saveSources, { corpus: [join(files, 'pages')], kb: [join(files, 'kb.csv')], typeMap: '' })
  await call(dataApi.build)
  await jobEnded(call, 'build')
  await call(trainApi.start)
  await jobEnded(call, 'train')
  await jobEnded(call, 'predict')
  expect(await call(backupsApi.make, { parent: scratch() })).not.toBeNull()
  const lines = readFileSync(log, 'utf8').trim().split('\n')
  expect(lines.length).toBeGreaterThanOrEqual(6)
  expect(new Set(lines)).toEqual(new Set(['started']))
})
