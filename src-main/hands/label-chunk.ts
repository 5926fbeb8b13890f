import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { normalizeId } from '@main/held-out/article-ids'
import { createWordingMatcher } from '@main/held-out/build-articles'
import { getDigest, isDistinctive } from '@main/held-out/wordings'
import type { LinkedDocument } from '@main/sources/corpus/items'
import { KbIndex } from '@main/sources/kb/kb-index'
import { type ArticleEntry, type BuildMode, type BuildSettings } from '@shared/build'
import type { Decision } from '@shared/decisions'
import { Hierarchy, type TypeEntry } from '@shared/hierarchy'
import { Decisions } from './apply-decisions'
import { labelDocument } from './label-document'
import type { Rules } from './label-sentence'
import { Statistics } from './statistics'
import { Tally } from './tally'
import { targetFinder } from './targets'
import { saveResult } from './work-folder'

/** All that a thread needs in order to label. */
export interface LabellerSetup {
  merged: string
  mode: BuildMode
  settings: BuildSettings
  types: readonly TypeEntry[]
  decisions: Decision[]
  /** The `wording` of each sentence to leave out, and the normalized ids of their articles. */
  excluded: { wordings: string[]; articleIds: string[] }
}

export const kbFile = (merged: string) => join(merged, 'kb.db')
export const statisticsFile = (merged: string) => join(merged, 'statistics.db')

/** The second pass: labels chunks of documents. */
export class Labeller {
  private readonly kb: KbIndex
  private readonly statistics: Statistics
  private readonly rules: Rules
  private readonly labels: string[]
  private readonly matchExcluded: (text: string) => string | undefined
  private readonly excludedArticleIds: Set<string>

  constructor({ merged, mode, settings, types, ...setup }: LabellerSetup) {
    const kb = (this.kb = new KbIndex(kbFile(merged)))
    const statistics = (this.statistics = new Statistics(statisticsFile(merged)))
    const hierarchy = new Hierarchy(types)
    const decisions = new Decisions(setup.decisions, hierarchy)
    const findTarget = targetFinder({ kb, statistics, hierarchy, settings, typedPages: decisions.typedPages })
    this.rules = { mode, settings, decisions, findTarget, starters: statistics.starters(settings.starters) }
    this.labels = hierarchy.labels
    this.matchExcluded = createWordingMatcher(setup.excluded.wordings)
    this.excludedArticleIds = new Set(setup.excluded.articleIds)
  }

  /** Writes a piece of each of the build's files, named `out` and the file's key. */
  async labelChunk(input: string, out: string): Promise<void> {
    const tally = new Tally(this.labels)
    const pieces = {
      sentences: [] as Buffer[],
      rejected: [] as Buffer[],
      dropped: [] as Buffer[],
      articles: [] as Buffer[],
    }
    const append = (file: keyof typeof pieces, records: object[]) => {
      const bytes = Buffer.from(records.map((record) => JSON.stringify(record) + '\n').join(''))
      pieces[file].push(bytes)
      return bytes.length
    }
    for (const line of (await readFile(input, 'utf8')).split('\n').slice(0, -1)) {
      const document: LinkedDocument = JSON.parse(line)
      const [sentences, rejected, dropped]: [object[], object[], object[]] = [[], [], []]
      const matches = [normalizeId(document.title)].filter((id) => this.excludedArticleIds.has(id))
      for (const labelled of labelDocument(document, this.rules)) {
        const match = this.matchExcluded(labelled.sentence.text!)
        tally.count(labelled, match !== undefined)
        if (match && isDistinctive(match)) matches.push(match)
        if (match !== undefined) continue
        ;(labelled.kept ? sentences : rejected).push(labelled.sentence)
        for (const link of labelled.dropped) dropped.push(link)
      }
      const bytes = {
        sentences: append('sentences', sentences),
        rejected: append('rejected', rejected),
        dropped: append('dropped', dropped),
      }
      const excluded = matches.length > 0 ? matches.map(getDigest) : undefined
      append('articles', [{ title: document.title, bytes, excluded } satisfies ArticleEntry])
    }
    await Promise.all(
      Object.entries(pieces).map(([file, buffers]) =>
        writeFile(`${out}.${file}`, Buffer.concat(buffers), { flush: true }),
      ),
    )
    await saveResult(out, tally)
  }

  close(): void {
    this.kb.close()
    this.statistics.close()
  }
}
