import { randomUUID } from 'node:crypto'
import type { Status } from '@shared/annotation'
import { annotateApi } from '@shared/api/annotate'
import { isActive, jobsApi } from '@shared/api/jobs'
import { setTimeout as pause } from 'node:timers/promises'
import type { Served } from './serve'

type Call = Served['call']

/** Marks a sentence's first word, with a note, as the window would. It resolves once the engine has acknowledged it. */
export async function writeNote(
  call: Call,
  sentenceId: number,
  note: string,
  annotator = 'one',
  status: Status = 'in-progress',
) {
  const [{ sentence, annotation }] = await call(annotateApi.read, { annotator, ids: [sentenceId] })
  const mentions = [{ start: 0, end: 1, labels: ['/person'], note }]
  const after = { tokens: sentence.tokens, status, mentions }
  const changes = [{ sentenceId, before: annotation, after }]
  const result = await call(annotateApi.edit, { id: randomUUID(), annotator, label: 'Note', changes })
  if ('clash' in result) throw new Error(result.clash)
}

export async function readNote(call: Call, sentenceId: number, annotator = 'one') {
  const [task] = await call(annotateApi.read, { annotator, ids: [sentenceId] })
  return task?.annotation?.mentions[0]?.note
}

/** Waits for the job, and throws its message if it failed. */
export async function jobEnded(call: Call, name: string) {
  for (; ; await pause(50)) {
    const job = (await call(jobsApi.list)).find((job) => job.name === name)
    if (job?.error) throw new Error(job.error)
    if (job && !isActive(job)) return job
  }
}

/** Distinct 1k-WFB-g records, each with one mention. */
export function numberedSentences(count: number, word = 'Report') {
  return Array.from({ length: count }, (_, index) => ({
    tokens: [word, String(index), 'came', 'from', 'Oslo', '.'],
    mentions: [{ start: 4, end: 5, labels: ['/location', '/location/city'] }],
  }))
}
