// Reconciles the splits of an import with each other and with the project's.
import { MAX_ARTICLES_PER_SENTENCE } from '@main/held-out/held-out-set'
import { isDistinctive } from '@main/held-out/wordings'
import type { Split } from '@shared/annotation'
import { getStrictestSplit, isHeldOut } from '@shared/splits'
import { wordingOfTokens } from '@shared/wording'
import type { Database } from './database'
import { resolveArticles } from './import-articles'
import type { Incoming } from './read-import'

export interface Reconciled extends Incoming {
  /** The split that the files or the request gave the sentence. */
  requestedSplit?: Split
  /** The project's sentences with the same wording and a less strict split, which follow this one. */
  twinIds: number[]
}

interface SplitRow {
  id: number
  split: Split
  article: string | null
  tokens: string
}

/** Gives each sentence its article in the project, and the strictest split of any sentence with its wording. */
export function reconcileImport(db: Database, incoming: readonly Incoming[]): Reconciled[] {
  const articles = resolveArticles(db, incoming)
  const reconciled = incoming.map((one, index): Reconciled => {
    return { ...one, sentence: { ...one.sentence, fileid: articles[index] }, requestedSplit: one.split, twinIds: [] }
  })
  const bringsHeldOut = incoming.some(({ split }) => isHeldOut(split))
  const rows = db.all<SplitRow>(
    `SELECT id, split, article, tokens FROM sentences WHERE split IS NOT NULL AND (? OR split <> 'train')`,
    Number(bringsHeldOut),
  )
  if (!bringsHeldOut && rows.length === 0) return reconciled

  const rowsByWording = Map.groupBy(rows, ({ tokens }) => wordingOfTokens(JSON.parse(tokens) as string[]))
  const articleSplits = new Map<string | undefined, Split>()
  for (const [wording, twins] of Map.groupBy(reconciled, ({ sentence }) => wordingOfTokens(sentence.tokens))) {
    if (!wording) continue
    const stored = rowsByWording.get(wording) ?? []
    const split = getStrictestSplit(...[...twins, ...stored].map(({ split }) => split))
    if (!isHeldOut(split)) continue
    // An overlap is counted once, and not for each spelling of the sentence.
    if (!twins.some(({ isInTrain }) => isInTrain)) twins[0]!.isInTrain = stored.some((row) => row.split === 'train')
    twins[0]!.twinIds = stored.filter((row) => row.split !== split).map(({ id }) => id)
    for (const twin of twins) {
      twin.split = split
      // The pool keeps a sentence under one article, so the rest of this one would not follow it by itself.
      const { fileid } = twin.sentence
      const isElsewhere = fileid !== undefined && stored.length > 0 && !stored.some(({ article }) => article === fileid)
      if (isElsewhere && isDistinctive(wording) && twin.occurrenceCount <= MAX_ARTICLES_PER_SENTENCE)
        articleSplits.set(fileid, getStrictestSplit(split, articleSplits.get(fileid))!)
    }
  }
  for (const one of reconciled) one.split ??= articleSplits.get(one.sentence.fileid)
  return reconciled
}
