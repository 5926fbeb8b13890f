import type { Events } from './events'
import { isProject } from './manifest'
import { Project } from './project'

/** A new or empty folder becomes a project. */
export function openOrCreate(folder: string, events: Events): Promise<Project> {
  return isProject(folder) ? Project.open(folder, events) : Project.create(folder, events)
}
