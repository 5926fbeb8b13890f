// The readers of wikitext, HTML and Markdown all write paragraphs with the marks below, and this turns them into
// plain text and links.
import { sentenceOffsets } from '@main/text/sentences'
import { normaliseTarget } from '../titles'
import type { Link } from './items'

// Unicode keeps these noncharacters for a program's own use.
const LINK_OPEN = '\ufdd0'
const ANCHOR = '\ufdd1'
export const LINK_CLOSE = '\ufdd2'
/** Stands for words that could not be rendered, such as a formula. Its sentence would be broken, so it is left out. */
export const HOLE = '\ufdd3'

/** Thrown by a reader when a page nests deeper than it allows. */
export class TooNested extends Error {}

const MARKS = /\ufdd0(\d+)\ufdd1|[\ufdd0-\ufdd2]/g
const UNSEEN = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g
const BRACKETED = / ?\(([^()]*)\)/g

/** A page's own text must not be taken for marks. */
export function withoutMarks(text: string): string {
  return text.replace(/[\ufdd0-\ufdef]/g, '')
}

export class Prose {
  private readonly targets: string[] = []
  private readonly paragraphs: string[] = []

  /** The mark that begins a link's anchor; `LINK_CLOSE` ends it. */
  openLink(target: string): string {
    return LINK_OPEN + (this.targets.push(target) - 1) + ANCHOR
  }

  addParagraph(marked: string): void {
    this.paragraphs.push(marked)
  }

  finish(): { text: string; links: Link[] } {
    const lines: string[] = []
    const links: Link[] = []
    let offset = 0
    for (const marked of this.paragraphs) {
      const line = withoutBrokenSentences(this.unmark(tidy(marked)))
      if (!/[\p{L}\p{N}]/u.test(line.text)) continue
      for (const link of line.links) links.push(shifted(link, offset))
      lines.push(line.text)
      offset += line.text.length + 1
    }
    return { text: lines.join('\n'), links }
  }

  /** Tidying may have removed one end of a link; the other end then counts for nothing. */
  private unmark(marked: string): Paragraph {
    const links: Link[] = []
    let removed = 0
    let open: { start: number; target?: string } | undefined
    const text = marked.replace(MARKS, (mark: string, number: string | undefined, at: number) => {
      const here = at - removed
      removed += mark.length
      if (mark === LINK_CLOSE && open?.target && here > open.start)
        links.push({ start: open.start, end: here, target: open.target })
      open = number ? { start: here, target: normaliseTarget(this.targets[Number(number)] ?? '') } : undefined
      return ''
    })
    const trimmed = text.trim()
    const margin = text.length - text.trimStart().length
    const inside = (link: Link) => link.start >= 0 && link.end <= trimmed.length
    return { text: trimmed, links: links.map((link) => shifted(link, -margin)).filter(inside) }
  }
}

interface Paragraph {
  text: string
  links: Link[]
}

const shifted = ({ start, end, target }: Link, by: number): Link => ({ start: start + by, end: end + by, target })

/** Mends the spaces and brackets that removed notes and pronunciations leave behind. */
function tidy(marked: string): string {
  const single = (text: string) => text.replace(/\s{2,}|[^\S ]/g, ' ')
  const spacesOutsideLinks = single(marked.replace(UNSEEN, ''))
    .replace(/(\ufdd0\d+\ufdd1) /g, ' $1')
    .replaceAll(` ${LINK_CLOSE}`, `${LINK_CLOSE} `)
    .replace(/\ufdd0\d+\ufdd1\ufdd2/g, '')
  return single(spacesOutsideLinks.replace(BRACKETED, tidyBrackets))
    .replace(/ ([,.;])(?= |$)/g, '$1')
    .trim()
}

function tidyBrackets(whole: string, inside: string): string {
  // "main()" is meant as it is written.
  if (whole === '()' || !/\ufdd3|^[ ,;]|[ ,;]$|^$/.test(inside)) return whole
  const parts = inside
    .split(';')
    .filter((part) => !part.includes(HOLE))
    .map((part) => part.trim().replace(/^, ?| ?,$/g, ''))
    .filter(Boolean)
  return parts.length > 0 ? `${whole.startsWith(' ') ? ' ' : ''}(${parts.join('; ')})` : ''
}

function withoutBrokenSentences({ text, links }: Paragraph): Paragraph {
  if (!text.includes(HOLE)) return { text, links }
  const kept: Paragraph = { text: '', links: [] }
  let next = 0
  // As a number, a hole after a full stop begins a sentence.
  for (const tokens of sentenceOffsets(text.replaceAll(HOLE, '0'), links)) {
    const [start, end] = [tokens[0]![0], tokens.at(-1)![1]]
    const sentence = text.slice(start, end)
    if (sentence.includes(HOLE)) continue
    if (kept.text) kept.text += ' '
    for (let link; (link = links[next]) && link.end <= end; next++)
      if (link.start >= start) kept.links.push(shifted(link, kept.text.length - start))
    kept.text += sentence
  }
  return kept
}
