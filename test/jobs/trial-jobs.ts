import { once } from 'node:events'
import { connect } from 'node:net'
import { getPriority } from 'node:os'
import { setTimeout } from 'node:timers/promises'
import type { Work } from '../../src-main/jobs/protocol'
import { serveJob } from '../../src-main/jobs/serve-job'
import { UserError } from '../../src-shared/errors'

const job = (work: Work) => async () => ({ default: work })

// A child process whose jobs end in each of the ways that real ones can.
serveJob({
  chart: job(async (count, { onProgress }) => {
    for (let point = 0; point < count; point++) onProgress({ stage: 'Training', ...{ point } })
    return getPriority()
  }),
  refuse: job(async () => {
    throw new UserError('Mend it.', { file: 'kb.csv', line: 3 })
  }),
  crash: job(async () => process.kill(process.pid, 'SIGKILL') && setTimeout(60_000)),
  wait: job(async (_, { onProgress, signal }) => {
    onProgress({ stage: 'Waiting' })
    await once(signal, 'abort')
    throw signal.reason
  }),
  block: job(async (port: number | null, { onProgress }) => {
    if (port) await once(connect(port, '127.0.0.1'), 'connect')
    onProgress({ stage: 'Blocked' })
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000)
  }),
})
