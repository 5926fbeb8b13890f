import MarkdownIt from 'markdown-it'
import { parseDocument } from 'yaml'
import { normaliseTitle } from '../titles'
import { parseHtml } from './html'
import type { Attributes } from './html-layout'
import type { CorpusItem, Redirect } from './items'
import { fileTitle, type Site } from './site'

const FRONT_MATTER = /^---[ \t]*\n([^]*?)^(?:---|\.\.\.)[ \t]*$/my
const MAX_FRONT_MATTER = 1 << 14
const WIKI_LINK = /(!?)\[\[([^[\]\n]+)\]\](\p{Ll}*)/uy
/** Footnotes and their marks, comments, callout labels, block ids and task boxes. */
const NOTE_SYNTAX =
  /^\[\^[^[\]\s]+\]:.*|\[\^[^[\]\s]+\]|%%[^%]*%%|\[![\w-]+\][+-]?| \^[\w-]+$|(?<=^ {0,16}[-*] )\[[ x]\] /gm

const markdown = new MarkdownIt({ html: true })
const { escapeHtml } = markdown.utils
markdown.inline.ruler.before('link', 'wiki_link', (state, silent) => {
  WIKI_LINK.lastIndex = state.pos
  const [whole, embed, content = '', trail] = WIKI_LINK.exec(state.src) ?? []
  if (!whole || state.pos + whole.length > state.posMax) return false
  if (!silent && !embed) {
    const [written = '', label] = content.split(/\\?\|/, 2)
    // As in `normaliseTarget`, the # of C# is no heading's.
    const name = written.split(/^#|#(?=\S)/, 1)[0]!.trim()
    const anchor = label ? markdown.renderInline(label) : escapeHtml(name || written.slice(1))
    state.push('html_inline', '', 0).content = `<a data-note="${escapeHtml(name)}">${anchor}${trail}</a>`
  }
  state.pos += whole.length
  return true
})
// A table's cells are not sentences.
markdown.renderer.rules.table_open = () => '<table hidden>'

/** A note, titled by its file's name as wiki links expect. */
export function markdownItem(source: string, file: string, site: Site): CorpusItem {
  const body = source.slice(frontMatter(source)?.[0].length).replace(NOTE_SYNTAX, '')
  const targetOf = ({ href, 'data-note': note }: Attributes) =>
    note ? site.noteTitle(note) : site.linkedTitle(href, file)
  const { prose } = parseHtml(markdown.render(body), { isWiki: false, targetOf })
  return { kind: 'document', title: fileTitle(file), ...prose.finish() }
}

/** The `aliases` in a note's front matter are other titles for it. */
export function aliasRedirects(source: string, file: string, site: Site): Redirect[] {
  const yaml = frontMatter(source)?.[1]
  if (!yaml || yaml.length > MAX_FRONT_MATTER || !yaml.includes('aliases')) return []
  const aliases: unknown = JSON.parse(JSON.stringify(parseDocument(yaml).get('aliases') ?? []))
  return [aliases]
    .flat()
    .flatMap((alias) => (typeof alias === 'string' ? [normaliseTitle(alias)] : []))
    .filter((from) => from && !site.hasNote(from))
    .map((from) => ({ kind: 'redirect', from, to: fileTitle(file) }))
}

function frontMatter(source: string) {
  FRONT_MATTER.lastIndex = 0
  return FRONT_MATTER.exec(source)
}
