import { existsSync, realpathSync } from 'node:fs'
import { relative, sep } from 'node:path'
import { isInside } from '@main/files/confine'
import { userPath } from '@main/files/user-path'

/** Makes a `path` inside the project relative, so that it stays valid in a copy, a restored backup or after a move. */
export function toPortablePath(path: string, projectDirectory: string): string {
  const absolutePath = userPath(path, projectDirectory)
  if (!path || !existsSync(absolutePath)) return path
  const realPath = realpathSync.native(absolutePath)
  return (isInside(projectDirectory, realPath) && relative(projectDirectory, realPath).replaceAll(sep, '/')) || path
}
