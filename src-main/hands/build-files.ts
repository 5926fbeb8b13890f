import { closeSync, openSync, readSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { readJsonLines } from '@main/files/lines'
import { type ArticleEntry, BUILD_FILES } from '@shared/build'

type Listed = keyof ArticleEntry['bytes']

/** Whole lines of one of a build's files. */
export type ByteRange = [file: Listed, at: number, bytes: number]

/** Each article of a finished build, with where its lines lie in each file. */
export async function* articleRanges(
  folder: string,
): AsyncGenerator<{ title: string; ranges: Record<Listed, ByteRange> }> {
  const reached = { sentences: 0, rejected: 0, dropped: 0 }
  for await (const { value } of readJsonLines(join(folder, BUILD_FILES.articles))) {
    const { title, bytes } = value as ArticleEntry
    const next = (file: Listed): ByteRange => [file, (reached[file] += bytes[file]) - bytes[file], bytes[file]]
    yield { title, ranges: { sentences: next('sentences'), rejected: next('rejected'), dropped: next('dropped') } }
  }
}

/** The records in a range, each with its own range. */
export async function readRecords<Record>(folder: string, [file, at, bytes]: ByteRange) {
  const records: { record: Record; range: ByteRange }[] = []
  if (bytes === 0) return records
  // Three trips to the thread pool would take longer than the reading, so other work gets its turn here instead.
  await setImmediate()
  const [buffer, handle] = [Buffer.alloc(bytes), openSync(join(folder, BUILD_FILES[file]), 'r')]
  try {
    readSync(handle, buffer, 0, bytes, at)
  } finally {
    closeSync(handle)
  }
  for (let start = 0, end; (end = buffer.indexOf('\n', start) + 1) > 0; start = end)
    records.push({ record: JSON.parse(buffer.toString('utf8', start, end)), range: [file, at + start, end - start] })
  return records
}
