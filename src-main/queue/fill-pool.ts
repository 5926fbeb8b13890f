// Brings a build's sentences, kept and rejected, into the pool that annotators draw from.
import { createHash } from 'node:crypto'
import { articleRanges, readRecords } from '@main/hands/build-files'
import { sentenceTranslator } from '@main/project/former-types'
import { addSentences } from '@main/project/pool'
import type { Project } from '@main/project/project'
import { setSuggestions } from '@main/project/suggestions'
import type { BuildReport, SilverSentence } from '@shared/build'
import { asyncChunks } from '@shared/chunks'
import type { Watcher } from '@shared/progress'
import { type Sentence, sentenceKey } from '@shared/sentence'
import { storeSummaries } from './summary'

/** A hundred times a large gold set. From a bigger build a sample of about this size is brought in. */
const POOL_SIZE = 100_000
/** So that sampling loses no rare type, each type gets a paragraph from up to this many articles. */
const ARTICLES_A_TYPE = 50
/** Small enough that an edit never waits long for the database. */
const BATCH = 1000
const SOURCES = ['silver', 'rejected'] as const

export interface Build {
  folder: string
  report: BuildReport
}

interface Candidate {
  source: (typeof SOURCES)[number]
  sentence: SilverSentence
}

/**
 * Returns how many sentences the build has in the pool. Filling again changes nothing but the HAnDS suggestions.
 * No sentence is ever deleted: one that a new build lacks only loses its suggestion, and with that leaves the queue.
 */
export async function fillPool(
  project: Project,
  build: Build,
  watcher: Watcher = {},
  size = POOL_SIZE,
): Promise<number> {
  const { db } = project
  const ids: number[] = []
  for await (const batch of asyncChunks(sampled(build, size, watcher), BATCH)) {
    db.transaction(() => {
      // Inside the transaction, since a type may be renamed while the job runs.
      const translate = sentenceTranslator(project)
      for (const source of SOURCES) {
        const sentences = batch.filter((found) => found.source === source).map(({ sentence }) => translate(sentence))
        const added = addSentences(db, sentences, source)
        setSuggestions(
          db,
          'hands',
          added.map((id, index): [number, Sentence] => [id, sentences[index]!]),
        )
        storeSummaries(db, added)
        ids.push(...added)
      }
    })
  }
  const retire = `DELETE FROM suggestions WHERE source = 'hands' AND sentence_id NOT IN (SELECT value FROM json_each(?))`
  db.run(retire, JSON.stringify(ids))
  return ids.length
}

/** Takes whole paragraphs, so that annotators can read around a sentence, and the same ones at every build. */
async function* sampled({ folder, report }: Build, size: number, { onProgress, signal }: Watcher) {
  const { kept, rejected } = report.sentences
  const total = kept + rejected.capitalised + rejected['first-word']
  const isDrawn = (paragraph: string) =>
    createHash('sha256').update(paragraph).digest().readUInt32BE() / 2 ** 32 < size / total
  const articlesOfType = new Map<string, number>()
  const seen = new Set<string>()
  let read = 0
  for await (const { title, candidates } of articlesOf(folder)) {
    signal?.throwIfAborted()
    onProgress?.({ stage: 'Bringing sentences into the project', fraction: (read += candidates.length) / (total || 1) })
    const paragraphs = new Set(
      [...new Set(candidates.map(({ sentence }) => sentence.pid))].filter((pid) => isDrawn(`${title}\n${pid}`)),
    )
    const paragraphOfType = new Map<string, number>()
    for (const { sentence } of candidates) {
      for (const { labels } of sentence.mentions) for (const label of labels) paragraphOfType.set(label, sentence.pid)
    }
    for (const [label, pid] of paragraphOfType) {
      const articles = articlesOfType.get(label) ?? 0
      if (articles < ARTICLES_A_TYPE) paragraphs.add(pid)
      articlesOfType.set(label, articles + 1)
    }
    for (const candidate of candidates) {
      const key = paragraphs.has(candidate.sentence.pid) && sentenceKey(candidate.sentence.tokens)
      if (!key || seen.has(key)) continue
      seen.add(key)
      yield candidate
    }
  }
}

/** Each article's kept and rejected sentences together, without the fragments that nobody would want to label. */
async function* articlesOf(folder: string): AsyncGenerator<{ title: string; candidates: Candidate[] }> {
  for await (const { title, ranges } of articleRanges(folder)) {
    const candidates: Candidate[] = []
    for (const source of SOURCES) {
      const range = source === 'silver' ? ranges.sentences : ranges.rejected
      for (const { record: sentence } of await readRecords<SilverSentence>(folder, range)) {
        if (sentence.reason !== 'malformed') candidates.push({ source, sentence })
      }
    }
    yield { title, candidates }
  }
}
