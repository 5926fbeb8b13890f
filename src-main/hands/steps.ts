import { constants, copyFile, mkdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { createDirectory } from '@main/files/directories'
import { readJsonLines } from '@main/files/lines'
import { isGenericId } from '@main/held-out/article-ids'
import { readExcluded } from '@main/held-out/read-held-out'
import type { Redirect } from '@main/sources/corpus/items'
import { CORPUS_FORMATS } from '@main/sources/corpus/read-corpus'
import { addRedirects, buildKbIndex, type KbSummary } from '@main/sources/kb/build-index'
import { type BuildOptions, type BuildSettings, DEFAULT_SETTINGS } from '@shared/build'
import { UserError } from '@shared/errors'
import type { Watcher } from '@shared/progress'
import { kbFile, statisticsFile } from './label-chunk'
import { chunkFile, countsFile, type PartSummary, redirectsFile } from './read-part'
import { runTasks } from './run-tasks'
import { mergeCounts } from './statistics'
import { addInto } from './tally'
import type { Task } from './tasks'
import { type Plan, savedResult, saveResult } from './work-folder'

/** One of `count` processes that share a step. `index` counts from 0. */
export interface Shard {
  index: number
  count: number
}

export interface Merged {
  kb: KbSummary
  documents: PartSummary['documents']
  /** How many chunks each part has. */
  chunks: number[]
}

const WHOLE: Shard = { index: 0, count: 1 }

const indexFile = (kb: string) => join(kb, 'index.db')

/** The naive baseline uses the knowledge base's types and nothing else. */
export function settingsOf({ settings, mode }: BuildOptions): BuildSettings {
  const chosen = { ...DEFAULT_SETTINGS, ...settings }
  return mode === 'naive' ? { ...chosen, subjectTypes: false, untypedMentions: false, namesPerType: 0 } : chosen
}

/** This shard's share of the items, less those whose result is already saved. */
async function unfinished<Item>(items: Item[], shard: Shard, name: (item: Item) => string): Promise<Item[]> {
  const left: Item[] = []
  for (const [index, item] of items.entries())
    if (index % shard.count === shard.index && !(await savedResult(name(item)))) left.push(item)
  return left
}

export async function gatherStatistics({ options, parts }: Plan, watcher: Watcher, shard = WHOLE): Promise<void> {
  const left = await unfinished(parts, shard, (part) => part.folder)
  // The largest first, so that the threads finish together.
  const tasks = left
    .sort((a, b) => b.bytes - a.bytes)
    .map((part): Task => ({ kind: 'read', corpus: options.corpus, part }))
  await runTasks(tasks, { ...watcher, stage: 'Reading the corpus', threads: options.threads })
}

export async function indexKb({ options, hierarchy, kb }: Plan, watcher: Watcher): Promise<KbSummary> {
  const saved = await savedResult<KbSummary>(kb)
  if (saved) return saved
  const summary = await buildKbIndex(
    { kb: options.kb, typeMap: options.typeMap, hierarchy, out: indexFile(kb) },
    watcher,
  )
  await saveResult(kb, summary)
  return summary
}

export async function mergeStatistics(plan: Plan, watcher: Watcher): Promise<void> {
  const { options, parts, merged } = plan
  if (await savedResult(merged)) return
  const documents: Merged['documents'] = { read: 0, skipped: {} }
  const chunks: number[] = []
  for (const { folder, files } of parts) {
    const summary = await savedResult<PartSummary>(folder)
    if (!summary)
      throw new UserError('this file has not been read. Run every shard of --step statistics first.', {
        file: files[0]!.path,
      })
    addInto(documents, summary.documents)
    chunks.push(summary.chunks)
  }
  if (documents.read === 0)
    throw new UserError(`the corpus holds no articles. ${CORPUS_FORMATS}`, {
      file: options.corpus.join(', '),
    })
  const kb = await indexKb(plan, watcher)
  watcher.onProgress?.({ stage: 'Merging the statistics' })
  await rm(merged, { recursive: true, force: true })
  await mkdir(merged)
  // The corpus's redirects go into a copy, so that the index, which can take hours, outlasts a kill or a new corpus.
  await copyFile(indexFile(plan.kb), kbFile(merged), constants.COPYFILE_FICLONE)
  async function* redirects() {
    for (const { folder } of parts)
      for await (const { value } of readJsonLines(redirectsFile(folder), watcher)) yield value as Redirect
  }
  await addRedirects(kbFile(merged), redirects())
  await mergeCounts(
    parts.map(({ folder }) => countsFile(folder)),
    statisticsFile(merged),
    watcher.signal,
  )
  await saveResult(merged, { kb, documents, chunks } satisfies Merged)
}

/** What the merge found, and every chunk's task in the corpus's order. */
export async function readMerged(plan: Plan) {
  const merged = await savedResult<Merged>(plan.merged)
  if (!merged)
    throw new UserError(
      'there are no merged statistics for these options. Run --step merge with the same options first.',
      {
        file: plan.options.out,
      },
    )
  const tasks = plan.parts.flatMap(({ folder }, part) =>
    Array.from({ length: merged.chunks[part]! }, (_, chunk) => ({
      kind: 'label' as const,
      input: chunkFile(folder, chunk),
      out: join(plan.labelled, `${part}-${chunk}`),
    })),
  )
  return { ...merged, tasks }
}

export async function labelChunks(plan: Plan, watcher: Watcher, shard = WHOLE): Promise<void> {
  const { mode = 'hands', decisions = [], exclude = [], mapping, threads } = plan.options
  const tasks = await unfinished((await readMerged(plan)).tasks, shard, (task) => task.out)
  const { wordings, articles } = await readExcluded(exclude, { mapping, signal: watcher.signal })
  const excluded = { wordings: [...wordings.keys()], articleIds: [...articles.keys()].filter((id) => !isGenericId(id)) }
  createDirectory(plan.labelled)
  const settings = settingsOf(plan.options)
  const setup = { merged: plan.merged, mode, settings, types: plan.hierarchy.entries, decisions, excluded }
  await runTasks(tasks, { ...watcher, stage: 'Labelling sentences', threads, setup })
}
