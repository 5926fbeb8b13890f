import { join } from 'node:path'
import { userPath } from '@main/files/user-path'
import { Project } from '@main/project/project'
import { defaultProjectParent, recentProjects } from '@main/project/recent'
import { openSample } from '@main/project/sample-project'
import { findFormerKeys } from '@main/project/session'
import { projectApi } from '@shared/api/project'
import { UserError } from '@shared/errors'
import { route } from '../route'

export const projectRoutes = [
  route(projectApi.workspace, async (_, { current, displacement, recoveryNotices }) => ({
    project: current?.info ?? null,
    formerKeys: current ? await findFormerKeys(current) : [],
    displacement,
    recoveryNotices,
    recent: await recentProjects(),
    defaultParent: defaultProjectParent(),
  })),
  route(projectApi.create, ({ parent, name }, engine) => {
    // Windows' rules, so that the project can be copied to any machine.
    if (/[<>:"/\\|?*]|\.$/.test(name)) {
      throw new UserError(
        `“${name}” cannot be the name of a folder. Leave out < > : " / \\ | ? * and a final full stop.`,
      )
    }
    if (/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name))
      throw new UserError(`“${name}” cannot be the name of a folder, since Windows keeps it for a device.`)
    return engine.switchTo((events) => Project.create(join(userPath(parent), name), events))
  }),
  route(projectApi.openSample, (_, engine) => engine.switchTo((events) => openSample(defaultProjectParent(), events))),
  route(projectApi.open, ({ folder }, engine) => engine.switchTo((events) => Project.open(userPath(folder), events))),
  route(projectApi.close, (_, engine) => engine.switchTo(async () => undefined)),
  route(projectApi.hierarchy, (_, { project }) => project.hierarchy.entries),
]
