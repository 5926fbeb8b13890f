import type { Span } from '@shared/sentence'

const OPENING_BY_CLOSING: Record<string, string> = { ')': '(', ']': '[', '）': '（', '”': '“', '»': '«', '"': '"' }
const MARKS = /[()[\]（）“”«»"\n\r\u2028\u2029]/g
export const LINE_BREAK = /[\n\r\u2028\u2029]/
const ENDS_WITH_STOP = /[.!?…。！？]["'”’]? ?$/
const STARTS_SENTENCE = /(^|[\n\r]|[.!?…]["'”’)]? )\s*$/
/** In characters. Marks that are farther apart are more often two slips, or a passage, than a remark or a title. */
const MAX_BRACKET_LENGTH = 300
const MAX_QUOTATION_LENGTH = 80

/**
 * The pairs of brackets and quotation marks that lie within a sentence, such as `(feat. Toll)` and `"Stop! Now"`, sorted
 * by start. A pair that holds whole sentences is left out, and so is one that is not closed on its line.
 */
export function findEnclosures(text: string): Span[] {
  const enclosures: Span[] = []
  const openIndexes = new Map<string, number[]>()
  for (const { 0: mark, index } of text.matchAll(MARKS)) {
    const opensQuotation = mark === '"' && /^[\s([]?"[^\s.,;:)]/.test(text.slice(Math.max(0, index - 1), index + 2))
    const opening = OPENING_BY_CLOSING[mark]
    if (LINE_BREAK.test(mark)) openIndexes.clear()
    else if (!opening || opensQuotation) {
      if (!openIndexes.has(mark)) openIndexes.set(mark, [])
      openIndexes.get(mark)!.push(index)
    } else {
      const start = openIndexes.get(opening)?.pop()
      if (start !== undefined && isWithinSentence(text, start, index)) enclosures.push({ start, end: index + 1 })
    }
  }
  return enclosures.sort((a, b) => a.start - b.start)
}

function isWithinSentence(text: string, openIndex: number, closeIndex: number): boolean {
  const isBracket = '([（'.includes(text[openIndex]!)
  if (closeIndex - openIndex > (isBracket ? MAX_BRACKET_LENGTH : MAX_QUOTATION_LENGTH)) return false
  const getTextBefore = (index: number) => text.slice(Math.max(0, index - 4), index)
  if (!ENDS_WITH_STOP.test(getTextBefore(closeIndex))) return true
  return isBracket && !STARTS_SENTENCE.test(getTextBefore(openIndex))
}
