import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { createApp } from '@main/api/app'
import { Engine } from '@main/api/engine'
import { Project } from '@main/project/project'
import { scratch } from './scratch'
import { caller } from './serve'

/** A new project behind the real routes, in this process, until the test ends. */
export async function testEngine() {
  const engine = new Engine()
  const project = (engine.current = await Project.create(join(scratch(), 'project'), engine.events))
  onTestFinished(() => engine.close())
  const app = createApp(engine, 'token')
  return { engine, project, app, call: caller(app.request, 'token') }
}
