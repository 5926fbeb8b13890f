import { decodeHTMLStrict } from 'entities'
import type { Namespaces } from '../namespaces'
import { HOLE, LINK_CLOSE, type Prose, TooNested } from '../prose'
import { NOTHING } from './tags'
import { isDisambiguationTemplate, renderTemplate, templateName } from './templates'

/** MediaWiki's own limit on the depth of templates. */
const MAX_NESTING = 100
/** Left by a template that is not known. Whether it is a hole depends on where in the sentence it stands. */
const UNKNOWN = '\ufdd5'

const BRACKET = /\{\{|\}\}|\[\[(?!\[)|\]\]/g
const TRAIL = /\p{Ll}+/uy
/** Other wikis have short lowercase prefixes, with no space after the colon. */
const INTERWIKI = /^[a-z][a-z-]{0,11}:\S/
const LANGUAGE = /^(?:[a-z]{2,3}(?:-[a-z]+)*|simple):/

/** Renders templates and links from the inside out, in one pass. Brackets that never close stay as they are. */
export function renderBrackets(wikitext: string, prose: Prose, namespaces: Namespaces) {
  const stack: { bracket: string; before: string }[] = []
  const link = (target: string, anchor: string) => prose.openLink(target) + anchor + LINK_CLOSE
  let isDisambiguation = false
  let text = ''
  let at = 0

  const giveUpInnermost = () => {
    const { bracket, before } = stack.pop()!
    text = before + bracket + text
  }

  for (let match; (BRACKET.lastIndex = at), (match = BRACKET.exec(wikitext));) {
    const bracket = match[0]
    text += wikitext.slice(at, match.index)
    at = match.index + 2
    if (bracket === '{{' || bracket === '[[') {
      if (stack.push({ bracket, before: text }) > MAX_NESTING) throw new TooNested()
      text = ''
    } else if (bracket === '}}' && stack.some((open) => open.bracket === '{{')) {
      while (stack.at(-1)!.bracket !== '{{') giveUpInnermost()
      // The third brace of a parameter, {{{1}}}.
      if (text.startsWith('{') && wikitext[at] === '}') at++
      const name = templateName(text)
      isDisambiguation ||= isDisambiguationTemplate(name)
      const shown = renderTemplate(name, text, link) ?? UNKNOWN
      text = stack.pop()!.before + (shown || NOTHING)
    } else if (bracket === ']]' && stack.at(-1)?.bracket === '[[') {
      // In ]]] the first may close a bracket inside the anchor.
      if (wikitext[at] === ']' && text.lastIndexOf('[') > text.lastIndexOf(']')) text += wikitext[at++]
      TRAIL.lastIndex = at
      const trail = TRAIL.exec(wikitext)?.[0] ?? ''
      at += trail.length
      text = stack.pop()!.before + renderLink(text, trail, namespaces, link)
    } else {
      text += bracket
    }
  }
  text += wikitext.slice(at)
  while (stack.length > 0) giveUpInnermost()
  return { text, isDisambiguation }
}

function renderLink(
  content: string,
  trail: string,
  namespaces: Namespaces,
  link: (to: string, text: string) => string,
) {
  const bar = content.indexOf('|')
  const written = (bar < 0 ? content : content.slice(0, bar)).trim()
  // A leading colon makes a plain link of what would be an image, a category or a language.
  const isPlain = written.startsWith(':')
  const target = isPlain ? written.slice(1) : written
  const kind = namespaces.kindOf(target)
  if (!isPlain && (kind === 'hidden' || (bar < 0 && LANGUAGE.test(target)))) return NOTHING + trail
  if (bar < 0 && (kind || target.includes('#'))) return HOLE
  const anchor = (bar < 0 ? target : content.slice(bar + 1).replaceAll('\n', ' ') || target) + trail
  if (kind || INTERWIKI.test(target) || /[\n<>[\]{}\ufdd0-\ufdef]/.test(target)) return anchor
  return link(decodeHTMLStrict(target).split('#', 1)[0]!, anchor)
}
