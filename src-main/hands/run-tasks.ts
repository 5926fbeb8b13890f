import { availableParallelism, totalmem } from 'node:os'
import { pathToFileURL } from 'node:url'
import { Piscina } from 'piscina'
import { builtEntry } from '@main/files/package-path'
import { UserError } from '@shared/errors'
import type { Watcher } from '@shared/progress'
import type { LabellerSetup } from './label-chunk'
import { type Task, TaskRunner } from './tasks'

interface RunOptions extends Watcher {
  stage: string
  threads?: number
  setup?: LabellerSetup
}

const REPORT_MS = 200
/** Without a limit V8 lets each thread's garbage grow to a share of the whole machine's memory. */
const HEAP_MB = 1024
const YOUNG_HEAP_MB = 96
const THREAD_MB = 400

/** One for each core, within half of the memory that the machine, or a container or cluster job on it, has. */
export function defaultThreads(
  cores = availableParallelism(),
  memory = Math.min(totalmem(), process.constrainedMemory() || Infinity),
): number {
  return Math.max(1, Math.min(cores, Math.floor(memory / 2 / (THREAD_MB << 20))))
}

/** Runs tasks on several threads. After a failure those under way still finish, so that their work is kept. */
export async function runTasks(
  tasks: Task[],
  { stage, threads, setup, onProgress, signal }: RunOptions,
): Promise<void> {
  if (tasks.length === 0) return
  const weights = tasks.map((task) => (task.kind === 'read' ? task.part.bytes + 1 : 1))
  const total = weights.reduce((sum, weight) => sum + weight)
  const done = new Float32Array(new SharedArrayBuffer(4 * tasks.length))
  const started = Date.now()
  const report = () => {
    const fraction = weights.reduce((sum, weight, index) => sum + weight * done[index]!, 0) / total
    const secondsLeft = fraction > 0.02 ? ((Date.now() - started) / 1000) * (1 / fraction - 1) : undefined
    onProgress?.({ stage, fraction, secondsLeft })
  }
  report()
  const timer = setInterval(report, REPORT_MS)

  const count = Math.min(threads ?? defaultThreads(), tasks.length)
  const local = new TaskRunner(setup)
  const pool =
    count > 1
      ? new Piscina({
          filename: pathToFileURL(builtEntry('hands-worker')).href,
          minThreads: count,
          maxThreads: count,
          workerData: setup,
          resourceLimits: { maxOldGenerationSizeMb: HEAP_MB, maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
        })
      : undefined
  async function run(index: number): Promise<void> {
    const task = tasks[index]!
    if (!pool) return local.run(task, (fraction) => (done[index] = fraction), signal)
    const failure: string | undefined = await pool.run({ task, done: done.subarray(index, index + 1) }, { signal })
    if (failure) throw new UserError(failure)
  }

  let next = 0
  const failures: { index: number; error: unknown }[] = []
  async function drain(): Promise<void> {
    while (next < tasks.length && failures.length === 0 && !signal?.aborted) {
      const index = next++
      await run(index).catch((error) => failures.push({ index, error }))
      done[index] = 1
    }
  }
  await Promise.all(Array.from({ length: count }, drain))
  clearInterval(timer)
  local.close()
  await pool?.destroy()
  signal?.throwIfAborted()
  if (failures.length > 0) throw failures.sort((a, b) => a.index - b.index)[0]!.error
}
