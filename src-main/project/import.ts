import { createHash } from 'node:crypto'
import { basename } from 'node:path'
import { setTimeout as pause } from 'node:timers/promises'
import { sameMentions, SPLITS, type Annotation, type Split } from '@shared/annotation'
import type { ImportRequest, ImportSummary } from '@shared/api/exchange'
import { chunks } from '@shared/chunks'
import { UserError } from '@shared/errors'
import type { Hierarchy } from '@shared/hierarchy'
import type { Watcher } from '@shared/progress'
import type { Sentence } from '@shared/sentence'
import { Spellings } from '@shared/spellings'
import { getStrictestSplit, isHeldOut } from '@shared/splits'
import { alignTokens, tokenisationOf } from '@shared/tokenisation'
import { isProgramMade, isUnjudged } from '@main/formats/mentions'
import { storeSummaries } from '@main/queue/summary'
import { plainSentence } from './export'
import { labelTranslator, readFormerTypes } from './former-types'
import { stands, stepPart } from './history'
import { reconcileImport, type Reconciled } from './import-splits'
import { readAnnotation, saveAnnotation } from './layers'
import { addSentences, poolKey, raiseSplit } from './pool'
import type { Project } from './project'
import { extendHierarchy, type Incoming, type ReadImport } from './read-import'
import { setSuggestions } from './suggestions'
import { importCheckpoint } from './unfinished'

const EXAMPLES = 3
/** Small enough that an edit never waits long for the database. */
const BATCH = 1000
/** Between batches, for a waiting edit to get in. */
const GAP_MS = 5

/** What a sentence's mentions become. A model's or HAnDS's become gold only by a person's act, never by an import. */
type Role = 'text' | 'suggested' | 'annotated'

/** A sentence without mentions cannot say who found none, so it goes with the rest of its file. */
function rolesIn(incoming: Incoming[]): (sentence: Sentence, file: string) => Role {
  const filesWith = (test: (sentence: Sentence) => boolean) =>
    new Set(incoming.flatMap(({ sentence, file }) => (test(sentence) ? file : [])))
  const programs = filesWith(isProgramMade)
  const people = filesWith((sentence) => sentence.mentions.length > 0 && !isProgramMade(sentence))
  return (sentence, file) => {
    if (isUnjudged(sentence)) return 'text'
    return isProgramMade(sentence) || (programs.has(file) && !people.has(file)) ? 'suggested' : 'annotated'
  }
}

interface Planned extends Reconciled {
  role: Role
  /** The pool's row, if the sentence is there already. */
  pooled?: { id: number; split: Split | null }
  /** How the layer's own version compares, if it has one with anything in it. */
  existing?: 'same' | 'different'
}

/** Gives the function that works out what importing some of the sentences would do now, without changing the project. */
function planner(project: Project, { incoming, declared }: ReadImport, { layer }: ImportRequest) {
  const used = [...new Set(incoming.flatMap(({ sentence }) => sentence.mentions.flatMap(({ labels }) => labels)))]
  const whole = { used, declared, layer, roleOf: rolesIn(incoming) }
  return (some: Reconciled[]) => plan(project, some, whole)
}

/** What is known of the import as a whole. */
interface Whole extends Pick<ReadImport, 'declared'>, Pick<ImportRequest, 'layer'> {
  used: string[]
  roleOf: ReturnType<typeof rolesIn>
}

interface Plan {
  sentences: Planned[]
  hierarchy: Hierarchy
  newTypes: string[]
}

function plan(project: Project, incoming: Reconciled[], { used, declared, layer, roleOf }: Whole): Plan {
  const { db } = project
  // A colleague's file may still have the name that a type had before it was renamed or merged here.
  const former = readFormerTypes(db)
  const translate = labelTranslator(project)
  const before = project.hierarchy
  const isNew = (label: string) => !before.get(label) && !former.get(label)?.successors.length
  const hierarchy = extendHierarchy(before, used.filter(isNew), declared)
  const current = (labels: string[]) =>
    hierarchy.withAncestors([...translate(labels.filter((label) => !isNew(label))), ...labels.filter(isNew)])

  const sentences = incoming.map(({ sentence: read, ...rest }): Planned => {
    const mentions = read.mentions.map((mention) => ({ ...mention, labels: current(mention.labels) }))
    const sentence = { ...read, mentions }
    const role = roleOf(sentence, rest.file)
    const pooled = db.get<Planned['pooled']>('SELECT id, split FROM sentences WHERE key = ?', poolKey(sentence.tokens))
    const own = pooled && layer && role === 'annotated' ? readAnnotation(db, pooled.id, layer) : null
    const split = getStrictestSplit(rest.split, pooled?.split)
    return { ...rest, sentence, split, role, pooled, existing: own ? compare(own, sentence) : undefined }
  })
  return { sentences, hierarchy, newTypes: hierarchy.labels.slice(before.entries.length) }
}

function summarise({ sentences, hierarchy, newTypes }: Plan, { report }: ReadImport): ImportSummary {
  const count = (test: (planned: Planned) => unknown) => sentences.filter(test).length
  const withMentions = sentences.filter(({ sentence }) => sentence.mentions.length > 0)
  const spellings = new Spellings(hierarchy.labels.slice(0, hierarchy.entries.length - newTypes.length))
  const twins = newTypes
    .flatMap((label) => spellings.add(label) ?? [])
    .filter((warning) => !report.notices.some(({ text }) => text === warning))
  return {
    ...report,
    // The report also counts the mentions of repeated sentences.
    mentions: withMentions.reduce((sum, { sentence }) => sum + sentence.mentions.length, 0),
    notices: [...report.notices, ...twins.map((text) => ({ file: sentences[0]!.file, text, count: 1 }))],
    sentences: {
      total: sentences.length,
      fresh: count(({ pooled }) => !pooled),
      annotated: count(({ role }) => role === 'annotated'),
      suggested: count(({ role }) => role === 'suggested'),
      differing: count(({ existing }) => existing === 'different'),
      splitElsewhere: count(
        ({ split, requestedSplit, pooled }) => requestedSplit && pooled?.split === split && split !== requestedSplit,
      ),
      overlapping: count(
        ({ split, isInTrain, pooled }) => isHeldOut(split) && (isInTrain || pooled?.split === 'train'),
      ),
      moved: new Set(sentences.flatMap(listMovedIds)).size,
    },
    splits: {
      train: count(({ split }) => split === 'train'),
      dev: count(({ split }) => split === 'dev'),
      test: count(({ split }) => split === 'test'),
      unassigned: count(({ split }) => !split),
    },
    newTypes,
    examples: (withMentions.length > 0 ? withMentions : sentences).slice(0, EXAMPLES).map(({ sentence }) => ({
      tokens: sentence.tokens,
      mentions: sentence.mentions.map((mention) => ({ ...mention, labels: hierarchy.mostSpecific(mention.labels) })),
    })),
  }
}

/** The project's sentences that importing `planned` moves to a stricter split. */
function listMovedIds({ twinIds, pooled, split }: Planned): number[] {
  return pooled?.split && pooled.split !== split ? [pooled.id, ...twinIds] : twinIds
}

function compare(own: Annotation, sentence: Sentence): Planned['existing'] {
  if (own.status === 'in-progress' && own.mentions.length === 0) return undefined
  const [a, b] = alignTokens<[Sentence, Sentence]>([own, sentence])
  return own.status === statusOf(sentence) && sameMentions(a.mentions, b.mentions) ? 'same' : 'different'
}

/** A span without a type still needs a person. */
function statusOf({ mentions }: Sentence): Annotation['status'] {
  return mentions.every(({ labels }) => labels.length > 0) ? 'done' : 'in-progress'
}

export function previewImport(project: Project, read: ReadImport, request: ImportRequest): ImportSummary {
  return summarise(planner(project, read, request)(reconcileImport(project.db, read.incoming)), read)
}

/**
 * Imports in batches, as one step of the history unless edits come in between. Given the same request and sentences
 * after a stop, it goes on from the last batch. What the project has is not added again, nor changed unless asked.
 */
export async function applyImport(
  project: Project,
  read: ReadImport,
  request: ImportRequest,
  { onProgress, signal }: Watcher = {},
): Promise<ImportSummary> {
  const { db, settings } = project
  const planFor = planner(project, read, request)
  const incoming = reconcileImport(db, read.incoming)
  const summary = summarise(planFor(incoming), read)
  const [digest, total] = [digestOf(read, request), read.incoming.length]
  const isUndone = (id?: number) => id !== undefined && !stands(db, id)
  const earlier = settings.get(importCheckpoint)
  let { saved = 0, stepId } = earlier?.digest === digest && !isUndone(earlier.stepId) ? earlier : {}

  for (const batch of chunks(incoming.slice(saved), BATCH)) {
    signal?.throwIfAborted()
    onProgress?.({ stage: 'Saving', fraction: saved / total })
    saved += batch.length
    db.transaction(() => {
      if (isUndone(stepId)) throw new UserError('It was undone while it ran. Import the file again to have all of it.')
      // Planned inside the transaction, since annotations and types may change while the job runs.
      stepId = stepPart(db, `Import ${basename(request.path)}`, stepId, () => save(project, planFor(batch), request))
      if (saved < total) settings.set(importCheckpoint, { request, digest, saved, total, stepId })
      else if (settings.get(importCheckpoint)?.request.path === request.path) settings.set(importCheckpoint, null)
    })
    await pause(GAP_MS)
  }
  return summary
}

function digestOf({ incoming }: ReadImport, { layer, replace }: ImportRequest): string {
  const hash = createHash('sha256').update(JSON.stringify([layer, Boolean(replace)]))
  for (const batch of chunks(incoming, BATCH)) hash.update(JSON.stringify(batch))
  return hash.digest('hex')
}

function save(project: Project, { sentences, hierarchy, newTypes }: Plan, { layer, replace }: ImportRequest): void {
  const { db } = project
  if (newTypes.length > 0) project.setHierarchy(hierarchy)
  const ids = addSentences(
    db,
    sentences.map(({ sentence }) => sentence),
    'imported',
  )
  const suggested: [number, Sentence][] = []

  sentences.forEach(({ sentence, role, existing }, index) => {
    if (role === 'text') return
    if (role === 'suggested' || !layer) return void suggested.push([ids[index]!, sentence])
    if (existing === 'same' || (existing === 'different' && !replace)) return
    const { mentions, unknown } = plainSentence(sentence)
    saveAnnotation(db, ids[index]!, layer, {
      ...tokenisationOf(sentence),
      mentions,
      unknown,
      status: statusOf(sentence),
    })
  })
  setSuggestions(db, 'import', suggested)
  for (const split of SPLITS)
    raiseSplit(
      db,
      sentences.flatMap((planned, index) => (planned.split === split ? [ids[index]!, ...planned.twinIds] : [])),
      split,
    )
  storeSummaries(db, ids)
}
