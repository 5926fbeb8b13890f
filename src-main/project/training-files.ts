// A project as the files that a training reads.
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { writeFileAtomic } from '@main/files/atomic'
import { readJsonLines } from '@main/files/lines'
import { writeHierarchy } from '@main/formats/hierarchy'
import { readSentences } from '@main/formats/read'
import { extendedLine } from '@main/formats/wfb'
import { writeSentences } from '@main/formats/write'
import { articleRanges, readRecords } from '@main/hands/build-files'
import { observeBuildFile } from '@main/held-out/build-articles'
import { isSliceFromGold } from '@main/held-out/dev-slice'
import { ArticleFinder, getArticleKey, HeldOutSet } from '@main/held-out/held-out-set'
import { hasMentions } from '@main/held-out/select-sentences'
import { BUILD_FILES } from '@shared/build'
import { asyncChunks } from '@shared/chunks'
import type { Watcher } from '@shared/progress'
import type { Sentence } from '@shared/sentence'
import { wordingOfTokens } from '@shared/wording'
import { plainSentence } from './export'
import { sentenceTranslator } from './former-types'
import { heldOutSentences } from './gold'
import type { Project } from './project'
import type { Exposure } from './runs'
import { readBuildReport, SILVER_FOLDER } from './silver'
import { assignedTrainIds, assignSplits } from './splits'

/** A score on fewer sentences is too noisy to stop on, so training then prefers a slice of the silver. */
const MIN_DEV_SENTENCES = 30

const FILES = {
  gold: 'gold.jsonl',
  /** Gold that was imported as a train split. The file's name makes training use it as published. */
  published: 'train.jsonl',
  dev: 'dev.jsonl',
  exclude: 'held-out.jsonl',
  silver: 'silver.jsonl',
  names: 'silver-names.jsonl',
  types: 'types.tsv',
}

const listUnlessEmpty = (directory: string, file: string) =>
  [join(directory, file)].filter((path) => statSync(path, { throwIfNoEntry: false })?.size)

/** The options that name what `writeTrainingFiles` left in `folder`. */
export function trainingFilesIn(folder: string) {
  const unlessEmpty = (file: string) => listUnlessEmpty(folder, file)
  return {
    gold: [...unlessEmpty(FILES.gold), ...unlessEmpty(FILES.published)],
    dev: unlessEmpty(FILES.dev)[0],
    exclude: unlessEmpty(FILES.exclude),
    silver: unlessEmpty(FILES.silver),
    names: unlessEmpty(FILES.names),
    types: join(folder, FILES.types),
  }
}

/** Writes what may be trained on, in the present types, and the sentences that nothing may be, not even as silver. */
export async function writeTrainingFiles(project: Project, folder: string, watcher: Watcher = {}): Promise<Exposure> {
  watcher.onProgress?.({ stage: 'Gathering the sentences' })
  const gold = await assignSplits(project)
  const { train = [], dev = [] } = Object.groupBy(gold, ({ split }) => split)
  const assignedIds = new Set(project.settings.get(assignedTrainIds))
  const { assigned = [], published = [] } = Object.groupBy(train, ({ id }) =>
    assignedIds.has(id) ? 'assigned' : 'published',
  )
  await writeUnlessEmpty(join(folder, FILES.gold), assigned)
  await writeUnlessEmpty(join(folder, FILES.published), published)

  const silverCounts = (await readBuildReport(project))?.sentences
  const isDevUsed = dev.length >= MIN_DEV_SENTENCES || isSliceFromGold(train.length, silverCounts?.withMentions ?? 0)
  if (isDevUsed && dev.some(hasMentions)) await writeUnlessEmpty(join(folder, FILES.dev), dev)
  const heldOut = await writeExcluded(project, folder, watcher.signal)
  await writeHierarchy(join(folder, FILES.types), project.hierarchy)
  if (silverCounts?.kept) {
    await writeFileAtomic(join(folder, FILES.silver), inPresentTypes(project, BUILD_FILES.sentences, watcher.signal))
    await writeFileAtomic(join(folder, FILES.names), inPresentTypes(project, BUILD_FILES.names, watcher.signal))
  }
  return { gold: train.map(({ id }) => id), heldOut }
}

/** Writes the sentences that are held out now, beside the other training files in `directory`, and returns their ids. */
export async function writeExcluded(project: Project, directory: string, signal?: AbortSignal): Promise<number[]> {
  const heldOut = heldOutSentences(project.db)
  const articleRest = (await readBuildReport(project)) ? await readArticleRest(project, heldOut, directory, signal) : []
  await writeUnlessEmpty(join(directory, FILES.exclude), [...heldOut, ...articleRest])
  return heldOut.map(({ id }) => id)
}

async function writeUnlessEmpty(file: string, sentences: Sentence[]): Promise<void> {
  if (sentences.length > 0) await writeSentences(file, sentences.map(plainSentence), 'handbox', { overwrite: true })
}

async function* inPresentTypes(project: Project, file: string, signal?: AbortSignal): AsyncGenerator<string> {
  const translate = sentenceTranslator(project)
  for await (const lines of asyncChunks(readJsonLines(project.path(SILVER_FOLDER, file)), 1000)) {
    signal?.throwIfAborted()
    const sentences = lines.map(({ value }) => translate(value as Sentence))
    yield sentences
      .map(({ fileid, tokens, mentions, unknown }) => extendedLine({ fileid, tokens, mentions, unknown }))
      .join('')
  }
}

/** The rest of a held-out sentence's article names the same entities, and would teach the model its answers. */
async function readArticleRest(project: Project, heldOut: Sentence[], directory: string, signal?: AbortSignal) {
  if (heldOut.length === 0) return []
  const folder = project.path(SILVER_FOLDER)
  const file = join(folder, BUILD_FILES.sentences)
  // Article ids are unique within a project, so its sentences count as part of the build's file.
  const heldOutSet = new HeldOutSet()
  for (const sentence of heldOut) heldOutSet.add(sentence, file)
  const finder = new ArticleFinder(heldOutSet)
  await observeBuildFile(finder, heldOutSet, file, 'sentences', signal)
  await observeBuildFile(finder, heldOutSet, file, 'rejected', signal)
  for await (const { title } of articleRanges(folder)) finder.observe({ fileid: title, tokens: [], mentions: [] }, file)
  const articles = finder.findArticles()

  const published = await Array.fromAsync(readSentences(listUnlessEmpty(directory, FILES.published)))
  const withSplit = new Set([...heldOut, ...published].map(({ tokens }) => wordingOfTokens(tokens)))
  const rest: Sentence[] = []
  for await (const { title, ranges } of articleRanges(folder)) {
    if (!articles.has(getArticleKey(title, file))) continue
    for (const { record } of await readRecords<Sentence>(folder, ranges.sentences))
      if (!withSplit.has(wordingOfTokens(record.tokens)))
        rest.push({ fileid: title, tokens: record.tokens, mentions: [] })
  }
  return rest
}
