import { workerData } from 'piscina'
import { explain } from '@main/files/explain'
import { type Task, TaskRunner } from './tasks'

const runner = new TaskRunner(workerData)

/** `done` is shared with the main thread. A failure comes back as words, as an error loses its class on the way. */
export default async function ({ task, done }: { task: Task; done: Float32Array }): Promise<string | undefined> {
  try {
    await runner.run(task, (fraction) => (done[0] = fraction))
  } catch (error) {
    return explain(error)
  }
}
