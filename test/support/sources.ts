import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { pack } from 'tar-stream'
import { expect } from 'vitest'
import { loadHierarchy } from '@main/formats/hierarchy'
import type { CorpusItem, LinkedDocument } from '@main/sources/corpus/items'
import { buildKbIndex } from '@main/sources/kb/build-index'
import { KbIndex } from '@main/sources/kb/kb-index'
import { readCorpus } from './reading'
import { scratch } from './scratch'

export type Files = Parameters<typeof scratch>[0] & object

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = []
  for await (const item of items) all.push(item)
  return all
}

/** The path of a new file with this content. */
export const fileWith = (content: string | Uint8Array, name = 'input') => join(scratch({ [name]: content }), name)

export function tar(files: Record<string, string>): Promise<Buffer> {
  const archive = pack()
  for (const [name, content] of Object.entries(files)) archive.entry({ name }, content)
  archive.finalize()
  return buffer(archive as any)
}

/** A document's text with each link written as `[anchor→Target]`; any other item as a line about it. */
export function shown(item: CorpusItem): string {
  if (item.kind === 'redirect') return `${item.from} → ${item.to}`
  if (item.kind !== 'document') return `${item.title} (${item.kind === 'skipped' ? item.reason : item.kind})`
  let at = 0
  const parts = item.links.map(({ start, end, target }) => {
    const part = `${item.text.slice(at, start)}[${item.text.slice(start, end)}→${target}]`
    at = end
    return part
  })
  return parts.join('') + item.text.slice(at)
}

/** Everything in a corpus, with each document's title before its text. */
export async function corpusAt(...paths: string[]): Promise<string[]> {
  const items = await collect(readCorpus(paths))
  return items.map((item) => (item.kind === 'document' ? `${item.title}: ` : '') + shown(item))
}

/** What every reader of pages promises, whatever it is given. */
export function expectWellFormed({ text, links }: Omit<LinkedDocument, 'kind' | 'title'>): void {
  expect(text).not.toMatch(/[\ufdd0-\ufdef]|\n\n|^\s|\s$/)
  let reached = 0
  for (const { start, end, target } of links) {
    expect(reached <= start && start < end && end <= text.length).toBe(true)
    expect(text.slice(start, end)).not.toContain('\n')
    expect(target).not.toBe('')
    reached = end
  }
}

/** Indexes knowledge-base files. A file named `map` is the type map, and one named `types` the hierarchy. */
export async function indexed({ map, types, ...kb }: Files) {
  const folder = scratch(kb)
  const out = join(scratch(), 'kb.db')
  const summary = await buildKbIndex({
    kb: Object.keys(kb).map((name) => join(folder, name)),
    typeMap: map && fileWith(map, 'map'),
    hierarchy: await loadHierarchy(types ? fileWith(types) : 'figer'),
    out,
  })
  const lookUp = (title: string) => {
    const index = new KbIndex(out)
    try {
      return index.lookUp(title)
    } finally {
      index.close()
    }
  }
  return { ...summary, out, lookUp, labels: (title: string) => lookUp(title).labels }
}
