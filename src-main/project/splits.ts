import { setImmediate } from 'node:timers/promises'
import { SPLITS, type Split } from '@shared/annotation'
import { chunks } from '@shared/chunks'
import { chooseSplits, DEFAULT_SHARES } from '@shared/splits'
import { findSplitGroups } from '@main/held-out/split-groups'
import { articleLinks } from './article-links'
import type { Database } from './database'
import { heldOutSentences, readGold, type GoldSentence } from './gold'
import { setSplit } from './pool'
import type { Project } from './project'
import { setting } from './settings'

/** Small enough that an edit never waits long for the database. */
const BATCH = 1000

export const splitShares = setting('splits.shares', DEFAULT_SHARES)

/** The train sentences that the shares put there. Every other was imported as part of a train split. */
export const assignedTrainIds = setting<number[]>('splits.assignedTrain', [])

export type SplitSentence = GoldSentence & { split: Split }

/** The gold, each sentence with the split that it has or would be given now. Nothing is stored. */
export async function plannedGold(project: Project): Promise<SplitSentence[]> {
  return withSplits(project, await readGold(project.db))
}

function withSplits({ db, settings }: Project, gold: GoldSentence[]): SplitSentence[] {
  if (gold.every(({ split }) => split)) return gold as SplitSentence[]
  // Only an import can put an article on two sides. Its other sentences then join the side that is held out.
  const stored = db.all<{ article: string; split: Split }>(
    `SELECT DISTINCT article, split FROM sentences WHERE split IS NOT NULL AND article IS NOT NULL
     ORDER BY split = 'test', split = 'dev'`,
  )
  const byArticle = new Map(stored.map(({ article, split }) => [article, split]))
  const links = Map.groupBy(settings.get(articleLinks), ([id]) => id)
  const goldIds = new Set(gold.map(({ id }) => id))
  const members = [...gold, ...heldOutSentences(db).filter(({ id }) => !goldIds.has(id))].map(
    ({ id, fileid, tokens, split }) => {
      const titles = links.get(id)?.map(([, title]) => title) ?? []
      return { tokens, split, articles: fileid === undefined ? titles : [fileid, ...titles] }
    },
  )
  const { groups, settled } = findSplitGroups(members, byArticle)
  const grouped = gold.map(({ mentions, split }, index) => ({ mentions, split, fileid: groups[index] }))
  const splits = chooseSplits(grouped, settings.get(splitShares), settled)
  return gold.map((sentence, index) => ({ ...sentence, split: splits[index]! }))
}

export async function goldIn(project: Project, wanted: Split): Promise<SplitSentence[]> {
  return (await plannedGold(project)).filter(({ split }) => split === wanted)
}

/**
 * Gives every gold sentence a split for good, and returns the gold. This is no step of the history: once a model has
 * trained on a sentence, no undo may move it to the test split.
 */
export async function assignSplits(project: Project): Promise<SplitSentence[]> {
  const gold = await readGold(project.db)
  const planned = withSplits(project, gold)
  const unsettled = planned.filter((_, index) => !gold[index]!.split)
  const trainIds = unsettled.filter(({ split }) => split === 'train').map(({ id }) => id)
  if (trainIds.length > 0)
    project.settings.set(assignedTrainIds, [...new Set([...project.settings.get(assignedTrainIds), ...trainIds])])
  for (const batch of chunks(unsettled, BATCH)) {
    await setImmediate()
    if (!settle(project.db, batch)) return assignSplits(project)
  }
  return planned
}

/** Refuses if an import or a training has meanwhile given one of them a split, since none may ever change. */
function settle(db: Database, sentences: SplitSentence[]): boolean {
  const idsOf = (some: SplitSentence[]) => some.map(({ id }) => id)
  const taken =
    'SELECT 1 FROM json_each(?) CROSS JOIN sentences ON sentences.id = value WHERE split IS NOT NULL LIMIT 1'
  return db.transaction(() => {
    if (db.get(taken, JSON.stringify(idsOf(sentences)))) return false
    for (const split of SPLITS) setSplit(db, idsOf(sentences.filter((sentence) => sentence.split === split)), split)
    return true
  })
}
