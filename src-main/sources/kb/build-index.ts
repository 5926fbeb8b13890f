import { rm } from 'node:fs/promises'
import { dirname } from 'node:path'
import { createDirectory } from '@main/files/directories'
import type { Hierarchy } from '@shared/hierarchy'
import type { Watcher } from '@shared/progress'
import { foldTypeName } from '@shared/spellings'
import { examples } from '@shared/words'
import { SUBCLASS_OF } from './facts'
import { closeAfterWriting, openForWriting } from './index-file'
import { BatchedInsert, finishWriting, IndexWriter, type UsedType } from './index-writer'
import { Labeller } from './labeller'
import { readKb } from './read-kb'
import { orientTypeMap, readTypeMap, withBuiltInMaps } from './type-map'

export interface KbIndexOptions {
  /** Files or folders, merged. */
  kb: readonly string[]
  /** Wikidata and DBpedia need none, and nor do types that are labels. */
  typeMap?: string
  hierarchy: Hierarchy
  /** The index file. One that is there is replaced. */
  out: string
}

export interface KbSummary {
  entries: number
  redirects: number
  /** The commonest types that lead to no label. */
  unmappedTypes: { type: string; entries: number }[]
  /** Things for the user to know, as sentences. */
  warnings: string[]
}

const UNMAPPED_SHOWN = 20

export async function buildKbIndex(options: KbIndexOptions, watcher: Watcher = {}): Promise<KbSummary> {
  const { kb, typeMap, hierarchy, out } = options
  const withoutMap = new Labeller(new Map(), hierarchy)
  const isLabel = (text: string) => withoutMap.fit(text) !== undefined
  const ownMap = typeMap ? orientTypeMap(await readTypeMap(typeMap), isLabel) : undefined
  const labeller = new Labeller(await withBuiltInMaps(ownMap), hierarchy)
  const strayLabels = [...new Set([...(ownMap?.values() ?? [])].flat())].filter((label) => !labeller.labelNamed(label))

  createDirectory(dirname(out))
  await rm(out, { force: true })
  const writer = new IndexWriter(out)
  try {
    const warnings = await readKb(kb, writer.add, {
      isLabel: (text) => labeller.labelNamed(text) !== undefined,
      onFraction: (fraction) => watcher.onProgress?.({ stage: 'Reading the knowledge base', fraction }),
      signal: watcher.signal,
    })
    watcher.onProgress?.({ stage: 'Indexing the knowledge base' })
    const { entries, redirects, types } = writer.finish((type, parentsOf) => labeller.labelsOf(type, parentsOf))
    const unmappedTypes = listUnmappedTypes(types)

    if (strayLabels.length > 0)
      warnings.push(
        `${typeMap} has labels that are not among the types: ${examples(strayLabels)}. ` +
          'Each gives its parent if that is a type, and otherwise nothing.',
      )
    if (entries === 0)
      warnings.push(
        'The knowledge base has no entities. From Wikidata and Freebase, only those with an English Wikipedia article count.',
      )
    else if (types.every(({ labels }) => labels.length === 0))
      warnings.push(
        `No type in the knowledge base leads to a label (${examples(unmappedTypes.map(({ type }) => type)) || 'it has none'}). ` +
          'Give a type map with a row for each: the type, then its label.',
      )
    return { entries, redirects, unmappedTypes, warnings }
  } finally {
    writer.close()
  }
}

function listUnmappedTypes(types: UsedType[]): KbSummary['unmappedTypes'] {
  const unmapped = types.filter(({ name, labels }) => labels.length === 0 && !name.startsWith(SUBCLASS_OF))
  return [...Map.groupBy(unmapped, ({ name }) => foldTypeName(name)).values()]
    .map((twins) => ({ type: twins[0]!.name, entries: twins.reduce((sum, { count }) => sum + count, 0) }))
    .sort((a, b) => b.entries - a.entries)
    .slice(0, UNMAPPED_SHOWN)
}

type Redirects = Iterable<{ from: string; to: string }> | AsyncIterable<{ from: string; to: string }>

/** Adds a corpus's redirects, which overrule the knowledge base's. No `KbIndex` may be open on the file. */
export async function addRedirects(indexPath: string, redirects: Redirects): Promise<void> {
  const database = openForWriting(indexPath)
  try {
    const insert = new BatchedInsert(database, 'INSERT OR REPLACE INTO redirects', 2)
    for await (const { from, to } of redirects) insert.add([from, to])
    insert.flush()
    finishWriting(database)
  } finally {
    closeAfterWriting(database)
  }
}
