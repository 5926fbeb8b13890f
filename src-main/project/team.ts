import { createHash } from 'node:crypto'
import { AgreementCount, compareTwo, type Versions } from '@shared/agreement'
import { ADJUDICATED, type Annotation, crosses, overlaps, sameLabels, sameMentions, sameSpan } from '@shared/annotation'
import type { Case, CaseFilter, Ruling, TeamOverview } from '@shared/api/team'
import { UserError } from '@shared/errors'
import { alignTokens, tokenisationOf } from '@shared/tokenisation'
import type { Database } from './database'
import { finishedAmong, finishedIds, idsFinishedBy, readFinished } from './finished'
import { step } from './history'
import { annotationOf, listLayers, readLayers } from './layers'
import { readSentence } from './pool'
import type { Project } from './project'
import { deleteRulings, findRuledIds, listChangesSinceRuling, recordBasis, saveRuling } from './rulings'

interface SharedSentence {
  id: number
  versions: Map<string, Annotation>
  state: 'agreed' | 'open' | 'settled'
  outdated: boolean
}

/** The sentences that have a ruling, or more than one finished layer. */
async function* sharedSentences(db: Database): AsyncGenerator<SharedSentence> {
  const ids = [...new Set([...finishedIds(db, 2), ...idsFinishedBy(db, ADJUDICATED)])].sort((a, b) => a - b)
  for await (const finished of readFinished(db, ids)) {
    const { pooled, layers } = finished
    const ruling = layers.find(({ layer }) => layer === ADJUDICATED)
    // An edit may have reopened it meanwhile.
    if (!ruling && layers.length < 2) continue
    const own = layers.filter((row) => row !== ruling)
    const aligned = alignTokens(own.map((row) => annotationOf(pooled, row)))
    const alike = aligned.every(({ mentions }) => sameMentions(mentions, aligned[0]!.mentions))
    yield {
      id: pooled.id,
      versions: new Map(own.map(({ layer }, index) => [layer, aligned[index]!])),
      state: ruling ? 'settled' : alike ? 'agreed' : 'open',
      outdated: listChangesSinceRuling(db, finished).length > 0,
    }
  }
}

/** The agreement is between the annotators' own layers. Adjudication never changes it. */
export async function teamOverview(db: Database): Promise<TeamOverview> {
  const agreement = new AgreementCount()
  const counts = { agreed: 0, open: 0, settled: 0, outdated: 0 }
  for await (const { versions, state, outdated } of sharedSentences(db)) {
    agreement.add(versions)
    counts[state]++
    if (outdated) counts.outdated++
  }
  const annotators = listLayers(db)
    .filter(({ name }) => name !== ADJUDICATED)
    .map((layer) => ({ ...layer, rulingCount: findRuledIds(db, layer.name).length }))
  return { annotators, agreement: agreement.figures(), ...counts }
}

export async function findCases(db: Database, filter: CaseFilter): Promise<number[]> {
  const wanted = ({ state, outdated, versions }: SharedSentence) => {
    if (filter.state === 'differing') return differs(versions, filter)
    return filter.state === 'outdated' ? outdated : state === filter.state
  }
  const ids: number[] = []
  for await (const sentence of sharedSentences(db)) if (wanted(sentence)) ids.push(sentence.id)
  return ids
}

function differs(versions: Versions, { kind, pair }: CaseFilter): boolean {
  const names = [...versions.keys()].filter((name) => pair?.includes(name) ?? true)
  return names.some((one, index) =>
    names.slice(index + 1).some((other) => {
      const { shared, unshared } = compareTwo(versions, [one, other])
      if (kind !== 'types' && unshared > 0) return true
      return kind !== 'boundary' && shared.some(([a, b]) => !sameLabels(a.labels, b.labels))
    }),
  )
}

export function readCase(db: Database, id: number): Case {
  const layers = [...readLayers(db, id)].filter(([, { status }]) => status === 'done')
  return {
    id,
    article: readSentence(db, id).fileid,
    versions: layers.filter(([name]) => name !== ADJUDICATED),
    ruling: layers.find(([name]) => name === ADJUDICATED)?.[1],
    changesSinceRuling: finishedAmong(db, [id]).flatMap((finished) => listChangesSinceRuling(db, finished)),
    seen: createHash('sha256').update(JSON.stringify(layers)).digest('base64url'),
  }
}

function readUnchangedCase(db: Database, id: number, seen: string): Case {
  const current = readCase(db, id)
  if (current.seen === seen && (current.versions.length > 0 || current.ruling)) return current
  throw new UserError('This sentence was changed while you were looking at it. Check it again.')
}

/** Writes the adjudicated layer, which is gold from then on. The annotators' own layers stay as they are. */
export function rule({ db, hierarchy }: Project, { id, seen, annotator, mentions }: Ruling): void {
  step(db, { label: 'Adjudicate a sentence', annotator: annotator || undefined, sentenceId: id }, () => {
    const current = readUnchangedCase(db, id, seen)
    const versions = [...current.versions.map(([, version]) => version), ...(current.ruling ? [current.ruling] : [])]

    const given = new Set(versions.flatMap((version) => version.mentions.flatMap(({ labels }) => labels)))
    for (const [index, mention] of mentions.entries()) {
      const lost = mention.labels.find((label) => !hierarchy.get(label) && !given.has(label))
      if (lost) throw new UserError(`The type ${lost} has been renamed or deleted. Choose another.`)
      if (mention.start >= mention.end || mention.end > versions[0]!.tokens.length)
        throw new UserError('A span lies outside its sentence.')
      if (mentions.slice(0, index).some((other) => sameSpan(other, mention) || crosses(other, mention)))
        throw new UserError('Two of the spans cross or are the same. Change one of them.')
    }

    // Words that nobody judged stay unjudged: the adjudicator was asked only about the disputes.
    const unjudged = versions[0]!.tokens.flatMap((_, start) => {
      const token = { start, end: start + 1 }
      const judged = ({ unknown = [] }: Annotation) => !unknown.some((span) => overlaps(span, token))
      return versions.some(judged) || mentions.some((mention) => overlaps(mention, token)) ? [] : token
    })
    saveRuling(db, id, {
      ...tokenisationOf(versions[0]!),
      status: 'done',
      mentions: mentions.map((mention) => ({ ...mention, labels: hierarchy.withAncestors(mention.labels) })),
      unknown: unjudged,
    })
  })
}

/** The sentence's gold is again what its annotators agree on. */
export function withdrawRuling(db: Database, { id, seen, annotator }: Omit<Ruling, 'mentions'>): void {
  step(db, { label: 'Withdraw a ruling', annotator: annotator || undefined, sentenceId: id }, () => {
    readUnchangedCase(db, id, seen)
    deleteRulings(db, [id])
  })
}

/** The rulings on the layer's finished sentences are withdrawn with it, or else are listed as outdated. */
export function removeLayer(db: Database, name: string, withdrawRulings = false): void {
  step(db, { label: `Remove the layer ${name}` }, () => {
    const ruledIds = findRuledIds(db, name)
    if (withdrawRulings) deleteRulings(db, ruledIds)
    // A ruling from an older project has no basis yet, without which this removal could go unnoticed.
    for (const finished of finishedAmong(db, ruledIds))
      if (listChangesSinceRuling(db, finished).length === 0) recordBasis(db, finished)
    db.run('DELETE FROM annotations WHERE layer = ?', name)
  })
}
