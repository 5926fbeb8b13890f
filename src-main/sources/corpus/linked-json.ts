import { type Place, UserError } from '@shared/errors'
import { outermost } from '@shared/sentence'
import type { JsonRecord } from '../json-records'
import { normaliseTarget, normaliseTitle } from '../titles'
import type { CorpusItem, Link, LinkedDocument } from './items'
import { pageItem } from './page'

const SHAPE = 'Each line needs "title", "text" and "links", a list of {"start", "end", "target"}.'
const SURROGATE_PAIR = /[\ud800-\udbff][\udc00-\udfff]/

/** One line of linked JSON: an article, `{title, redirect}` or `{title, disambiguation: true}`. */
export function linkedJsonItem(record: JsonRecord, place: Place): CorpusItem {
  const { text, redirect } = record
  const title = typeof record.title === 'string' ? normaliseTitle(record.title) : ''
  if (!title) throw new UserError(`"title" is missing. ${SHAPE}`, place)
  const to = typeof redirect === 'string' && normaliseTarget(redirect)
  if (to) return { kind: 'redirect', from: title, to }
  if (record.disambiguation === true) return { kind: 'disambiguation', title }
  if (typeof text !== 'string') throw new UserError(`"text" is missing. ${SHAPE}`, place)
  // ELEVANT's benchmarks call them hyperlinks, and leave the field out where there are none.
  const links = record.links ?? record.hyperlinks ?? []
  return pageItem(title, text, place, () => ({ kind: 'document', title, text, links: readLinks(links, text, place) }))
}

/** The record that `linkedJsonItem` reads back as this document. */
export function linkedJsonRecord({ title, text, links }: LinkedDocument) {
  const codePoints =
    SURROGATE_PAIR.test(text) && new Map(codePointOffsets(text).map((offset, index) => [offset, index]))
  const at = (offset: number) => (codePoints ? codePoints.get(offset) : offset)
  return { title, text, links: links.map(({ start, end, target }) => ({ start: at(start), end: at(end), target })) }
}

function readLinks(given: unknown, text: string, place: Place): Link[] {
  if (!Array.isArray(given)) throw new UserError(`"links" is not a list. ${SHAPE}`, place)
  const offsets = SURROGATE_PAIR.test(text) ? codePointOffsets(text) : undefined
  const length = offsets ? offsets.length - 1 : text.length
  const links: Link[] = []
  for (const [index, link] of given.entries()) {
    const { start, end, target } = Array.isArray(link)
      ? { start: link[0]?.[0], end: link[0]?.[1], target: link[1] }
      : (link ?? {})
    if (!Number.isInteger(start) || !Number.isInteger(end) || typeof target !== 'string')
      throw new UserError(`link ${index + 1} lacks a target, or whole numbers for its offsets. ${SHAPE}`, place)
    if (start < 0 || end < start || end > length)
      throw new UserError(
        `link ${index + 1} runs from ${start} to ${end}, but the text has ${length} characters. ` +
          'Count Unicode code points from 0, with an exclusive end.',
        place,
      )
    const title = normaliseTarget(target)
    if (title && start < end)
      links.push({ start: offsets?.[start] ?? start, end: offsets?.[end] ?? end, target: title })
  }
  return outermost(links)
}

/** The UTF-16 offset of each code point, and of the end. */
function codePointOffsets(text: string): number[] {
  const offsets = [0]
  let at = 0
  for (const character of text) offsets.push((at += character.length))
  return offsets
}
