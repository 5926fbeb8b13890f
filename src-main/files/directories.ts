import { existsSync, mkdirSync } from 'node:fs'
import { join, relative, resolve, sep } from 'node:path'
import { UserError } from '@shared/errors'
import { isInside } from './confine'

/** In the environment, so that child processes and their worker threads inherit it. */
const PROJECT_VARIABLE = 'HANDBOX_OPEN_PROJECT'

/** Names the directory of the open project, which `createDirectory` must never recreate after it was moved. */
export function setProjectDirectory(directory: string | undefined): void {
  process.env[PROJECT_VARIABLE] = directory ?? ''
}

/** Creates `path` and its missing ancestors. Use it instead of a recursive `mkdir` for any path in a project. */
export function createDirectory(path: string): void {
  const projectDirectory = process.env[PROJECT_VARIABLE]
  if (!projectDirectory || !isInside(projectDirectory, resolve(path))) return void mkdirSync(path, { recursive: true })
  if (!existsSync(projectDirectory))
    throw new UserError('this project was moved or deleted while it was open.', { file: projectDirectory })
  // One level at a time, because a recursive mkdir would race with a move that follows the check.
  let directory = projectDirectory
  for (const name of relative(projectDirectory, path).split(sep).filter(Boolean)) {
    directory = join(directory, name)
    try {
      mkdirSync(directory)
    } catch (error) {
      const isDirectory = existsSync(directory + sep)
      if (!isDirectory) throw error
    }
  }
}
