import { join } from 'node:path'
import type { Database } from '@main/project/database'
import { saveAnnotation } from '@main/project/layers'
import { addSentences } from '@main/project/pool'
import { Project } from '@main/project/project'
import { marked } from './marked'
import { scratch } from './scratch'

/** Saves each layer's `marked` version of one sentence as done, and returns the sentence's id. */
export function finish(db: Database, versions: Record<string, string>): number {
  const [id] = addSentences(db, [marked(Object.values(versions)[0]!)], 'imported') as [number]
  for (const [layer, text] of Object.entries(versions))
    saveAnnotation(db, id, layer, { ...marked(text), status: 'done' })
  return id
}

/** The folder of a new project in which these sentences are finished. */
export async function projectWith(sentences: Record<string, string>[]): Promise<string> {
  const project = await Project.create(join(scratch(), 'project'))
  for (const versions of sentences) finish(project.db, versions)
  project.close()
  return project.info.folder
}
