import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { packagePath } from '@main/files/package-path'
import trainOnProject from '@main/jobs/train'
import { saveAnnotation } from '@main/project/layers'
import { addSentences } from '@main/project/pool'
import { readSafetensors } from '@main/runtime/safetensors'
import { Checkpoints, hasCheckpoint, readCheckpointPosition } from '@main/training/checkpoints'
import { train } from '@main/training/train'
import { TrainSettings } from '@shared/api/train'
import { handbox } from '../support/cli'
import { expectSameLosses, smallTraining } from '../support/devices'
import { testEngine } from '../support/project'
import { toySentences } from '../support/toy-data'

const weightsIn = (out: string) => readFileSync(join(out, 'weights.safetensors'))
const checkpointOf = (out: string) => `${out}.handbox-checkpoint`
const withoutTimes = ({ history }) => history.map((point) => ({ ...point, seconds: 0 }))

/** Trains with a checkpoint before every step, and stops once `share` is done. */
async function interrupt(options, share = 0.5) {
  const stop = new AbortController()
  const onProgress = ({ fraction = 0 }) => fraction >= share && stop.abort(new Error('Stopped'))
  const training = train({ ...options, checkpointSeconds: 1e-9 }, { onProgress, signal: stop.signal })
  await expect(training).rejects.toThrow('Stopped')
}

test('a killed command goes on when it is run again, and ends with the weights of an unbroken run', async () => {
  const [unbroken, broken] = [smallTraining({ epochs: 30 }), smallTraining({ epochs: 30 })]
  const expected = await train(unbroken.options)
  const { out } = broken.options
  const child = spawn(process.execPath, [packagePath('bin/handbox.js'), ...broken.command, '--checkpoint-seconds=0.05'])
  const gone = once(child, 'exit')
  // Past the first check on dev, so that the best weights so far have to be carried over too.
  const index = join(checkpointOf(out), 'checkpoint.json')
  await vi.waitUntil(() => hasCheckpoint(out) && JSON.parse(readFileSync(index, 'utf8')).state.stopping.best, {
    timeout: 60_000,
    interval: 10,
  })
  child.kill('SIGKILL')
  await gone
  expect(existsSync(out)).toBe(false)

  const { status, stdout, stderr } = await handbox(broken.command)
  expect(status, stderr).toBe(0)
  const summary = JSON.parse(stdout)
  expect(summary.resumedAt).toBeGreaterThan(0)
  expect(withoutTimes(summary)).toEqual(withoutTimes(expected))
  expect(weightsIn(out).equals(weightsIn(unbroken.options.out))).toBe(true)
  expect(readdirSync(dirname(out)).sort()).toEqual(['gold.jsonl', 'model'])
})

test('cancelling before a checkpoint is due saves every step, and the resumed run equals an unbroken one', async () => {
  const [unbroken, { options }] = [smallTraining({ epochs: 2 }).options, smallTraining({ epochs: 2 })]
  const [stop, reports] = [new AbortController(), []]
  const onProgress = (progress) => reports.push(progress) && progress.fraction > 0.4 && stop.abort(new Error('Stopped'))
  await expect(train(options, { onProgress, signal: stop.signal })).rejects.toThrow('Stopped')
  const [lastStep, saved] = reports.slice(-2)
  expect(saved.checkpoint.fraction).toBe(lastStep.fraction)
  expect(await readCheckpointPosition(options.out)).toEqual(saved.checkpoint)

  expect((await train(options)).resumedAt).toBe(saved.checkpoint.seconds)
  await train(unbroken)
  expect(weightsIn(options.out).equals(weightsIn(unbroken.out))).toBe(true)
})

test('cancelling before the first step saves nothing', async () => {
  const [{ options }, stop] = [smallTraining(), new AbortController()]
  const onProgress = ({ device }) => device && stop.abort(new Error('Stopped'))
  await expect(train(options, { onProgress, signal: stop.signal })).rejects.toThrow('Stopped')
  expect(hasCheckpoint(options.out)).toBe(false)
})

test('Ctrl+C says how much of the training is saved', async () => {
  const { command, options } = smallTraining({ epochs: 5000 })
  const child = spawn(process.execPath, [packagePath('bin/handbox.js'), ...command])
  onTestFinished(() => void child.kill('SIGKILL'))
  let stderr = ''
  child.stderr.on('data', (text) => (stderr += text))
  await vi.waitUntil(() => /^Training/m.test(stderr), { timeout: 60_000 })
  child.kill('SIGINT')
  expect((await once(child, 'close'))[0]).toBe(1)
  expect(stderr).toMatch(/A checkpoint holds the first \d+ s .* Run the same command again.*\nhandbox: Cancelled\./)
  expect(hasCheckpoint(options.out)).toBe(true)
})

test('a checkpoint holds only what is trained, and its points are sent again', async () => {
  const options = { ...smallTraining({ epochs: 2 }).options, trainedLayers: 1 }
  await interrupt(options)
  const file = readdirSync(checkpointOf(options.out)).find((name) => name.startsWith('weights'))
  const names = Object.keys(await readSafetensors(join(checkpointOf(options.out), file)))
  expect(names).toContain('encoder.1.query.weight')
  expect(names.filter((name) => /^(embeddings|encoder\.0)\./.test(name))).toEqual([])

  const points = []
  const resumed = await train(options, { onProgress: ({ point }) => point && points.push(point) })
  expect(resumed.resumedAt).toBeGreaterThan(0)
  expect(points).toEqual(resumed.history)
  expectSameLosses(resumed, await train({ ...options, overwrite: true }))
})

test.each([
  ['another seed', () => ({ seed: 2 })],
  ['another length', () => ({ epochs: 2 })],
  ['other sentences', () => ({ gold: smallTraining({ sentences: 81 }).options.gold })],
  [
    'a damaged checkpoint',
    (folder: string) => truncateSync(join(folder, readdirSync(folder).sort().at(-1)), 100) as undefined,
  ],
])('%s starts afresh', async (_, change) => {
  const { options } = smallTraining()
  await interrupt(options)
  const { resumedAt } = await train({ ...options, ...change(checkpointOf(options.out)) })
  expect(resumedAt).toBeUndefined()
})

test('time already spent counts against the minutes', async () => {
  const options = { ...smallTraining().options, epochs: undefined, minutes: 10 }
  await interrupt(options, 0.01)
  const index = join(checkpointOf(options.out), 'checkpoint.json')
  const saved = JSON.parse(readFileSync(index, 'utf8'))
  writeFileSync(index, JSON.stringify({ ...saved, state: { ...saved.state, seconds: 600 } }))
  const { seconds, history } = await train(options)
  expect(seconds).toBeGreaterThan(600)
  expect(history.length).toBe(saved.state.tally.history.length + 1)
})

test("a project's training goes on when it is resumed, and not when it is started afresh", async () => {
  const { project } = await testEngine()
  const { db } = project
  for (const sentence of toySentences(60))
    saveAnnotation(db, addSentences(db, [sentence], 'imported')[0], 'a', { ...sentence, status: 'done' })
  const due = vi.spyOn(Checkpoints.prototype, 'due', 'get').mockReturnValue(true)
  onTestFinished(() => due.mockRestore())
  const settings = TrainSettings.parse({ encoder: smallTraining().options.encoder })
  const startAndStop = async (resume: boolean) => {
    const [stop, reports] = [new AbortController(), []]
    const onProgress = (progress) =>
      reports.push(progress) && progress.fraction > 0.01 && stop.abort(new Error('Stopped'))
    const input = { folder: project.info.folder, settings, resume }
    await expect(trainOnProject(input, { onProgress, signal: stop.signal })).rejects.toThrow('Stopped')
    return reports.find(({ device }) => device)
  }
  expect((await startAndStop(true)).resumedAt).toBeUndefined()
  expect((await startAndStop(true)).resumedAt).toBeGreaterThan(0)
  expect((await startAndStop(false)).resumedAt).toBeUndefined()
})
