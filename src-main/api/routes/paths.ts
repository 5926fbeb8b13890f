import { existsSync } from 'node:fs'
import { browseFolder } from '@main/files/browse'
import { userPath } from '@main/files/user-path'
import { pathsApi } from '@shared/api/paths'
import { route } from '../route'

export const pathRoutes = [
  route(pathsApi.list, ({ path }, { current }) => browseFolder(userPath(path || '~', current?.info.folder))),
  route(pathsApi.findDirectory, ({ path }) => (existsSync(userPath(path)) ? userPath(path) : null)),
  route(pathsApi.chooseNatively, (request, { host }) => host.choosePaths?.(request) ?? null),
]
