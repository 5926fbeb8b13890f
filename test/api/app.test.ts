import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, expect, test, vi } from 'vitest'
import { PROJECT_HEADER } from '@shared/api/contract'
import { pathsApi } from '@shared/api/paths'
import { projectApi } from '@shared/api/project'
import { trainApi } from '@shared/api/train'
import { Hierarchy } from '@shared/hierarchy'
import { testEngine } from '../support/project'
import { scratch } from '../support/scratch'

const own = { host: '127.0.0.1:7118', authorization: 'Bearer token' }

beforeEach(() => void vi.stubEnv('HANDBOX_HOME', scratch()))

test.each([
  [200, 'its own page', { origin: 'http://127.0.0.1:7118' }],
  [200, 'a tunnel on another port', { host: 'localhost:9000', origin: 'http://localhost:9000' }],
  [401, 'no token', { authorization: '' }],
  [401, 'a wrong token', { authorization: 'Bearer tokem' }],
  [403, 'a foreign host', { host: 'example.test:7118' }],
  [403, 'a host that only begins like ours', { host: 'localhost.example.test' }],
  [403, 'a foreign origin', { origin: 'http://example.test' }],
  [403, 'another port of this machine', { origin: 'http://127.0.0.1:8000' }],
  [403, 'a sandboxed page', { origin: 'null' }],
  [409, 'a window on another project', { [PROJECT_HEADER]: 'other' }],
])('answers %i to %s', async (status, _, headers) => {
  const { app } = await testEngine()
  const request = { method: 'POST', body: '{}', headers: { ...own, ...headers } }
  expect((await app.request('/api/project.hierarchy', request)).status).toBe(status)
})

test('serves only the screens, under a strict policy', async () => {
  const { app } = await testEngine()
  const page = await app.request('/', { headers: own })
  const policy = page.headers.get('content-security-policy')
  expect(policy).toContain("default-src 'none'")
  expect(page.headers.get('cache-control')).toBe('no-cache')
  expect(policy).not.toContain('unsafe')
  expect((await app.request('/..%2fmain/cli.js', { headers: own })).status).toBe(404)
})

test('passes events on, but only with the token', async () => {
  const { app, project } = await testEngine()
  expect((await app.request('/api/events', { headers: { host: own.host } })).status).toBe(401)
  const response = await app.request('/api/events?token=token', { headers: { host: own.host } })
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader()
  await reader.read()
  project.setHierarchy(Hierarchy.fromLabels(['/river']))
  expect((await reader.read()).value).toContain('project.hierarchyChanged')
  await reader.cancel()
})

test('refuses input that does not fit, and a name that is a path', async () => {
  const { call } = await testEngine()
  await expect(call(projectApi.open, { folder: 7 as never })).rejects.toThrow(/not valid[^]*folder/)
  for (const name of ['../up', '..', 'a\\b', 'Aux', 'con.2']) {
    await expect(call(projectApi.create, { parent: scratch(), name })).rejects.toThrow('cannot be the name of a folder')
  }
})

test('keeps the open project when another cannot be opened, and lists recent ones', async () => {
  const { call } = await testEngine()
  const parent = scratch()
  for (const name of ['First', 'Second']) await call(projectApi.create, { parent, name })
  await call(projectApi.open, { folder: join(parent, 'First') })
  await expect(call(projectApi.open, { folder: parent })).rejects.toThrow('not a Handbox project')
  const { project, recent } = await call(projectApi.workspace)
  expect(project?.name).toBe('First')
  expect(recent.map(({ name }) => name)).toEqual(['First', 'Second'])
})

test('makes the sample once, also on a double click, and beside a folder that has its name', async () => {
  const home = scratch({ 'Sample/mine.txt': '' })
  vi.stubEnv('HANDBOX_HOME', home)
  const { call } = await testEngine()
  await Promise.all([call(projectApi.openSample), call(projectApi.openSample)])
  expect(readdirSync(home).sort()).toEqual(['Sample', 'Sample 2', 'recent.json'])
  expect((await call(trainApi.status)).data).toMatchObject({
    gold: 0,
    heldOut: expect.toSatisfy((count) => count > 30),
  })
})

test('lists the nearest folder that exists, folders first and numbers in order', async () => {
  const { call } = await testEngine()
  const folder = scratch({ 'a10.txt': '', 'a2.txt': '', 'z/inner.txt': '', '.hidden': '' })
  const listing = await call(pathsApi.list, { path: join(folder, 'not', 'there') })
  expect(listing.folder).toBe(folder)
  expect(listing.entries.map(({ name }) => name)).toEqual(['z', 'a2.txt', 'a10.txt'])
})
