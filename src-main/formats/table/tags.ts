// Tags in any of the schemes BIO, IOB1, IO, BIOES and BILOU, read as conlleval reads them, and CoNLL-2012's brackets.
import { unescape } from 'node:querystring'
import type { Mention } from '@shared/sentence'
import { labelsOrPlaceholder } from '../mentions'

export interface Tag {
  position: 'B' | 'I' | 'E' | 'S' | '(' | ')'
  type: string
}

/** How the cells of one column spell their tags. */
export interface TagScheme {
  /** `B-PER`, `PER-B`, `PER` or `(PER*`. */
  style: 'prefix' | 'suffix' | 'bare' | 'bracket'
  /** What stands for `O` in a column that has none, such as `_` or an empty cell. */
  outside?: string
  /** The tag is one of several `key=value` features, as in CoNLL-U's MISC column. Empty if it has no key. */
  featureKey?: string
  /** The cells are indexes into `tagNames`. */
  isNumbered?: boolean
  tagNames?: string[]
}

/** The tags of one token in one column: none for `O`. */
export type TagCell = readonly Tag[]
export type TagParser = (cell: string) => TagCell | undefined

/** The cell of a token that nobody judged, such as spaCy's `-`. Compared by identity. */
export const UNJUDGED: TagCell = []

const POSITIONS: Record<string, Tag['position']> = { B: 'B', I: 'I', M: 'I', E: 'E', L: 'E', S: 'S', U: 'S' }
const MAX_STACKED_TAGS = 100
const MAX_CACHED_CELLS = 10_000

export const isOutsideTag = (cell: string) => cell === 'O' || cell === 'o'

function parseAffixed(text: string, style: 'prefix' | 'suffix'): Tag | undefined {
  if (text === 'B' || text === 'I') return { position: text, type: '' }
  const [letter, separator, type] =
    style === 'prefix' ? [text[0], text[1], text.slice(2)] : [text.at(-1), text.at(-2), text.slice(0, -2)]
  const position = POSITIONS[letter?.toUpperCase() ?? '']
  const isSeparator = separator === '-' || separator === '_' || (separator === ':' && /^[BIES]:\p{L}/u.test(text))
  return position && type && isSeparator ? { position, type } : undefined
}

export function parseTags(cell: string, style: TagScheme['style']): TagCell | undefined {
  if (isOutsideTag(cell)) return []
  if (style === 'bare') return cell ? [{ position: 'I', type: cell }] : undefined
  if (style === 'bracket') {
    const [, opened, closed] = /^((?:\([^()*]+)*)\*?(\)*)$/.exec(cell) ?? []
    if (!cell || opened === undefined || (!opened && cell[0] !== '*')) return undefined
    const openings = opened.split('(').slice(1)
    return [
      ...openings.map((type): Tag => ({ position: '(', type })),
      ...Array.from(closed!, (): Tag => ({ position: ')', type: '' })),
    ]
  }
  // "B-a,B-b" and "I-a|B-b" are two tags, but FIGER's "B-a,b" is one with two types.
  const parts = cell.split(/\s?[,|;]\s?/).filter((part) => !isOutsideTag(part))
  const stacked = parts.map((part) => parseAffixed(part, style))
  if (stacked.length <= MAX_STACKED_TAGS && stacked.every((tag): tag is Tag => Boolean(tag?.type))) return stacked
  const tag = parseAffixed(cell, style)
  return tag && [tag]
}

/** The value of the feature `key` in a cell such as `SpaceAfter=No|name=B-LOC`. */
function getFeature(cell: string, key: string): string {
  const features = cell.split('|')
  if (!key) return features.find((feature) => !feature.includes('=') && feature !== '_') ?? 'O'
  return features.find((feature) => feature.startsWith(`${key}=`))?.slice(key.length + 1) ?? 'O'
}

/** The parser returns `undefined` for a cell that is no tag of `scheme`. */
export function createTagParser({ style, outside, featureKey, isNumbered, tagNames }: TagScheme): TagParser {
  const parseCell = (cell: string): TagCell | undefined => {
    if (isNumbered) {
      const name = /^\d+$/.test(cell) ? tagNames?.[Number(cell)] : undefined
      return name === undefined ? undefined : parseTags(name, style)
    }
    if (featureKey !== undefined) return parseTags(getFeature(cell, featureKey), style)
    if (cell === outside) return []
    return cell === '_' || cell === '-' ? UNJUDGED : parseTags(cell, style)
  }
  const cache = new Map<string, TagCell | undefined>()
  return (cell) => {
    let tags = cache.get(cell)
    if (!tags && (tags = parseCell(cell)) && cache.size < MAX_CACHED_CELLS) cache.set(cell, tags)
    return tags
  }
}

export interface Chunks {
  mentions: Mention[]
  /** Tokens where an I or E tag had to start a mention, which is a fault unless the scheme is IO or IOB1. */
  unopened: number[]
  /** Last tokens of mentions that no E or S tag ends, which is a fault in BIOES. */
  unclosed: number[]
  /** The first token with a bracket that has no partner. */
  unbalanced?: number
  /** A B tag stands where IOB1 would have an I. */
  opensWithB: boolean
  usesEndTags: boolean
}

export function decodeTags(cells: readonly TagCell[]): Chunks {
  const chunks: Chunks = { mentions: [], unopened: [], unclosed: [], opensWithB: false, usesEndTags: false }
  const bracketed: Mention[] = []
  let open: { type: string; mention: Mention }[] = []
  const addMention = (start: number, type: string) => {
    const labels = type.split(',').map((label) => (label.includes('%') ? unescape(label) : label))
    chunks.mentions.push({ start, end: start + 1, labels })
    return chunks.mentions.at(-1)!
  }

  for (let index = 0; index <= cells.length; index++) {
    if (open.length === 0 && !cells[index]?.length) continue
    const stillOpen: typeof open = []
    for (const { position, type } of cells[index] ?? []) {
      if (position === '(') bracketed.push(addMention(index, type))
      else if (position === ')') {
        if (bracketed.length > 0) bracketed.pop()!.end = index + 1
        else chunks.unbalanced ??= index
      } else {
        const openIndex = open.findIndex((chunk) => chunk.type === type)
        const isContinuation = position === 'I' || position === 'E'
        const continued = isContinuation && openIndex >= 0 ? open.splice(openIndex, 1)[0] : undefined
        const chunk = continued ?? { type, mention: addMention(index, type) }
        chunk.mention.end = index + 1
        if (isContinuation && !continued) chunks.unopened.push(index)
        if (position === 'B' || position === 'I') stillOpen.push(chunk)
        else chunks.usesEndTags = true
        chunks.opensWithB ||= position === 'B' && openIndex < 0
      }
    }
    if (open.length > 0) chunks.unclosed.push(index - 1)
    open = stillOpen
  }
  chunks.unbalanced ??= bracketed[0]?.start
  return chunks
}

/** BIO tags for mentions that do not overlap. Several types are joined by commas, as FIGER joins them. */
export function encodeTags(length: number, mentions: readonly Mention[]): string[] {
  const tags = new Array<string>(length).fill('O')
  for (const mention of mentions) {
    const type = labelsOrPlaceholder(mention).map(escapeLabel).join(',')
    tags.fill(`I-${type}`, mention.start, mention.end)
    tags[mention.start] = `B-${type}`
  }
  return tags
}

/** After a comma, a label such as `O` or `B-cell` would be read as a tag of its own, so its first letter is escaped. */
function escapeLabel(label: string, index: number): string {
  const escaped = label.replace(/[\s,|;%]/g, encodeURIComponent)
  const resemblesTag = index > 0 && parseTags(escaped, 'prefix')
  return resemblesTag ? `%${escaped.charCodeAt(0).toString(16).toUpperCase()}${escaped.slice(1)}` : escaped
}
