import { UserError } from '@shared/errors'
import type { Watcher } from '@shared/progress'
import { startChild } from './child-process'
import { giveWay, needsOwnSession } from './give-way'
import { type FromChild, GRACE_MS, type ToChild } from './protocol'

/** The engine's side: runs one job in a new process, and settles once that process is gone. */
export function runChild(
  entry: string,
  name: string,
  input: unknown,
  watcher: Required<Watcher>,
  getCancelTimeoutMs?: () => number | undefined,
): Promise<unknown> {
  const hasOwnSession = needsOwnSession(name)
  const { child, gone } = startChild(entry, hasOwnSession)
  giveWay(child, hasOwnSession)
  const send = (message: ToChild) => child.send(message, () => {})
  send({ kind: 'start', name, input })

  let killer: NodeJS.Timeout | undefined
  const cancel = () => {
    send({ kind: 'cancel' })
    killer = setTimeout(() => child.kill('SIGKILL'), getCancelTimeoutMs?.() ?? GRACE_MS)
  }
  watcher.signal.addEventListener('abort', cancel, { once: true })

  let outcome: FromChild | undefined
  child.on('message', (message: FromChild) => {
    if (message.kind === 'progress') watcher.onProgress(message.progress)
    else outcome = message
  })

  return gone.then((crash) => {
    clearTimeout(killer)
    watcher.signal.removeEventListener('abort', cancel)
    if (outcome?.kind === 'done') return outcome.result
    throw outcome?.kind === 'failed' ? new UserError(outcome.message) : crash
  })
}
