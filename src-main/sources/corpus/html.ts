import { Parser } from 'htmlparser2'
import { type Attributes, BLOCKS, isContent, isSkipped, isUnrendered, marksDisambiguation } from './html-layout'
import { HOLE, LINK_CLOSE, Prose, TooNested, withoutMarks } from './prose'

/** What browsers allow. */
const MAX_HTML_DEPTH = 512
/** Longer than the slogan or the menu entry that may stand above a page's own heading. */
const SHORTEST_PROSE = 80

export interface HtmlOptions {
  /** On a wiki only `<p>` holds prose; elsewhere lists and bare text do too. */
  isWiki: boolean
  /** The title that an `<a>` leads to, if it leads to an article. */
  targetOf: (attributes: Attributes) => string | undefined
}

export interface HtmlPage {
  /** The last `<h1>` before the text begins. */
  heading: string
  /** The `<title>`. */
  caption: string
  /** The address that the page gives as its own. */
  address?: string
  redirect?: string
  isDisambiguation: boolean
  prose: Prose
}

type Role = 'skipped' | 'heading' | 'caption' | 'content' | 'paragraph' | 'link' | 'plain'

export function parseHtml(html: string, { isWiki, targetOf }: HtmlOptions): HtmlPage {
  const page: HtmlPage = { heading: '', caption: '', isDisambiguation: false, prose: new Prose() }
  const stack: Role[] = []
  /** How many elements of each role are open. */
  const open = { skipped: 0, heading: 0, caption: 0, content: 0, paragraph: 0, link: 0, plain: 0 }
  const inContent: string[] = []
  const elsewhere: string[] = []
  let text = ''
  let afterBreak = false
  let hasProse = false

  const endParagraph = () => {
    if (/\S/.test(text) && (open.paragraph > 0 || !isWiki)) (open.content > 0 ? inContent : elsewhere).push(text)
    hasProse ||= text.length > SHORTEST_PROSE
    text = ''
  }

  const enter = (name: string, attributes: Attributes): Role => {
    if (open.skipped > 0) return 'plain'
    if (isUnrendered(name, attributes)) text += HOLE
    if (isUnrendered(name, attributes) || isSkipped(name, attributes, isWiki)) return 'skipped'
    if (name === 'title') return 'caption'
    if (name === 'h1') {
      if (page.heading && hasProse) return 'skipped'
      page.heading = ''
      return 'heading'
    }
    if (name === 'br') {
      // Older pages part their paragraphs with two breaks.
      if (afterBreak) endParagraph()
      text += ' '
      afterBreak = true
    }
    const target = name === 'a' && targetOf(attributes)
    if (!target) return name === 'p' ? 'paragraph' : isContent(name, attributes) ? 'content' : 'plain'
    text += page.prose.openLink(target)
    return 'link'
  }

  const parser = new Parser({
    onopentag(name, attributes) {
      if (BLOCKS.has(name) && open.skipped === 0) endParagraph()
      page.isDisambiguation ||= marksDisambiguation(attributes)
      if (name === 'link' && /^(canonical|dc:isVersionOf)$/.test(attributes.rel ?? '')) page.address = attributes.href
      if (name === 'link' && attributes.rel === 'mw:PageProp/redirect') page.redirect = targetOf(attributes)
      const role = enter(name, attributes)
      open[role]++
      if (stack.push(role) > MAX_HTML_DEPTH) throw new TooNested()
    },
    ontext(piece) {
      if (open.skipped > 0) return
      if (open.caption > 0) page.caption += piece
      else if (open.heading > 0) page.heading += piece
      else text += withoutMarks(piece)
      afterBreak &&= !/\S/.test(piece)
    },
    onclosetag(name) {
      if (BLOCKS.has(name) && open.skipped === 0) endParagraph()
      const role = stack.pop() ?? 'plain'
      open[role]--
      if (role === 'link') text += LINK_CLOSE
    },
  })
  parser.end(html)
  endParagraph()
  for (const paragraph of inContent.length > 0 ? inContent : elsewhere) page.prose.addParagraph(paragraph)
  return page
}
