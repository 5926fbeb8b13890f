import { existsSync } from 'node:fs'
import { cp, rename } from 'node:fs/promises'
import { basename, dirname } from 'node:path'
import { withPartial } from '@main/files/atomic'
import { freePath } from '@main/files/output'
import { samplePaths } from '@main/files/sample'
import { readSentences } from '@main/formats/read'
import type { Sentence } from '@shared/sentence'
import type { Events } from './events'
import { saveAnnotation } from './layers'
import { isHalfMade, isProject } from './manifest'
import { openOrCreate } from './open-or-create'
import { addSentences, setSplit } from './pool'
import type { Project } from './project'
import { sources } from './sources'

const SOURCES_FOLDER = 'sources'
const GOLD_LAYER = 'sample (model-labelled)'

/** Opens the sample project in `parent`, making it the first time. Another folder of its name is left alone. */
export async function openSample(parent: string, events: Events): Promise<Project> {
  const folder = freePath(parent, 'Sample', (path) => existsSync(path) && !isProject(path) && !isHalfMade(path))
  const project = await openOrCreate(folder, events)
  if (project.settings.get(sources) === sources.initial && !project.db.get('SELECT 1 FROM sentences')) {
    await furnish(project)
  }
  return project
}

/** The project gets its own copy of the sample's files, which the user may edit, and its gold as the dev split. */
async function furnish(project: Project): Promise<void> {
  const sample = samplePaths()
  const copy = freePath(project.info.folder, SOURCES_FOLDER)
  await withPartial(copy, async (partial) => {
    await cp(dirname(sample.kb), partial, { recursive: true })
    await rename(partial, copy)
  })
  const gold: Sentence[] = []
  for await (const sentence of readSentences([sample.gold])) gold.push(sentence)
  const copyOf = (path: string) => `${basename(copy)}/${basename(path)}`
  const { db, settings } = project
  db.transaction(() => {
    const ids = addSentences(db, gold, 'imported')
    ids.forEach((id, index) => saveAnnotation(db, id, GOLD_LAYER, { ...gold[index]!, status: 'done' }))
    setSplit(db, ids, 'dev')
    settings.set(sources, { corpus: [copyOf(sample.corpus)], kb: [copyOf(sample.kb)], typeMap: copyOf(sample.typeMap) })
  })
}
