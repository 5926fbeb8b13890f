import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { setTimeout as pause } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { giveWay, noteWindowInUse } from '@main/jobs/give-way'

test.runIf(existsSync('/proc/self/autogroup'))(
  "a training's session is low only while the window is in use",
  async () => {
    const child = spawn(process.execPath, ['-e', 'process.stdin.resume()'], { detached: true })
    onTestFinished(() => void child.kill())
    giveWay(child, true)
    await once(child, 'spawn')
    const niceness = () => Number(readFileSync(`/proc/${child.pid}/autogroup`, 'utf8').split(' ').at(-1))
    expect(niceness()).toBe(0)

    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    onTestFinished(() => void vi.useRealTimers())
    // The kernel takes one change in a tenth of a second, from all processes together.
    const until = async (wanted: number) => {
      for (let tries = 0; tries < 10 && niceness() !== wanted; tries++)
        await pause(150).then(() => vi.advanceTimersByTime(150))
      expect(niceness()).toBe(wanted)
    }
    noteWindowInUse()
    await until(19)
    vi.advanceTimersByTime(58_000)
    expect(niceness()).toBe(19)
    vi.advanceTimersByTime(2000)
    await until(0)
  },
)
