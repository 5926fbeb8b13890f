import { setImmediate } from 'node:timers/promises'
import type { GoldMention, Split } from '@shared/annotation'
import type { ExportSelection } from '@shared/api/exchange'
import { chunks } from '@shared/chunks'
import { UserError } from '@shared/errors'
import type { Loss } from '@shared/formats'
import type { Sentence } from '@shared/sentence'
import { isHeldOut } from '@shared/splits'
import { tokenisationOf } from '@shared/tokenisation'
import { idsFinishedBy, READ_AT_A_TIME, readFinished } from './finished'
import { readGold } from './gold'
import { annotationOf } from './layers'
import type { Project } from './project'
import { goldIn } from './splits'

/** Only what belongs in a file: none of the project's ids or statuses. */
export function plainSentence(sentence: Sentence): Sentence {
  const { fileid, pid, senid, unknown } = sentence
  const mentions = sentence.mentions.map(({ start, end, labels, link, note, accepted, retyped }: GoldMention) => ({
    start,
    end,
    labels,
    link,
    note,
    accepted,
    retyped,
  }))
  return { fileid, pid, senid, ...tokenisationOf(sentence), mentions, unknown }
}

/** The sentences as files hold them. Edits are answered in between. */
export async function* plainSentences(sentences: Sentence[]): AsyncGenerator<Sentence> {
  for (const some of chunks(sentences, READ_AT_A_TIME)) {
    await setImmediate()
    yield* some.map(plainSentence)
  }
}

/** The sentences that an export of this content holds. */
export async function selectSentences(project: Project, content: ExportSelection['content']): Promise<Sentence[]> {
  if (content.kind === 'layer') return finishedIn(project, content.layer)
  const split = content.kind === 'gold' ? content.split : undefined
  return split ? goldIn(project, split) : readGold(project.db)
}

/** One file cannot say which of its sentences are held out, so whoever trains on it would learn them. */
export function findSplitLosses(
  sentences: (Sentence & { split?: Split })[],
  content: ExportSelection['content'],
): Loss[] {
  if (content.kind !== 'gold' || content.split) return []
  const count = sentences.filter(({ split }) => isHeldOut(split)).length
  const what = 'Dev and test sentences are not marked as held out, as they are in a gold set'
  return count > 0 ? [{ what, count, unit: 'sentence' }] : []
}

export function nothingToExport(): UserError {
  return new UserError('There is nothing to export yet. Finish some sentences in Annotate.')
}

async function finishedIn({ db }: Project, layer: string): Promise<Sentence[]> {
  const sentences: Sentence[] = []
  for await (const { pooled, layers } of readFinished(db, idsFinishedBy(db, layer))) {
    const row = layers.find((row) => row.layer === layer)
    if (row)
      sentences.push({ fileid: pooled.fileid, pid: pooled.pid, senid: pooled.senid, ...annotationOf(pooled, row) })
  }
  return sentences
}
