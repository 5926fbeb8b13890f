import { Worker } from 'node:worker_threads'

// The engine holds our standard input open for as long as it lives. A thread of its own waits for the end,
// because the work may block this one for minutes.
const WATCHDOG = `
  const end = () => process.kill(process.pid, 'SIGKILL')
  new (require('node:net').Socket)({ fd: 0, writable: false }).on('error', end).on('close', end).resume()`

/** Makes this child process end when the engine does, and not before. */
export function followEngine(): void {
  new Worker(WATCHDOG, { eval: true, execArgv: [] }).unref()
  // Ctrl+C reaches the whole process group; the engine decides what happens to its children.
  process.on('SIGINT', () => {})
}
