import { decodeHTMLStrict } from 'entities'
import { normaliseTarget } from '../../titles'
import type { CorpusItem } from '../items'
import type { Namespaces } from '../namespaces'
import { HOLE, Prose, withoutMarks } from '../prose'
import { renderBrackets } from './brackets'
import { NOTHING, withoutExtensionTags } from './tags'

const REDIRECT = /^\s*#redirect[\s:]*\[\[:?([^[\]|]+)/i
const BLOCK_TAG = /<(\/?)(table|div|p|blockquote|center|hr|h[1-6]|[uod]l|li|d[dt])(?=[\s/>])[^<>]*>/gi
const INLINE_TAG =
  /<\/?(br|abbr|b|bd[io]|big|cite|code|data|del|dfn|em|font|i|ins|kbd|mark|noinclude|onlyinclude|q|r[bpt]|ruby|s|samp|section|small|span|strike|strong|su[bp]|time|tt|u|var|wbr)(?=[\s/>])[^<>]*>/gi
const WEB_LINK = /\[(?:(?:https?|ftp):)?\/\/[^\s[\]]+(?: ([^[\]]*))?\]/g
/** Headings, lists, indented and preformatted lines, rules, and rows of a table that a template opened. */
const NOT_PROSE = /^(?:[\ufdd4\ufdd5]*[=*#:;|!]|----| )/
const LEFTOVER_MARKUP = /\{\{|\}\}|\[\[|\]\]|\{\||\|\}|<\/?(?:ref|t[dhr])\b|-->|={2,}/g

/** One page of wikitext. Only running prose is kept: no headings, lists, tables, captions or references. */
export function wikitextItem(title: string, wikitext: string, namespaces: Namespaces): CorpusItem {
  const to = normaliseTarget(decodeHTMLStrict(REDIRECT.exec(wikitext)?.[1] ?? ''))
  if (to) return { kind: 'redirect', from: title, to }

  const prose = new Prose()
  const source = withoutExtensionTags(withoutMarks(wikitext))
  const { text, isDisambiguation } = renderBrackets(source, prose, namespaces)
  if (isDisambiguation || text.includes('__DISAMBIG__')) return { kind: 'disambiguation', title }
  for (const paragraph of paragraphs(text)) prose.addParagraph(renderInline(paragraph))
  return { kind: 'document', title, ...prose.finish() }
}

function* paragraphs(text: string): Generator<string> {
  let lines: string[] = []
  let tables = 0
  for (const line of text.replace(BLOCK_TAG, asWikitextBlock).split('\n')) {
    if (/^[\s:\ufdd4\ufdd5]*\{\|/.test(line)) tables++
    // A template may close a table, unseen here; the next heading ends it at the latest.
    else if (line.startsWith('==')) tables = 0
    if (tables === 0 && !NOT_PROSE.test(line) && /[^\s\ufdd4\ufdd5]/.test(line)) {
      lines.push(line)
      continue
    }
    if (tables > 0 && /^\s*\|\}/.test(line)) tables--
    if (lines.length > 0) yield lines.join(' ')
    lines = []
  }
  yield lines.join(' ')
}

function asWikitextBlock(_tag: string, slash: string, name: string): string {
  if (/^table$/i.test(name)) return slash ? '\n|}\n' : '\n{|\n'
  return !slash && /^(?:h\d|li|d[dt])$/i.test(name) ? '\n*' : `\n\n${NOTHING}`
}

function renderInline(paragraph: string): string {
  const text = paragraph
    .replace(INLINE_TAG, (_, name: string) => (name.toLowerCase() === 'br' ? ' ' : ''))
    .replace(WEB_LINK, '$1')
    .replace(/__[A-Z]+__|(?<=[.,;])\[\d+\]/g, '')
    .replace(LEFTOVER_MARKUP, HOLE)
  return withoutEmphasis(text)
    .replaceAll(NOTHING, '')
    .replace(/\ufdd5[\ufdd5 ]*/g, unknownTemplate)
    .replace(/&#?\w{1,32};/g, (entity) => withoutMarks(decodeHTMLStrict(entity)))
}

function withoutEmphasis(text: string): string {
  // With an odd number of both italics and bolds, as in ''Titanic'''s, one "bold" is an apostrophe and an italic.
  const lengths = Array.from(text.matchAll(/'{2,}/g), ([run]) => run.length)
  const isOdd = (length: number) => lengths.filter((other) => other === length || other >= 5).length % 2 === 1
  const hasPossessive = isOdd(2) && isOdd(3)
  return text.replace(/'{2,}/g, (run, at: number) =>
    run.length === 4 || run.length > 5 || (hasPossessive && run.length === 3 && text[at + 3] === 's') ? "'" : '',
  )
}

/** Where a word should stand it is a hole. Between sentences, or hung on a word as notes are, it is nothing. */
function unknownTemplate(run: string, at: number, text: string): string {
  const space = run.endsWith(' ') ? ' ' : ''
  const before = text.slice(Math.max(0, at - 4), at)
  const after = text.slice(at + run.length, at + run.length + 1)
  const followsSentence = at === 0 || /[.!?]["”’')]* *$/.test(before)
  const isNote = followsSentence
    ? !/[\p{Ll}\d,;('’]/u.test(after)
    : /[\p{L},;:)"”\ufdd2]$/u.test(before) && (space || !/[\p{L}\d]/u.test(after))
  return (isNote ? '' : HOLE) + space
}
