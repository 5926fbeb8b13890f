import { HOLE } from '../prose'

/** Left where something showed nothing. It keeps the two sides apart, as `<nowiki/>` does after a link. */
export const NOTHING = '\ufdd4'

const FORMULAS = new Set(['math', 'chem', 'ce', 'hiero', 'score', 'source', 'syntaxhighlight'])
const OPENING =
  /<!--|<(nowiki|ref|references|math|chem|ce|hiero|score|source|syntaxhighlight|pre|gallery|imagemap|timeline|graph|mapframe|maplink|templatedata|templatestyles|inputbox|categorytree|indicator|includeonly|poem|script|style)(?=[\s/>])[^<>]*>/gi

/** Removes comments, and the tags whose content is not wikitext prose. This comes first, as in MediaWiki. */
export function withoutExtensionTags(wikitext: string): string {
  const neverClosed = new Set<string>()
  let result = ''
  let at = 0
  for (let match; (OPENING.lastIndex = at), (match = OPENING.exec(wikitext));) {
    result += wikitext.slice(at, match.index)
    at = OPENING.lastIndex
    const name = match[1]?.toLowerCase()
    if (!name) {
      const end = wikitext.indexOf('-->', at)
      at = end < 0 ? wikitext.length : end + 3
      // A comment on a line of its own does not end the paragraph.
      if (wikitext[match.index - 1] === '\n' && wikitext[at] === '\n') at++
    } else if (match[0].endsWith('/>')) {
      result += NOTHING
    } else {
      const closing = neverClosed.has(name) ? null : findClosing(wikitext, name, at)
      if (!closing) {
        // Remembered, or a page of unclosed tags would be searched to its end once for each.
        neverClosed.add(name)
        result += HOLE
        continue
      }
      result += name === 'nowiki' ? escape(wikitext.slice(at, closing.index)) : FORMULAS.has(name) ? HOLE : NOTHING
      at = closing.index + closing[0].length
    }
  }
  return result + wikitext.slice(at)
}

const closers = new Map<string, RegExp>()

function findClosing(wikitext: string, name: string, from: number) {
  const closer = closers.get(name) ?? new RegExp(`</${name}\\s*>`, 'gi')
  closers.set(name, closer)
  closer.lastIndex = from
  return closer.exec(wikitext)
}

const escape = (text: string) => text.replace(/[[\]{}<>|'*#:=]/g, (mark) => `&#${mark.charCodeAt(0)};`) + NOTHING
