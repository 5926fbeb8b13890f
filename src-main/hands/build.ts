import { existsSync } from 'node:fs'
import { join, relative } from 'node:path'
import { isInside } from '@main/files/confine'
import { lock } from '@main/files/lock'
import { BUILD_FILES, type BuildOptions, type BuildReport } from '@shared/build'
import { UserError } from '@shared/errors'
import type { Watcher } from '@shared/progress'
import { finishBuild, stagedFile } from './finish'
import { gatherStatistics, indexKb, labelChunks, mergeStatistics, type Shard } from './steps'
import { clearWork, type Plan, planBuild, WORK } from './work-folder'

export type BuildStep = 'statistics' | 'merge' | 'label' | 'finish'

/** Builds silver data with HAnDS. Work that an interrupted build left in `options.out` is not done again. */
export async function buildSilver(options: BuildOptions, watcher: Watcher = {}): Promise<BuildReport> {
  const plan = await start(options)
  const report = await locked(options, undefined, async () => {
    await readSources(plan, watcher)
    await mergeStatistics(plan, watcher)
    await labelChunks(plan, watcher)
    return finishBuild(plan, watcher)
  })
  await clearWork(plan)
  return report
}

/** One step of a build, or one shard of a step, for processes that share the output folder. The last gives the report. */
export async function runBuildStep(step: BuildStep, options: BuildOptions, watcher: Watcher = {}, shard?: Shard) {
  const plan = await start(options)
  if (step !== 'finish') {
    const work = { statistics: gatherStatistics, merge: mergeStatistics, label: labelChunks }[step]
    return locked(options, step === 'merge' ? undefined : shard, () => work(plan, watcher, shard))
  }
  const report = await locked(options, undefined, () => finishBuild(plan, watcher))
  await clearWork(plan)
  return report
}

/** Different shards may work in a folder together. Anything else must be alone there. */
async function locked<Result>({ out }: BuildOptions, shard: Shard | undefined, work: () => Promise<Result>) {
  const take = (name: string, reason: string, isShared?: boolean) =>
    lock(join(out, WORK, name), new UserError(reason, { file: out }), isShared)
  const held = [take('lock', 'another build is writing here. Wait for it, or choose another folder.', Boolean(shard))]
  try {
    if (shard) held.push(take(`lock-${shard.index}`, `shard ${shard.index} is already running here. Wait for it.`))
    return await work()
  } finally {
    for (const unlock of held) unlock()
  }
}

/** Reads the corpus and the knowledge base side by side. A fault in either stops both. */
async function readSources(plan: Plan, { onProgress, signal }: Watcher): Promise<void> {
  const stop = new AbortController()
  const either = AbortSignal.any(signal ? [signal, stop.signal] : [stop.signal])
  let isCorpusRead = false
  const indexing = indexKb(plan, { signal: either, onProgress: (progress) => isCorpusRead && onProgress?.(progress) })
  const reading = gatherStatistics(plan, { signal: either, onProgress }).then(() => (isCorpusRead = true))
  await Promise.all([indexing, reading].map((work) => work.catch((error) => stop.abort(error))))
  either.throwIfAborted()
}

async function start(options: BuildOptions): Promise<Plan> {
  const { out, corpus, kb, exclude = [], overwrite } = options
  const holds = (name: string) => existsSync(join(out, name))
  const outputs: string[] = Object.values(BUILD_FILES)
  for (const input of [...corpus, ...kb, ...exclude]) {
    if (outputs.includes(relative(out, input)) || isInside(input, out))
      throw new UserError(`the build would write into its own input, ${input}. Choose another folder.`, { file: out })
  }
  const wasInterrupted = existsSync(stagedFile(out, 'report')) && !holds(BUILD_FILES.report)
  const existing = outputs.find(holds)
  if (existing && !overwrite && !wasInterrupted)
    throw new UserError(`this folder already holds ${existing}. Choose another, or replace the build with --force.`, {
      file: out,
    })
  return planBuild(options)
}
