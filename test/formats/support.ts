import { join } from 'node:path'
import { surfaceOf, type Sentence } from '@shared/sentence'
import { readEntries, type ReadOptions } from '@main/formats/read'
import { Reporter } from '@main/formats/report'
import { joinMentionLines } from '@main/formats/ufet'
import { scratch } from '../support/scratch'

/** Reads as an import does, going on past bad records. */
export async function readPath(path: string, options: ReadOptions = {}) {
  const reporter = new Reporter()
  const sentences: Sentence[] = []
  for await (const entry of joinMentionLines(readEntries([path], { ...options, listener: reporter }))) {
    reporter.count(entry)
    sentences.push(entry.sentence)
  }
  const { problems, notices, formats, mapping } = reporter.report
  return {
    sentences,
    formats,
    mapping,
    mentions: sentences.flatMap(mentionsOf),
    problems: problems.map(({ line, outcome, reason }) => `${line} ${outcome}: ${reason}`),
    notices: notices.map(({ text }) => text),
  }
}

/** The name says nothing of the format unless a test chooses one that does. */
export function readContent(content: string | Uint8Array, options?: ReadOptions, name = 'input') {
  return readPath(join(scratch({ [name]: content }), name), options)
}

/** Such as "Ada Lovelace=/person,/person/engineer". */
export function mentionsOf({ tokens, mentions }: Sentence): string[] {
  return mentions.map((mention) => `${surfaceOf(tokens, mention)}=${mention.labels.join(',')}`)
}

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = []
  for await (const item of items) all.push(item)
  return all
}
