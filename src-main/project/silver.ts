import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { BUILD_FILES, type BuildReport } from '@shared/build'
import type { Project } from './project'
import { setting } from './settings'

/** The folder, inside the project, of its one build. */
export const SILVER_FOLDER = 'silver'

/** How many of the build's sentences the pool holds; null until it holds all that it should. */
export const pooledSentences = setting<number | null>('build.pooled', null)

/** Null until a build has finished. */
export async function readBuildReport(project: Project): Promise<BuildReport | null> {
  const file = project.path(SILVER_FOLDER, BUILD_FILES.report)
  return existsSync(file) ? (JSON.parse(await readFile(file, 'utf8')) as BuildReport) : null
}
