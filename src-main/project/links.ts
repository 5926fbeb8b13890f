import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { kbFile } from '@main/hands/label-chunk'
import { WORK } from '@main/hands/work-folder'
import { KbIndex } from '@main/sources/kb/kb-index'
import { normaliseTitle } from '@main/sources/titles'
import { UserError } from '@shared/errors'
import { labelTranslator } from './former-types'
import type { Project } from './project'
import { SILVER_FOLDER } from './silver'

/** The index that the project's build left behind. It is not held open, since the next build may remove it. */
function openIndex(project: Project): KbIndex | undefined {
  const work = project.path(SILVER_FOLDER, WORK)
  const file =
    existsSync(work) &&
    readdirSync(work)
      .map((name) => kbFile(join(work, name)))
      .find(existsSync)
  try {
    return file ? new KbIndex(file) : undefined
  } catch (error) {
    // A build is still writing it.
    if (error instanceof UserError) return undefined
    throw error
  }
}

/** A title after redirects, with its types in the project's present hierarchy. */
export function lookUpLink(project: Project, title: string): { title: string; labels: string[] } | null {
  const index = openIndex(project)
  try {
    const entry = index?.lookUp(normaliseTitle(title))
    return entry?.known ? { title: entry.title, labels: labelTranslator(project)(entry.labels) } : null
  } finally {
    index?.close()
  }
}
