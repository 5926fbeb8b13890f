// Which articles of the build the imported sentences come from, whatever ids their files gave them.
import { findInBuildFile } from '@main/held-out/build-articles'
import { MAX_ARTICLES_PER_SENTENCE } from '@main/held-out/held-out-set'
import type { PoolSentence } from '@shared/annotation'
import { BUILD_FILES } from '@shared/build'
import { wordingOfTokens } from '@shared/wording'
import type { Project } from './project'
import { setting } from './settings'
import { readBuildReport, SILVER_FOLDER } from './silver'

/** Derived from the build and the pool. Sentence ids are never reused, so a link outlives an undone import safely. */
export const articleLinks = setting<[sentenceId: number, title: string][]>('splits.articleLinks', [])

/** The ids of the imported ones of `sentences` that the build's silver data has too. */
export async function findImportedSilver(project: Project, sentences: PoolSentence[]): Promise<Set<number>> {
  const ids = new Set<number>()
  if (!(await readBuildReport(project))) return ids
  const imported = sentences.filter(({ source }) => source === 'imported')
  const byWording = Map.groupBy(imported, ({ tokens }) => wordingOfTokens(tokens))
  for await (const found of findInBuildFile(project.path(SILVER_FOLDER, BUILD_FILES.sentences), byWording.keys()))
    for (const { id } of byWording.get(found.wording)!) ids.add(id)
  return ids
}

/** Run after each build and each import, so that their order does not matter. */
export async function updateArticleLinks(project: Project, signal?: AbortSignal): Promise<void> {
  if (!(await readBuildReport(project))) return
  const rows = project.db.all<{ id: number; article: string | null; tokens: string }>(
    `SELECT id, article, tokens FROM sentences WHERE source = 'imported'`,
  )
  const rowsByWording = Map.groupBy(rows, ({ tokens }) => wordingOfTokens(JSON.parse(tokens) as string[]))
  const titlesByWording = new Map<string, Set<string>>()
  for (const file of [BUILD_FILES.sentences, BUILD_FILES.rejected])
    for await (const found of findInBuildFile(project.path(SILVER_FOLDER, file), rowsByWording.keys(), signal))
      titlesByWording.getOrInsert(found.wording, new Set()).add(found.title)

  const links: [number, string][] = []
  for (const [wording, titles] of titlesByWording) {
    if (titles.size > MAX_ARTICLES_PER_SENTENCE) continue
    for (const { id, article } of rowsByWording.get(wording)!)
      if (!titles.has(article ?? '')) for (const title of titles) links.push([id, title])
  }
  project.settings.set(articleLinks, links)
}
