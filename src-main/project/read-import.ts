import { basename, dirname, join, parse, relative } from 'node:path'
import { sameMentions, type Split } from '@shared/annotation'
import type { ImportRequest } from '@shared/api/exchange'
import { UserError, type Place } from '@shared/errors'
import type { ReadReport } from '@shared/formats'
import { Hierarchy, type TypeEntry } from '@shared/hierarchy'
import type { Watcher } from '@shared/progress'
import { sentenceKey, type Sentence } from '@shared/sentence'
import { getStrictestSplit, isHeldOut } from '@shared/splits'
import { alignTokens } from '@shared/tokenisation'
import { formatCount } from '@shared/words'
import { checkCompanion } from '@main/files/confine'
import type { Entry, Listener } from '@main/formats/format'
import { loadHierarchy } from '@main/formats/hierarchy'
import { GOLD_TYPES, goldFolder, listInputs } from '@main/formats/inputs'
import { isUnjudged, mergeMentions, restUnknown } from '@main/formats/mentions'
import { usableLabels } from '@main/formats/read'
import { Reporter } from '@main/formats/report'
import { sentencesIn } from '@main/formats/split-document'
import { joinMentionLines } from '@main/formats/ufet'
import { isGenericId, isNamedAfterFile } from '@main/held-out/article-ids'
import { readSplitEntries } from '@main/held-out/read-splits'

/** An import is compared with itself before any of it is saved, so all of it is held in memory. */
const MAX_SENTENCES = 500_000
/** More than any real inventory has: such labels are ids or free text. */
const MAX_NEW_TYPES = 50_000

export interface Incoming {
  sentence: Sentence
  split?: Split
  file: string
  /** Whether a train split has the sentence too, whatever `split` is. */
  isInTrain: boolean
  occurrenceCount: number
  /** Set where the article id holds only within `file`: it is a counter, or the file's name. */
  idScope?: 'counter' | 'name'
}

export interface ReadImport {
  /** Each different sentence once. */
  incoming: Incoming[]
  report: ReadReport
  /** The types that came with a gold set, with their parents and definitions. */
  declared: Map<string, TypeEntry>
}

/** Reads the files of an import as sentences fit for a project, keeping the good ones. */
export async function readImport(
  { path, unit, mapping, split }: ImportRequest,
  { onProgress, signal }: Watcher,
): Promise<ReadImport> {
  const reporter = new Reporter()
  const byKey = new Map<string, Incoming>()
  const declared = new Map<string, TypeEntry>()
  const folders = new Set<string>()
  const files = await listInputs([path])
  const fileSplits = new Map(files.map((file) => [file.path, file]))
  const hasSeveralSplits = new Set(files.flatMap((file) => file.split ?? [])).size > 1
  let source: string | undefined

  const findSplit = (entry: Entry): Split | undefined => {
    if (split) return split === 'unassigned' ? undefined : split
    const { split: fileSplit, splitSource } = fileSplits.get(entry.place.file)!
    if (!fileSplit || entry.split !== fileSplit) return entry.split
    // A lone "test.txt" of prose is text to annotate, but beside other splits it is a test split without labels.
    if (isUnjudged(entry.sentence) && !hasSeveralSplits) return undefined
    reporter.notice(`Going by the name ${basename(splitSource!)}, sentences join the ${fileSplit} split`, entry.place)
    return fileSplit
  }

  const entries = readSplitEntries(files, { unit, mapping, splitText: true, listener: reporter })
  for await (const entry of joinMentionLines(entries)) {
    signal?.throwIfAborted()
    const { file } = entry.place
    const records = reporter.count(entry)
    if (records % 5000 === 1)
      onProgress?.({ stage: records > 1 ? `Read ${formatCount(records - 1)} records` : 'Reading' })
    if (source !== file) {
      const folder = goldFolder(file)
      source = file
      if (folder && folders.size < folders.add(folder).size) {
        await checkCompanion(join(folder, GOLD_TYPES), file)
        for (const type of (await loadHierarchy(join(folder, GOLD_TYPES))).entries) declared.set(type.label, type)
      }
    }

    const entrySplit = findSplit(entry)
    for (const piece of sentencesIn(entry)) {
      const key = sentenceKey(piece.tokens)
      if (!key) continue
      const placed = { ...piece, fileid: piece.fileid ?? articleOf(entry, path, records) }
      const sentence = withUsableLabels(placed, entry.place, reporter)
      const idScope = getIdScope(sentence.fileid, piece.fileid === undefined, file)
      const one = { sentence, split: entrySplit, file, isInTrain: entrySplit === 'train', occurrenceCount: 1, idScope }
      const earlier = byKey.get(key)
      byKey.set(key, earlier ? mergeDuplicates(earlier, one, entry.place, reporter) : one)
    }
    if (byKey.size > MAX_SENTENCES)
      throw new UserError(`there are over ${formatCount(MAX_SENTENCES)} sentences. Import them in parts.`, {
        file: path,
      })
  }
  return { incoming: [...byKey.values()], report: reporter.report, declared }
}

function getIdScope(id: string | undefined, isGenerated: boolean, file: string): Incoming['idScope'] {
  if (id === undefined) return undefined
  if (isGenericId(id)) return 'counter'
  return isGenerated || isNamedAfterFile(id, file) ? 'name' : undefined
}

/** A sentence that is in two splits belongs to the stricter one, and is annotated as it is there. */
function mergeDuplicates(earlier: Incoming, later: Incoming, place: Place, listener: Listener): Incoming {
  const split = getStrictestSplit(earlier.split, later.split)
  const [kept, other] = isHeldOut(split) && split !== earlier.split ? [later, earlier] : [earlier, later]
  const sentence = joined(kept.sentence, other.sentence, place, listener)
  const { file, idScope, sentence: located } = kept.sentence.fileid === undefined ? other : kept
  const { fileid, pid, senid } = located
  return {
    sentence: fileid === undefined ? sentence : { ...sentence, fileid, pid, senid },
    split,
    file: fileid === undefined ? kept.file : file,
    idScope,
    isInTrain: earlier.isInTrain || later.isInTrain,
    occurrenceCount: earlier.occurrenceCount + 1,
  }
}

/** In a folder each text file is an article. In one file, each paragraph of text or each document is. */
function articleOf({ sentence, place, format, isDocument }: Entry, path: string, record: number): string | undefined {
  const name = place.file === path ? basename(path) : relative(dirname(path), place.file).replaceAll('\\', '/')
  if (format !== 'text') return isDocument ? `${name}#${record}` : undefined
  return place.file === path ? `${name}#${sentence.pid! + 1}` : name.slice(0, name.length - parse(name).ext.length)
}

function withUsableLabels(sentence: Sentence, place: Place, listener: Listener): Sentence {
  const mentions = sentence.mentions.map((mention) => ({
    ...mention,
    labels: usableLabels(
      mention.labels.map((label) => label.trim()),
      place,
      listener,
    ),
  }))
  return { ...sentence, mentions: mergeMentions(mentions) }
}

/** One version of a sentence that the files hold twice. */
function joined(first: Sentence, second: Sentence, place: Place, listener: Listener): Sentence {
  listener.notice('A sentence that occurs more than once is imported once', place)
  if (isUnjudged(first) || isUnjudged(second)) return isUnjudged(second) ? first : second
  const [a, b] = alignTokens<[Sentence, Sentence]>([first, second])
  if (a.unknown && b.unknown) return restUnknown({ ...a, mentions: mergeMentions([...a.mentions, ...b.mentions]) })
  if (!sameMentions(a.mentions, b.mentions))
    listener.skip('this sentence also occurs earlier, annotated otherwise. Only one version is kept.', place)
  return first.unknown ? second : first
}

/** The hierarchy with every label that the sentences use, each under the parents that its path or gold set gives. */
export function extendHierarchy(
  hierarchy: Hierarchy,
  labels: Iterable<string>,
  declared: ReadImport['declared'],
): Hierarchy {
  const added = new Map<string, TypeEntry>()
  const wanted = new Set(labels)
  for (const label of wanted) {
    if (hierarchy.get(label)) continue
    const entry = declared.get(label) ?? Hierarchy.fromLabels([label]).get(label)!
    added.set(label, entry)
    for (const parent of entry.parents) wanted.add(parent)
  }
  if (added.size > MAX_NEW_TYPES)
    throw new UserError(`This would add over ${formatCount(MAX_NEW_TYPES)} types. Check that the labels are types.`)
  const sorted = [...added.values()].sort((a, b) => (a.label < b.label ? -1 : 1))
  return added.size === 0 ? hierarchy : new Hierarchy([...hierarchy.entries, ...sorted])
}
