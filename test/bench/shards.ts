import { spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { BUILD_FILES } from '@shared/build'
import { buildCommand, rounded, timedBuild } from './support/builds'

const SHARDS = 3

/** A digest of all of a build's files, which are then removed. */
async function takeDigest(folder: string): Promise<string> {
  const hash = createHash('sha256')
  for (const file of Object.values(BUILD_FILES)) hash.update(await readFile(join(folder, file)))
  await rm(folder, { recursive: true })
  return hash.digest('hex')
}

/** Whether the shared corpus comes out byte for byte the same in shards, and after a kill. */
export default async function ({ data, work }: { data: string; work: string }) {
  const out = join(work, 'shards')
  const single = await timedBuild(data, out)
  const expected = await takeDigest(out)

  for (const step of ['statistics', 'merge', 'label', 'finish']) {
    const shards = Array.from({ length: SHARDS }, (_, index) => `${index}/${SHARDS}`)
    const runs = step === 'merge' || step === 'finish' ? [undefined] : shards
    await Promise.all(runs.map((shard) => timedBuild(data, out, { step, shard, threads: '1' })))
  }
  const shardsIdentical = (await takeDigest(out)) === expected

  const killedAfter = rounded(0.7 * single.seconds)
  const child = spawn(process.execPath, buildCommand(data, out), { stdio: 'ignore' })
  const ended = once(child, 'exit')
  await setTimeout(1000 * killedAfter)
  if (!child.kill('SIGKILL')) throw new Error('The build ended before it could be killed. Run it on an idle machine.')
  await ended
  const resumed = await timedBuild(data, out)
  const resumedIdentical = (await takeDigest(out)) === expected
  return { seconds: single.seconds, shardsIdentical, killedAfter, secondsToResume: resumed.seconds, resumedIdentical }
}
