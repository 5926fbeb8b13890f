import { explain } from '@main/files/explain'
import { UserError } from '@shared/errors'
import type { Progress } from '@shared/progress'
import { followEngine } from './follow-engine'
import type { FromChild, ToChild, Work } from './protocol'

const REPEAT_MS = 100

/** The child's side: runs the one job that the engine asks for, and exits. */
export function serveJob(jobs: Record<string, () => Promise<{ default: Work }>>): void {
  followEngine()
  const cancel = new AbortController()
  process.on('message', async (message: ToChild) => {
    if (message.kind === 'cancel') return cancel.abort(new UserError('Cancelled.'))
    try {
      const { default: work } = await jobs[message.name]!()
      const result = await work(message.input as never, { signal: cancel.signal, onProgress: progressSender() })
      finish({ kind: 'done', result })
    } catch (error) {
      finish({ kind: 'failed', message: explain(error) })
    }
  })
}

/** Drops reports that come too fast to read, unless they carry more than a fraction and a time. */
function progressSender(): (progress: Progress) => void {
  let sent = { stage: '', at: 0 }
  return (progress) => {
    const { stage, fraction, secondsLeft, ...more } = progress
    const carriesMore = Object.values(more).some((value) => value !== undefined)
    if (!carriesMore && stage === sent.stage && Date.now() - sent.at < REPEAT_MS) return
    sent = { stage, at: Date.now() }
    process.send!({ kind: 'progress', progress } satisfies FromChild)
  }
}

function finish(message: FromChild): void {
  process.send!(message, () => process.exit())
}
