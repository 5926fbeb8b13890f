// WebAnno TSV 3, as INCEpTION still exports it. Offsets count UTF-16 units from the start of the document.
import { basename } from 'node:path'
import type { Place } from '@shared/errors'
import { readLines } from '@main/files/lines'
import { fromCharacters } from './characters'
import type { Entry, Reading } from './format'
import type { FileSpan } from './locate-spans'
import { listNames, MappingError } from './mapping'
import { brief } from './shape'

/** The columns of one layer whose spans are mentions. */
interface Layer {
  label: number
  /** No feature is a type, so `label` only shows where the spans lie. */
  isUntyped: boolean
  link?: number
  note?: number
}

/** A sentence, or several that a span joins. */
interface Block {
  place: Place
  text: string
  start?: number
  tokens: string[]
  spans: FileSpan[]
  isBroken?: boolean
}

const FIRST_FEATURE = 3
const CONTROLS: Record<string, string> = { t: '\t', n: '\n', r: '\r', f: '\f' }
const unescape = (text: string) => text.replace(/\\(.)/gs, (_, mark: string) => CONTROLS[mark] ?? mark)

export async function* readWebAnno(file: string, reading: Reading): AsyncGenerator<Entry> {
  const { listener } = reading
  const layers: Layer[] = []
  const blocks: Block[] = []
  const numbered = new Map<string, FileSpan>()
  let columns = FIRST_FEATURE
  let block: Block | undefined

  for await (const { text, line } of readLines(file)) {
    const place = { file, line }
    const [, kind, layer] = /^#T_(SP|CH|RL)=(.*)/.exec(text.trimEnd()) ?? []
    if (layer) {
      const [name = '', ...features] = layer.split('|')
      // The other built-in layers hold parts of speech, lemmas and the like.
      if (kind === 'SP' && (name.endsWith('NamedEntity') || !/^(de\.tudarmstadt|org\.dkpro)\./.test(name)))
        layers.push(mapLayer(features, columns, place, reading))
      else listener.notice(`The layer ${name.split('.').at(-1)} is not read`, place)
      columns += Math.max(1, features.length)
    } else if (text.startsWith('#Text=')) {
      if (block?.tokens.length === 0) block.text += '\n'
      else blocks.push((block = { place, text: '', tokens: [], spans: [] }))
      block.text += unescape(text.slice('#Text='.length))
    } else if (text.trim() && !text.startsWith('#')) {
      const fields = text.split('\t')
      const [, subToken, from, to] = /^\d+-\d+(\.\d+)?\t(\d+)-(\d+)\t/.exec(text) ?? []
      if (!block || !from || fields.length < columns) {
        listener.skip(
          `${brief(text)} is not a token row with ${columns} columns under a #Text line. Export the file again.`,
          place,
        )
        if (block) block.isBroken = true
        continue
      }
      const range = { start: Number(from), end: Number(to) }
      const start = (block.start ??= range.start)
      if (!subToken) block.tokens.push(block.text.slice(range.start - start, range.end - start))
      if (!subToken && ![fields[2], unescape(fields[2]!)].includes(block.tokens.at(-1)) && !block.isBroken) {
        listener.skip(
          `the token ${brief(fields[2])} is not at ${from}-${to} in its #Text line. Export the file again.`,
          place,
        )
        block.isBroken = true
      }
      for (const { label, isUntyped, link, note } of layers) {
        const links = link === undefined ? [] : stacked(fields[link]!)
        const notes = note === undefined ? [] : stacked(fields[note]!)
        stacked(fields[label]!).forEach(({ value, id }, depth) => {
          const begun = id && numbered.get(`${label} ${id}`)
          if (begun)
            return void Object.assign(begun, {
              start: Math.min(begun.start, range.start),
              end: Math.max(begun.end, range.end),
            })
          const target = links[depth]?.value
          const span: FileSpan = {
            ...range,
            labels: value && !isUntyped ? [value] : [],
            place,
            ...(target && { link: target }),
          }
          if (notes[depth]?.value) span.note = notes[depth].value
          if (id) numbered.set(`${label} ${id}`, span)
          block!.spans.push(span)
        })
      }
    }
  }

  let senid = 0
  for (const { text, start = 0, tokens, spans, place, isBroken } of joinSpanned(blocks)) {
    if (isBroken) continue
    const own = spans.map((span) => ({ ...span, start: span.start - start, end: span.end - start }))
    const record = { text, tokens, spans: own, place, isPartial: layers.length === 0 }
    const { sentence } = fromCharacters({ ...record, format: 'webanno', unit: 'utf-16' }, reading)
    yield { sentence: { ...sentence, fileid: basename(file), senid: senid++ }, place, format: 'webanno' }
  }
}

/** Finds the type, the link and the note among the `features` of a layer whose first column is `offset`. */
function mapLayer(features: string[], offset: number, place: Place, { mapping, listener }: Reading): Layer {
  const findFeature = (pattern: RegExp) => features.find((feature) => pattern.test(feature))
  const [link, note] = [findFeature(/^identifier$/), findFeature(/comment|note|remark|description/i)]
  // A slot feature takes two columns: its roles, and the layer of its targets.
  const plain = features.filter(
    (feature, index) =>
      ![link, note, ''].includes(feature) && !feature.startsWith('ROLE_') && !features[index - 1]?.startsWith('ROLE_'),
  )
  const typeLike = plain.filter((feature) => /value|label|type|tag|categor|class|entity|kind/i.test(feature))
  const candidates = typeLike.length > 0 ? typeLike : plain
  const label =
    features.find((feature) => feature.toLowerCase() === mapping?.typeField?.toLowerCase()) ??
    findFeature(/^(value|label)$/i) ??
    (candidates.length === 1 ? candidates[0] : undefined)
  if (features.length > 1)
    listener.reportMapping?.({
      file: place.file,
      fields: [],
      spanFields: features.map((name) => ({ name, sample: '' })),
      settings: ['typeField'],
      applied: { typeField: label },
    })
  if (label === undefined && candidates.length > 1)
    throw new MappingError(
      `it is not clear which of the features ${listNames(candidates)} is the type. Choose one (--type-field).`,
      place,
    )
  for (const feature of plain)
    if (feature !== label) listener.notice(`The feature ${brief(feature)} is not read`, place)
  const getColumn = (feature?: string) => (feature === undefined ? undefined : offset + features.indexOf(feature))
  return {
    label: getColumn(label) ?? offset,
    isUntyped: label === undefined,
    link: getColumn(link),
    note: note === label ? undefined : getColumn(note),
  }
}

/** The annotations in one cell. `_` is none, `*` one without a value, and `[n]` joins the rows of one span. */
function stacked(cell: string): { value: string; id?: string }[] {
  if (cell === '_') return []
  return (cell.match(/(?:\\.|[^\\|])+/gs) ?? []).map((item) => {
    const id = /\[(\d+)\]$/.exec(item)
    const value = item.slice(0, id?.index)
    return { value: value === '*' ? '' : unescape(value), id: id?.[1] }
  })
}

/** Sentences that a span crosses become one. The format loses what lay between them, so a space stands for it. */
function joinSpanned(blocks: Block[]): Block[] {
  const joined: Block[] = []
  let reach = 0
  for (const block of blocks) {
    const last = joined.at(-1)
    if (last && block.start !== undefined && block.start < reach) {
      const gap = block.start - last.start! - last.text.length
      last.text += ' '.repeat(Math.max(0, Math.min(gap, 10_000))) + block.text
      for (const token of block.tokens) last.tokens.push(token)
      for (const span of block.spans) last.spans.push(span)
      last.isBroken ||= block.isBroken
    } else joined.push(block)
    for (const { end } of block.spans) reach = Math.max(reach, end)
  }
  return joined
}
