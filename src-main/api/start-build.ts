import { poolChanged } from '@shared/api/queue'
import type { Engine } from './engine'

/** Resolves once the job has started; `next` follows a build that succeeds. */
export async function startBuild(engine: Engine, next: (engine: Engine) => Promise<void>, poolOnly = false) {
  const { project, jobs, events } = engine
  await jobs.cancel('predict')
  jobs.assertIdle('build', 'train', 'robustness', 'fetch', 'backup')
  const ended = jobs.start(
    'build',
    { folder: project.info.folder, poolOnly },
    { title: 'Building silver data', whenDone: 'The silver data is built.' },
  )
  void ended.then(async ({ state }) => {
    events.emit(poolChanged)
    if (state === 'done' && engine.current === project) await next(engine).catch(console.error)
  })
}
