import { appendFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { createDirectory } from '@main/files/directories'
import { composed } from '@main/sources/corpus/composed'
import { readCorpusFiles } from '@main/sources/corpus/read-corpus'
import type { Site } from '@main/sources/corpus/site'
import type { InputOptions } from '@main/sources/inputs'
import { Counter } from './statistics'
import { type Part, saveResult } from './work-folder'

export interface PartSummary {
  chunks: number
  documents: { read: number; skipped: Record<string, number> }
}

/** A chunk is the unit of labelling: enough work to be worth a message, little enough to lose in a crash. */
const CHUNK_CHARS = 1 << 20
const COUNTS_IN_MEMORY = 200_000

export const chunkFile = (folder: string, chunk: number) => join(folder, `documents-${chunk}.jsonl`)
export const countsFile = (folder: string) => join(folder, 'counts.jsonl')
export const redirectsFile = (folder: string) => join(folder, 'redirects.jsonl')

/** The first pass: counts links and words, and saves the parsed documents so that no source is parsed twice. */
export async function readPart(site: Site, { folder, files }: Part, options: InputOptions): Promise<void> {
  await rm(folder, { recursive: true, force: true })
  createDirectory(folder)
  const summary: PartSummary = { chunks: 0, documents: { read: 0, skipped: {} } }
  const { skipped } = summary.documents
  const counter = new Counter()
  let [documents, redirects] = ['', '']

  async function save(isLast: boolean) {
    if (documents) await writeFile(chunkFile(folder, summary.chunks++), documents, { flush: true })
    await appendFile(redirectsFile(folder), redirects, { flush: isLast })
    if (isLast || counter.size > COUNTS_IN_MEMORY)
      await appendFile(countsFile(folder), counter.drain(), { flush: isLast })
    documents = redirects = ''
  }

  for await (const item of readCorpusFiles(files, site, options)) {
    if (item.kind === 'document') {
      summary.documents.read++
      const document = composed(item)
      counter.add(document)
      documents += JSON.stringify(document) + '\n'
    } else if (item.kind === 'redirect') redirects += JSON.stringify(item) + '\n'
    else {
      const reason = item.kind === 'skipped' ? item.reason : item.kind
      skipped[reason] = (skipped[reason] ?? 0) + 1
    }
    if (documents.length + redirects.length >= CHUNK_CHARS) await save(false)
  }
  await save(true)
  await saveResult(folder, summary)
}
