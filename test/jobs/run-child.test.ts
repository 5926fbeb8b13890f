import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'
import { constants } from 'node:os'
import { pathToFileURL } from 'node:url'
import { beforeAll, expect, test, vi } from 'vitest'
import { packagePath } from '@main/files/package-path'
import { runChild } from '@main/jobs/run-child'
import type { Progress } from '@shared/progress'

const entry = packagePath('test/jobs/trial-jobs.ts')
beforeAll(() => void vi.stubEnv('NODE_OPTIONS', '--import tsx'))

function run(name: string, input: unknown, onProgress: (progress: Progress, cancel: () => void) => void = () => {}) {
  const cancel = new AbortController()
  return runChild(entry, name, input, {
    signal: cancel.signal,
    onProgress: (progress) => onProgress(progress, () => cancel.abort()),
  })
}

test('delivers every chart point and the result, from a process of low priority', async () => {
  const reports: Progress[] = []
  const priority = await run('chart', 50, (progress) => reports.push(progress))
  expect(reports).toHaveLength(50)
  expect(priority).toBeGreaterThanOrEqual(constants.priority.PRIORITY_BELOW_NORMAL)
})

test('reports a refusal in its own words, and a crash as one', async () => {
  await expect(run('refuse', null)).rejects.toThrow('kb.csv, line 3: Mend it.')
  await expect(run('crash', null)).rejects.toThrow(/stopped unexpectedly \(SIGKILL\).*Memory may have run out/)
})

test('lets cancelled work stop by itself, and kills work that does not', async () => {
  await expect(run('wait', null, (_, cancel) => cancel())).rejects.toThrow('Cancelled.')
  await expect(run('block', null, (_, cancel) => cancel())).rejects.toThrow('SIGKILL')
})

test('a job whose thread is blocked still ends when the engine is killed', async () => {
  // The job holds a connection to this test, which closes only when its process dies.
  const server = createServer().listen(0, '127.0.0.1').unref()
  await once(server, 'listening')
  const module = JSON.stringify(pathToFileURL(packagePath('src-main/jobs/run-child.ts')))
  const script = `import(${module}).then(({ runChild }) => runChild(${JSON.stringify(entry)}, 'block', ${(server.address() as AddressInfo).port},
    { signal: new AbortController().signal, onProgress: ({ stage }) => console.log(stage) }))`
  const engine = spawn(process.execPath, ['-e', script])
  const [[socket]] = await Promise.all([once(server, 'connection'), once(engine.stdout, 'data')])
  socket.resume()
  expect(socket.closed).toBe(false)
  engine.kill('SIGKILL')
  await expect.poll(() => socket.closed, { timeout: 30_000 }).toBe(true)
})
