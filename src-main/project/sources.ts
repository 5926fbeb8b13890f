// The files that a project is built from, as it remembers them.
import { isAbsolute } from 'node:path'
import { confined, isInside } from '@main/files/confine'
import { userPath } from '@main/files/user-path'
import type { Sources } from '@shared/api/data'
import { toPortablePath } from './portable-path'
import type { Project } from './project'
import { setting } from './settings'

export const sources = setting<Sources>('build.sources', { corpus: [], kb: [], typeMap: '' })

/** A source inside the project is remembered from there, so that it travels with a copy or a backup. */
export function saveSources({ info: { folder }, settings }: Project, { corpus, kb, typeMap }: Sources): void {
  const portable = (typed: string) => toPortablePath(typed, folder)
  settings.set(sources, { corpus: corpus.map(portable), kb: kb.map(portable), typeMap: portable(typeMap) })
}

/** A path that reads as lying inside the project must do so, since someone else may have made it a link. */
export async function locateSources({ info: { folder }, settings }: Project) {
  const locate = async (typed: string) => {
    const path = userPath(typed, folder)
    if (!isAbsolute(typed) && isInside(folder, path)) await confined(path, [folder])
    return path
  }
  const { corpus, kb, typeMap } = settings.get(sources)
  return {
    corpus: await Promise.all(corpus.map(locate)),
    kb: await Promise.all(kb.map(locate)),
    typeMap: typeMap ? await locate(typeMap) : undefined,
  }
}
