import { rm } from 'node:fs/promises'
import { writeHierarchy } from '@main/formats/hierarchy'
import { buildSilver } from '@main/hands/build'
import { updateArticleLinks } from '@main/project/article-links'
import { hierarchyWithFormerTypes } from '@main/project/former-types'
import { Project } from '@main/project/project'
import { pooledSentences, readBuildReport, SILVER_FOLDER } from '@main/project/silver'
import { locateSources } from '@main/project/sources'
import { fillPool } from '@main/queue/fill-pool'
import { decisionsForBuild } from '@main/review/decision-store'
import { indexBuild } from '@main/review/index-build'
import type { Watcher } from '@shared/progress'

/** Runs HAnDS on the project's sources, and brings the sentences in for annotation. */
export default async function buildProject(input: { folder: string; poolOnly: boolean }, watcher: Watcher) {
  const project = await Project.open(input.folder)
  const folder = project.path(SILVER_FOLDER)
  const report = (input.poolOnly && (await readBuildReport(project))) || (await runHands(project, folder, watcher))
  project.settings.set(pooledSentences, null)
  await indexBuild(project, watcher)
  const pooled = await fillPool(project, { folder, report }, watcher)
  await updateArticleLinks(project, watcher.signal)
  project.settings.set(pooledSentences, pooled)
}

async function runHands(project: Project, out: string, watcher: Watcher) {
  const inputs = await locateSources(project)
  const types = project.path('.build-types.tsv')
  await writeHierarchy(types, hierarchyWithFormerTypes(project))
  try {
    const decisions = decisionsForBuild(project.db)
    return await buildSilver({ ...inputs, types, decisions, out, overwrite: true, keepWork: true }, watcher)
  } finally {
    await rm(types, { force: true })
  }
}
