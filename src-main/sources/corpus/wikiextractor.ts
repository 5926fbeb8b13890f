// The output of WikiExtractor, as `<doc>` elements or JSON lines. With --links it writes a link as `<a href="Title">`
// with the title URL-encoded, and versions from 3 on then escape the whole text as XML.
import { decodeHTMLStrict, decodeXML } from 'entities'
import { lineBatches } from '@main/files/lines'
import { wordClass } from '@main/text/word-class'
import { type Place, UserError } from '@shared/errors'
import type { Input } from '../inputs'
import type { JsonRecord } from '../json-records'
import { decodePercents, normaliseTitle } from '../titles'
import type { CorpusItem } from './items'
import { Namespaces } from './namespaces'
import { MAX_PAGE_SIZE, pageItem } from './page'
import { HOLE, LINK_CLOSE, Prose, withoutMarks } from './prose'

const DOC_START = /^\s*<doc\s(?:\w+="[^"]*"\s)*title="(.*)">\s*$/
const DOC_END = '</doc>'
const LINK_START = /(?:<|&lt;)a\shref="/
/** Headings and lists, as --html writes them, and as versions before 3 do with --sections and --lists. */
const NOT_PROSE = /^(?:<\/?(?:h\d|[uod]l|li|d[td])>|(?:Section|BULLET)::::)/
/** Stands for a `<math>` or `<code>` element. */
const PLACEHOLDER = /(?:formula|codice)_\d+/g
const MAX_HEADING_WORDS = 8
const namespaces = new Namespaces()

export const hasDocElements = ({ head }: Input): boolean => DOC_START.test(head.trimStart().split(/[\r\n]/, 1)[0]!)

export function isWikiExtractorRecord(record: JsonRecord): record is JsonRecord & { title: string; text: string } {
  const { title, text, url, links, hyperlinks } = record
  if (typeof title !== 'string' || typeof text !== 'string' || links || hyperlinks) return false
  return (typeof url === 'string' && /\?curid=\d+$/.test(url)) || LINK_START.test(text)
}

export async function* readDocElements({ bytes, file }: Input): AsyncGenerator<CorpusItem> {
  let page: { title: string; place: Place; lines: string[]; size: number } | undefined
  const createUnclosedError = (place: Place) =>
    new UserError(`this <doc> has no ${DOC_END}, so the file is cut short. Run WikiExtractor again.`, place)
  for await (const batch of lineBatches(bytes, file))
    for (const { text, line } of batch) {
      const title = DOC_START.exec(text)?.[1]
      if (title !== undefined) {
        if (page) throw createUnclosedError(page.place)
        page = { title, place: { file, line }, lines: [], size: 0 }
      } else if (!page) {
        if (text.trim()) throw new UserError('this text is outside any <doc> element. Remove it.', { file, line })
      } else if (text.trim() === DOC_END) {
        yield parseWikiExtractorPage(page.title, page.lines.join('\n'), page.place)
        page = undefined
      } else if (page.size <= MAX_PAGE_SIZE + 1) {
        page.lines.push(text)
        page.size += text.length + 1
      }
    }
  if (page) throw createUnclosedError(page.place)
}

/** `rawTitle` and `rawText` are as WikiExtractor wrote them. */
export function parseWikiExtractorPage(rawTitle: string, rawText: string, place: Place): CorpusItem {
  const title = normaliseTitle(decodeXML(rawTitle))
  if (!title) throw new UserError('this page has no title. Mend or remove it.', place)
  return pageItem(title, rawText, place, (text) => {
    const lines = text.split('\n').flatMap((line) => line.trim() || [])
    if (lines[0] === rawTitle.trim()) lines.shift()
    // Some versions write a redirect as a page without text or target.
    if (lines.length === 0 || namespaces.kindOf(title))
      return { kind: 'skipped', reason: 'not-an-article', title, place }
    if (lines[0]!.endsWith(' may refer to:')) return { kind: 'disambiguation', title }
    const prose = new Prose()
    for (const [index, line] of lines.entries()) {
      const isInner = index > 0 && index < lines.length - 1
      if (!NOT_PROSE.test(line) && !(isInner && isHeading(line))) prose.addParagraph(markLinks(line, prose))
    }
    return { kind: 'document', title, ...prose.finish() }
  })
}

/** WikiExtractor writes a heading as a line with a period added, so only its shortness and lack of a verb show it. */
function isHeading(line: string): boolean {
  const words = line.slice(0, -1).split(' ', MAX_HEADING_WORDS + 1)
  if (!line.endsWith('.') || words.length > MAX_HEADING_WORDS || LINK_START.test(line)) return false
  return !words.slice(1).some((word) => ['VERB', 'AUX'].includes(wordClass(word) ?? ''))
}

function markLinks(line: string, prose: Prose): string {
  // With --html, the page's own entities are escaped a second time.
  return withoutMarks(decodeHTMLStrict(decodeXML(line)))
    .replace(/<a\shref="([^"<>]*)">/g, (_, href: string) => prose.openLink(parseTarget(href)))
    .replace(/<\/a>([a-z]*)/g, `$1${LINK_CLOSE}`)
    .replace(/<\/?[a-z]+\d?(?: \w+=[^<>]*| ?\/)?>/g, '')
    .replace(PLACEHOLDER, HOLE)
}

/** Empty for a link to anything but an article. */
function parseTarget(href: string): string {
  const target = decodeHTMLStrict(decodePercents(href)).replace(/^w?:/, '')
  return namespaces.kindOf(target) ? '' : target
}
