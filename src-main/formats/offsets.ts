// Handbox counts UTF-16 units everywhere. Other ways of counting exist only here, at the edge of a file.
import type { OffsetUnit } from '@shared/formats'

/** One way in which a tool may have counted characters. */
export interface Counting {
  unit: OffsetUnit
  /** The tool saw "\n" where the text has "\r\n". */
  crlfAsOne?: boolean
  /** The tool counted a byte-order mark, which the text no longer has. */
  countsBom?: boolean
}

/** From a file's offset to an index into the text; nothing if the offset lies outside it. */
export type Ruler = (offset: number) => number | undefined

const segmenter = new Intl.Segmenter('en', { granularity: 'grapheme' })
/** Iterating over segments takes quadratic time in V8, so long text is segmented in windows. */
const WINDOW = 256

/** Below U+0300 no two characters join, but for CRLF, so every way of counting agrees. */
export function countsOneWay(text: string): boolean {
  return !/\r|[\u0300-\uffff]/.test(text)
}

/** The index at which each grapheme cluster starts, and the length of the text. */
export function graphemeEdges(text: string): number[] {
  const edges = [0]
  for (let from = 0, size = WINDOW; from < text.length;) {
    const to = from + size + (isHighSurrogate(text, from + size - 1) ? 1 : 0)
    for (const { index } of segmenter.segment(text.slice(from, to))) if (index > 0) edges.push(from + index)
    if (to >= text.length) return [...edges, text.length]
    // The window's last cluster may go on, so the next window starts with it.
    size = edges.at(-1) === from ? 2 * size : WINDOW
    from = edges.at(-1)!
  }
  return edges
}

export function ruler(text: string, { unit, crlfAsOne, countsBom }: Counting): Ruler {
  const shift = countsBom ? 1 : 0
  if (countsOneWay(text))
    return (offset) => (offset >= shift && offset - shift <= text.length ? offset - shift : undefined)
  const edges = unit === 'graphemes' ? graphemeEdges(text) : []
  for (let index = 0; unit !== 'graphemes' && index <= text.length; index++) {
    edges.push(index)
    if (unit === 'code-points' && isHighSurrogate(text, index)) index++
    else if (crlfAsOne && text.startsWith('\r\n', index)) index++
  }
  return (offset) => edges[offset - shift]
}

/** From an index into the text to the number of code points before it. */
export function codePointCounter(text: string): (index: number) => number {
  if (!/[\ud800-\udbff]/.test(text)) return (index) => index
  const counts = new Uint32Array(text.length + 1)
  for (let index = 0; index < text.length; index++)
    counts[index + 1] = counts[index]! + (isHighSurrogate(text, index) ? 0 : 1)
  return (index) => counts[index]!
}

function isHighSurrogate(text: string, index: number): boolean {
  return (text.codePointAt(index) ?? 0) > 0xffff
}
