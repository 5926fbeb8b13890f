import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { Database } from '@main/project/database'
import { type FetchOptions, fetchTopic } from '@main/sources/topic/fetch-topic'
import type { Watcher } from '@shared/progress'
import { handbox } from '../../support/cli'
import { scratch } from '../../support/scratch'
import { corpusAt, indexed } from '../../support/sources'
import { item } from '../../support/wikidata'
import { startWikimedia, type World } from '../../support/wikimedia'

afterEach(() => vi.unstubAllEnvs())

const CONTACT = 'someone@example.org'

async function setUp(world?: World) {
  const server = await startWikimedia(world)
  for (const [name, value] of Object.entries(server.env)) vi.stubEnv(name, value)
  const out = scratch()
  const run = (options: Partial<FetchOptions> = {}, watcher?: Watcher) =>
    fetchTopic({ pages: ['Category:Rivers'], depth: 1, limit: 100, contact: CONTACT, out, ...options }, watcher)
  const titles = async () => (await corpusAt(join(out, 'corpus.jsonl'))).map((line) => line.split(':')[0])
  return { server, out, run, titles, kb: () => indexed({ kb: readFileSync(join(out, 'kb.jsonl')) }) }
}

/** One article that links to many pages with long titles, each with a redirect and an item. */
function crowd(size: number): World {
  const titles = Array.from({ length: size }, (_, n) => `Town ${n} ${'é'.repeat(40)}`)
  return {
    pages: Object.fromEntries([
      ['Hub', { text: `It links ${titles.map((title) => `[[${title}]]`).join(', ')}.` }],
      ...titles.map((title, n) => [title, { text: 'A town.', item: `Q${800000 + n}`, categories: ['Towns'] }]),
      ...titles.map((title, n) => [`T${n}`, { redirect: title }]),
    ]),
    items: titles.map((title, n) => item(`Q${800000 + n}`, title, { P31: ['Q3957'] })),
  }
}

test('a category becomes a corpus and a knowledge base with types, aliases and redirects', async () => {
  const { run, out, kb, titles } = await setUp()
  expect(await run()).toMatchObject({
    articles: 3,
    entities: 5,
    typed: 5,
    warnings: [expect.stringContaining('Senn (name)')],
  })
  expect(await titles()).toEqual(['Senn', 'Oune', 'Lisk'])
  expect((await corpusAt(join(out, 'corpus.jsonl')))[1]).toContain('🌊 was mapped by [Mira Toll→Mira Toll]')
  const { lookUp, labels } = await kb()
  expect(lookUp('River Oune')).toMatchObject({
    title: 'Oune',
    labels: ['/location', '/location/body_of_water'],
    aliases: ['Oune', 'Old Water'],
    redirects: ['Oune River', 'River Oune'],
  })
  expect(labels('Mira Toll')).toEqual(['/person', '/person/engineer'])
  expect(lookUp('Nowhere').known).toBe(false)
})

test('takes titles as people write them, and says which do not exist', async () => {
  const { run, titles, server } = await setUp()
  const pages = [
    'river_Oune',
    ' ',
    `${server.origin}/wiki/Mira_Toll#Life`,
    'Oune',
    'Sen',
    'category: streams',
    'Category:Lakes',
  ]
  const { warnings } = await run({ pages, depth: 0 })
  expect(await titles()).toEqual(['Oune', 'Mira Toll', 'Lisk'])
  expect(warnings).toEqual([
    expect.stringContaining('Category:Lakes is empty'),
    expect.stringContaining('no article named Sen.'),
  ])
})

test('stops listing a large category at the limit, and says so', async () => {
  const { run, server } = await setUp(crowd(60))
  expect(await run({ pages: ['Category:Towns'], limit: 4 })).toMatchObject({
    articles: 4,
    warnings: [expect.stringContaining('limit of 4')],
  })
  expect(server.requests.filter(({ parameters }) => parameters.list)).toHaveLength(2)
})

test('keeps to the rules on batches, continuation, maxlag and User-Agent, and loses nothing', async () => {
  const { run, server, kb } = await setUp(crowd(120))
  expect(await run({ pages: ['Hub'] })).toMatchObject({ entities: 121, typed: 120, requests: server.requests.length })
  expect((await kb()).redirects).toBe(120)
  expect(server.mostAtOnce).toBe(1)
  expect(server.requests.some(({ method }) => method === 'POST')).toBe(true)
  expect(server.requests.filter(({ parameters }) => parameters.rdprop && !parameters.continue)).toHaveLength(3)
  for (const { userAgent, parameters } of server.requests) {
    expect(userAgent).toMatch(/^Handbox\/[\d.]+ \(someone@example\.org\) /)
    expect(parameters.maxlag).toBe('5')
  }
})

test('waits as Retry-After says after lag, rate limits and outages', async () => {
  const { run, server } = await setUp()
  const lag = JSON.stringify({ error: { code: 'maxlag', info: 'Waiting for db1: 7 seconds lagged' } })
  server.interrupt = (_, response, count) =>
    (count === 1 && response.writeHead(200, { 'retry-after': '1' }).end(lag)) ||
    (count === 2 && response.writeHead(429, { 'retry-after': '0' }).end('<html>')) ||
    (count === 3 && response.writeHead(503, { 'retry-after': new Date(0).toUTCString() }).end())
  const waits: unknown[] = []
  const summary = await run({}, { onProgress: ({ stage }) => waits.push(...(stage.match(/\d+ s$/) ?? [])) })
  expect(summary.articles).toBe(3)
  expect(waits).toEqual(['1 s', '0 s', '0 s'])
  // A lower bound, which a slow machine cannot break.
  expect(server.requests[1]!.at - server.requests[0]!.at).toBeGreaterThan(950)
})

test('a fetch that was stopped leaves no output, and the next asks only for the rest', async () => {
  const { run, server, out } = await setUp()
  server.interrupt = ({ parameters }, response) =>
    parameters.ids && response.writeHead(429, { 'retry-after': '3600' }).end()
  await expect(run()).rejects.toThrow(/is busy or down \(HTTP 429\)\. Try again in 61 min/)
  expect(readdirSync(out)).toEqual([])

  Object.assign(server, { interrupt: undefined, requests: [] })
  expect((await run()).typed).toBe(5)
  expect(server.requests.every(({ parameters }) => parameters.action === 'wbgetentities')).toBe(true)
  expect((await run({ overwrite: true })).requests).toBe(0)
  expect((await run({ overwrite: true, refresh: true })).requests).toBeGreaterThan(5)
})

test('can be cancelled while it waits', async () => {
  const { run, server } = await setUp()
  server.interrupt = (_, response) => response.writeHead(429, { 'retry-after': '500' }).end()
  const cancel = new AbortController()
  const onProgress = ({ stage }: { stage: string }) =>
    stage.includes('is busy') && cancel.abort(new Error('Cancelled.'))
  await expect(run({}, { signal: cancel.signal, onProgress })).rejects.toThrow('Cancelled.')
  expect(server.requests).toHaveLength(1)
})

test.each([
  [403, '', /refuses these requests/],
  [200, '<html>Sign in to this network</html>', /does not answer as a wiki's API does/],
  [200, '{"error":{"code":"readapidenied","info":"You need read permission."}}', /refused a request: You need read/],
  [200, '{"continue":{"cmcontinue":"1"}}', /keeps giving the same part/],
])('explains an answer of %i %s', async (status, body, message) => {
  const { run, server } = await setUp()
  server.interrupt = (_, response) => response.writeHead(status).end(body)
  await expect(run()).rejects.toThrow(message)
})

test.each(['<html>Sign in</html>', '{"captive":true}', '{"error":"Sign in"}'])(
  'a response of %s with status 200 is not cached',
  async (body) => {
    const { run, server, titles } = await setUp()
    server.interrupt = ({ parameters }, response) => parameters.titles && response.end(body)
    await expect(run()).rejects.toThrow('sign-in page')
    server.interrupt = undefined
    await run()
    expect(await titles()).toEqual(['Senn', 'Oune', 'Lisk'])
  },
)

test('empty results that an earlier version cached are requested again', async () => {
  const { run, server, titles } = await setUp()
  await run()
  const database = new Database(join(server.env.HANDBOX_CACHE, 'wikimedia.db'))
  database.run("UPDATE answers SET value = iif(kind LIKE '%members%', ?, 'null')", '{"articles":[],"categories":[]}')
  database.close()
  expect((await run({ overwrite: true })).typed).toBe(5)
  expect(await titles()).toEqual(['Senn', 'Oune', 'Lisk'])
})

test('says at once that the service cannot be reached', async () => {
  const { run, server } = await setUp()
  server.stop()
  await expect(run()).rejects.toThrow(/could not be reached \(ECONNREFUSED\)/)
})

test.each([
  [{ contact: 'me' }, /a way to reach you/],
  [{ contact: 'a@b.c\r\nCookie:x' }, /a way to reach you/],
  [{ pages: [' '] }, /Name at least one/],
  [{ pages: ['Senn|Oune'] }, /cannot be the title/],
  [{ pages: ['http://other.invalid/wiki/Senn'] }, /is not on 127\.0\.0\.1/],
  [{ limit: 1e6 }, /use a dump/],
])('refuses %o before sending anything', async (options, message) => {
  const { run, server } = await setUp()
  await expect(run(options)).rejects.toThrow(message)
  expect(server.requests).toEqual([])
})

test('handbox fetch writes both files, and replaces them only with --force', async () => {
  const { env } = await startWikimedia()
  const out = join(scratch(), 'rivers')
  const args = ['fetch', 'Category:Rivers', '--depth', '0', '--contact', CONTACT, '--out', out, '--json']
  expect(JSON.parse((await handbox(args, env)).stdout)).toMatchObject({
    articles: 2,
    corpus: join(out, 'corpus.jsonl'),
  })
  expect(existsSync(join(out, 'kb.jsonl'))).toBe(true)
  expect(await handbox(args, env)).toMatchObject({ status: 1, stderr: expect.stringContaining('--force') })
  expect((await handbox([...args, '--force'], env)).status).toBe(0)
})

test.runIf(process.platform === 'linux')('with no room, an earlier topic stays whole', async () => {
  const { server, out, run } = await setUp(crowd(500))
  await run({ pages: ['Hub'] })
  const contents = () => readdirSync(out).map((name) => [name, readFileSync(join(out, name), 'utf8')])
  const before = contents()
  const limit = ['prlimit', `--fsize=${Math.max(...before.map(([, text]) => Buffer.byteLength(text))) - 1}`]
  const { stderr } = await handbox(['fetch', 'Hub', '--contact', CONTACT, '--out', out, '--force'], server.env, limit)
  expect(stderr).toMatch(/(corpus|kb)\.jsonl: the disk or your account allows no file this large/)
  expect(contents()).toEqual(before)
})
