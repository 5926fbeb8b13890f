// How long a training would take on this machine, going by the last one.
import { readFile } from 'node:fs/promises'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { writeFileAtomic } from '@main/files/atomic'
import { cacheFolder } from '@main/files/cache-folder'
import type { DataSize, Task, TrainSummary } from '@shared/training'
import { operationsASentence, planTraining, sentencesInPass, type Plan, type Wishes } from './plan'
import { limitsOf } from './schedule'

/** Until a training has been timed. A step gains little from more than eight cores. */
const GUESSED_OPERATIONS_A_SECOND = 60e9 * Math.min(availableParallelism(), 8)
const SENTENCES_A_STEP = 14
/** Loading, tracing and saving. A training that is not much longer says little about the machine's speed. */
const OVERHEAD_SECONDS = 10

const speedFile = () => join(cacheFolder(), 'training-speed.txt')

/** For an encoder of unknown size, the time allowed. */
export async function estimateSeconds(wishes: Wishes, data: DataSize): Promise<number> {
  const plan = planTraining(wishes, data)
  const sentences = sentencesInPass(data)
  const { passes, minutes } = limitsOf(
    { ...wishes, ...plan },
    Math.max(1, sentences / SENTENCES_A_STEP),
    data.silver > 0,
  )
  const speed = Number(await readFile(speedFile(), 'utf8').catch(() => 0)) || GUESSED_OPERATIONS_A_SECOND
  const operations = operationsASentence(plan, data.task)
  return Math.min(60 * minutes, operations ? OVERHEAD_SECONDS + (passes * sentences * operations) / speed : Infinity)
}

export async function rememberSpeed(plan: Plan, task: Task, { seconds, sentences }: TrainSummary): Promise<void> {
  const operations = operationsASentence(plan, task)
  if (!operations || seconds < 3 * OVERHEAD_SECONDS) return
  const speed = (sentences.seen * operations) / (seconds - OVERHEAD_SECONDS)
  // The model is saved by now, and a cache that cannot be written is no reason to call the training failed.
  await writeFileAtomic(speedFile(), String(speed)).catch(() => undefined)
}
