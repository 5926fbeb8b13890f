import { goldSentences } from '@main/project/gold'
import { step } from '@main/project/history'
import { readLayers, saveAnnotation } from '@main/project/layers'
import type { Project } from '@main/project/project'
import { saveRuling } from '@main/project/rulings'
import type { TypedSpan } from '@shared/analysis/report'
import { crosses, overlaps, sameLabels, sameSpan } from '@shared/annotation'
import type { Correction } from '@shared/api/inspect'
import { UserError } from '@shared/errors'
import { surfaceOf } from '@shared/sentence'
import { sameTokens, tokenisationOf } from '@shared/tokenisation'

/**
 * One step of the history. It changes the annotator's own version where that alone is the gold. Otherwise it becomes a
 * ruling, which leaves other people's work as it is and starts no dispute with it. Returns the sentence's mentions.
 */
export function correctGold({ db, hierarchy }: Project, correction: Correction): TypedSpan[] {
  const { id, annotator, tokens, remove, put, replace = [], keep = [] } = correction
  const [gold] = goldSentences(db, [id])
  const closed = (labels: string[]) => hierarchy.withAncestors(labels)
  const removed = [...(remove ? [remove] : []), ...replace].map((seen) =>
    gold?.mentions.find(
      (mention) => sameSpan(mention, seen) && sameLabels(closed(mention.labels), closed(seen.labels)),
    ),
  )
  if (!gold || removed.includes(undefined) || !sameTokens(gold.tokens, tokens)) {
    throw new UserError('This sentence has changed since it was analysed. Analyse again, and then correct it.')
  }
  const changed = put ?? remove
  if (!changed || changed.start >= changed.end || changed.end > tokens.length) {
    throw new UserError('That correction names no words of the sentence.')
  }
  const mentions = gold.mentions.filter((mention) => !removed.includes(mention))
  if (put) {
    const unknown = put.labels.find((label) => !hierarchy.get(label))
    if (unknown) throw new UserError(`The type ${unknown} is no longer one of the project's.`)
    const isNewSpan = !remove || !sameSpan(remove, put)
    const mayOverlap = (mention: TypedSpan) =>
      !sameSpan(mention, put) && !crosses(mention, put) && keep.some((kept) => sameSpan(kept, mention))
    const obstacle = isNewSpan && mentions.find((mention) => overlaps(mention, put) && !mayOverlap(mention))
    if (obstacle) throw new UserError(`The gold mention “${surfaceOf(tokens, obstacle)}” is in the way of that span.`)
    const [predecessor] = remove || removed.length === 1 ? removed : []
    mentions.push({ ...put, labels: closed(put.labels), link: predecessor?.link, note: predecessor?.note })
  }

  const finished = [...readLayers(db, id)].filter(([, { status }]) => status === 'done')
  const own = finished.length === 1 && finished[0]![0] === annotator ? finished[0]![1] : undefined
  const label = `Correct “${surfaceOf(tokens, changed)}”`
  step(db, { label, annotator: annotator || undefined, sentenceId: id }, () => {
    const corrected = { ...own, ...tokenisationOf(gold), unknown: gold.unknown, mentions, status: 'done' as const }
    if (own) saveAnnotation(db, id, annotator, corrected)
    else saveRuling(db, id, corrected)
  })
  return mentions.map(({ start, end, labels }) => ({ start, end, labels: closed(labels) }))
}
