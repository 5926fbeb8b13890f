import { InvalidArgumentError } from 'commander'
import { UserError } from '@shared/errors'
import type { Progress, Watcher } from '@shared/progress'

const { stderr } = process
const REPEAT_MS = stderr.isTTY ? 100 : 10_000

/** Shows progress on standard error, and turns the first Ctrl+C into an orderly stop. */
export function terminalWatcher(): Required<Watcher> {
  const interrupt = new AbortController()
  process.once('SIGINT', () => interrupt.abort(new UserError('Cancelled.')))
  let shown = { stage: '', at: 0 }
  return {
    signal: interrupt.signal,
    onProgress(progress) {
      if (progress.stage === shown.stage && Date.now() - shown.at < REPEAT_MS) return
      shown = { stage: progress.stage, at: Date.now() }
      clearProgress()
      stderr.write(describe(progress) + (stderr.isTTY ? '' : '\n'))
    },
  }
}

function describe({ stage, fraction, done, secondsLeft }: Progress): string {
  const share = fraction === undefined ? (done ? `: ${done} done` : '') : ` ${Math.floor(100 * fraction)}%`
  return stage + share + (secondsLeft === undefined ? '' : `, ${Math.ceil(secondsLeft)} s left`)
}

export function clearProgress(): void {
  if (stderr.isTTY) stderr.write('\r\x1b[K')
}

/** Prints a command's result: one object with `--json`, otherwise words. */
export function printResult(json: boolean | undefined, result: object, words: string): void {
  clearProgress()
  console.log(json ? JSON.stringify(result) : words)
}

export function positiveNumber(text: string): number {
  const value = Number(text)
  if (!(Number.isFinite(value) && value > 0)) throw new InvalidArgumentError('Give a number above zero.')
  return value
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.')
  return Number(text)
}

export function oneOrMore(text: string): number {
  const count = wholeNumber(text)
  if (count === 0) throw new InvalidArgumentError('Give 1 or more.')
  return count
}
