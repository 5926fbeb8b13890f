import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { UserError } from '@shared/errors'
import { Hierarchy } from '@shared/hierarchy'
import { checkCompanion } from '@main/files/confine'
import { readJsonLines, readText } from '@main/files/lines'
import { fromBratName, toBratName } from './brat-names'
import { findBratFile } from './brat-pair'
import { fromCharacters, NO_SPANS, toCharacters, type CharacterView } from './characters'
import type { Entry, FolderWriter, Reading } from './format'
import type { FileSpan } from './locate-spans'
import { labelsOrPlaceholder } from './mentions'
import { codePointCounter } from './offsets'
import { brief, isObject } from './shape'

/** Holds each document's tokens and article. brat ignores the file, and the export can be read without it. */
export const BRAT_EXTRAS = 'handbox-brat.jsonl'

const UNREAD: Record<string, string> = {
  R: 'Relations',
  E: 'Events',
  A: 'Attributes',
  M: 'Attributes',
  '*': 'Equivalences',
}
const ENTITY = /^(T\S*)\s+(\S+) (\d+ \d+(?:;\d+ \d+)*)(?:\s(.*))?$/s
const REMARK = /^([N#])\S*\s+\S+ (\S+)(?: (\S+))?(?:\t(.*))?$/s

const extrasByReading = new WeakMap<Reading, { folder: string; documents: Map<unknown, unknown> }>()

/** One document, from the path of its .ann file. */
export async function readBrat(file: string, reading: Reading): Promise<Entry> {
  const { listener } = reading
  const name = basename(file).slice(0, -4)
  const textFile = findBratFile(file, 'txt')
  if (!textFile) throw new UserError(`its text, ${name}.txt, is missing. Put that file beside it.`, { file })

  const spans = new Map<string, FileSpan>()
  const remarks: RegExpExecArray[] = []
  let isPartial = false
  for (const [index, text] of (await readText(file)).split(/\r\n?|\n/).entries()) {
    if (!text.trim()) continue
    const place = { file, line: index + 1 }
    const [, id, type, fragments, quote] = ENTITY.exec(text) ?? []
    const remark = REMARK.exec(text.trimEnd())
    if (id && !spans.has(id)) {
      const edges = fragments!.split(/[ ;]/).map(Number)
      const range = { start: edges[0]!, end: edges.at(-1)!, isFragmented: edges.length > 2 }
      spans.set(id, { ...range, labels: [fromBratName(type!)], quote, place })
    } else if (remark) remarks.push(remark)
    else if (/^([REAM]\d+|\*)\s/.test(text)) listener.notice(`${UNREAD[text[0]!]} are not read`, place)
    else {
      const fault = id
        ? `the id ${id} is used twice. Give each span its own.`
        : `${brief(text)} is not a line of brat's. An entity reads "T1<tab>Type 0 5<tab>text".`
      listener.skip(fault, place)
      isPartial = true
    }
  }
  for (const [, kind, target, reference, value] of remarks) {
    const span = spans.get(target!)
    if (!span) listener.notice('Notes and links on anything but a span are not read', { file })
    else if (kind === 'N' && (value || reference)) span.link = value || reference
    else if (value) span.note = value
  }

  const extras = (await extrasBeside(file, reading)).get(name)
  const record = { text: await readText(textFile), spans: [...spans.values()], place: { file }, extras, isPartial }
  const entry = fromCharacters({ ...record, format: 'brat', isWholeFile: true }, reading)
  if (!extras) entry.sentence.fileid = name
  if (!extras && !isPartial && spans.size === 0) listener.notice(NO_SPANS, { file })
  return entry
}

/** Read once a folder, since a folder's documents come one after another. */
async function extrasBeside(annotations: string, reading: Reading): Promise<Map<unknown, unknown>> {
  const folder = dirname(annotations)
  if (extrasByReading.get(reading)?.folder !== folder) {
    const documents = new Map<unknown, unknown>()
    const file = join(folder, BRAT_EXTRAS)
    await checkCompanion(file, annotations)
    if (existsSync(file))
      for await (const { value } of readJsonLines(file)) if (isObject(value)) documents.set(value.document, value)
    extrasByReading.set(reading, { folder, documents })
  }
  return extrasByReading.get(reading)!.documents
}

export const bratWriter: FolderWriter = {
  folder: { marker: BRAT_EXTRAS, names: /^\d{7}\.(txt|ann)$|^annotation\.conf$/ },
  cannotHold: ['noteLines', 'unknown', 'origins', 'blankTokens'],

  async *files(sentences) {
    const labels = new Set<string>()
    const extras: string[] = []
    for await (const sentence of sentences) {
      const document = String(extras.length + 1).padStart(7, '0')
      const view = toCharacters(sentence)
      for (const label of sentence.mentions.flatMap(labelsOrPlaceholder)) labels.add(label)
      extras.push(JSON.stringify({ document, ...view.extras, unit: 'code-points' }) + '\n')
      yield [`${document}.txt`, view.text]
      yield [`${document}.ann`, annotationLines(view)]
    }
    yield [BRAT_EXTRAS, extras.join('')]
    yield ['annotation.conf', configuration(Hierarchy.fromLabels([...labels].sort()))]
  },
}

/** What Python takes for the end of a line. */
const LINE_TEXT = /[^\n\r\v\f\x85\u2028\u2029]+/g

function annotationLines({ text, spans }: CharacterView): string {
  const count = codePointCounter(text)
  const oneLine = (value: string) => value.match(LINE_TEXT)?.join(' ') ?? ''
  const lines: string[] = []
  let entities = 0
  for (const { mention, start, quote } of spans) {
    // A line of the file cannot hold a line break, so a span across one is written in fragments.
    const fragments = [...quote.matchAll(LINE_TEXT)].map(
      ({ index, 0: piece }) => `${count(start + index)} ${count(start + index + piece.length)}`,
    )
    const first = entities + 1
    for (const label of labelsOrPlaceholder(mention))
      lines.push(`T${++entities}\t${toBratName(label)} ${fragments.join(';')}\t${oneLine(quote)}\n`)
    const { link, note } = mention
    if (link) lines.push(`N${first}\tReference T${first} KB:${link.replace(/\s/g, '_')}\t${oneLine(link)}\n`)
    if (note) lines.push(`#${first}\tAnnotatorNotes T${first}\t${oneLine(note)}\n`)
  }
  return lines.join('')
}

function configuration(hierarchy: Hierarchy): string {
  const tree = (parent?: string, depth = 0): string[] =>
    hierarchy.childrenOf(parent).flatMap((label) => ['\t'.repeat(depth) + toBratName(label), ...tree(label, depth + 1)])
  const overlap = '<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>'
  return ['[entities]', ...tree(), '', '[relations]', overlap, '', '[events]', '', '[attributes]', ''].join('\n')
}
