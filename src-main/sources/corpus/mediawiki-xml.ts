import { SaxesParser } from 'saxes'
import { lineBatches, MAX_LINE_BYTES } from '@main/files/lines'
import { UserError } from '@shared/errors'
import type { Input } from '../inputs'
import { normaliseTarget, normaliseTitle } from '../titles'
import type { CorpusItem } from './items'
import { Namespaces } from './namespaces'
import { pageItem } from './page'
import { wikitextItem } from './wikitext/wikitext'

const FIELDS = new Set(['title', 'ns', 'model', 'text', 'namespace'])
/** Pages are four elements deep. */
const MAX_DEPTH = 32

interface Page {
  line: number
  /** Of a page with its history, the last revision's. */
  fields: Record<string, string>
}

/** A MediaWiki export, as Wikimedia's dumps and Special:Export write it. */
export async function* readMediaWikiXml({ bytes, file }: Input): AsyncGenerator<CorpusItem> {
  const parser = new SaxesParser()
  const namespaces = new Namespaces()
  const finished: Page[] = []
  let page: Page = { line: 1, fields: {} }
  let content = ''
  let depth = 0
  let lastTagAt = 0

  const broken = (cause: string) =>
    new UserError(`the XML is broken or cut short (${cause}). Download or export it again.`, {
      file,
      line: parser.line,
    })
  parser.on('error', (error) => {
    throw broken(error.message.replace(/^\d+:\d+: |\.$/g, ''))
  })
  parser.on('opentag', ({ name }) => {
    if (++depth > MAX_DEPTH) throw broken(`it nests over ${MAX_DEPTH} deep`)
    if (name === 'page') page = { line: parser.line, fields: {} }
    content = ''
    lastTagAt = parser.position
  })
  parser.on('text', (text) => (content += text))
  parser.on('cdata', (text) => (content += text))
  parser.on('closetag', ({ name, attributes }) => {
    // A revision's other slots, in <content>, lie deeper.
    if (FIELDS.has(name) && depth <= 4) page.fields[name] = content
    if (name === 'namespace') namespaces.declare(Number(attributes.key), content)
    if (name === 'redirect' && attributes.title) page.fields.redirect = attributes.title
    if (name === 'page') finished.push(page)
    depth--
  })

  for await (const batch of lineBatches(bytes, file)) {
    try {
      parser.write(batch.map(({ text, line }) => (line > 1 ? '\n' : '') + text).join(''))
      if (parser.position - lastTagAt > MAX_LINE_BYTES) throw broken(`one element is over ${MAX_LINE_BYTES >> 20} MB`)
    } finally {
      // Also when the XML breaks: the pages before that place are whole.
      for (const page of finished.splice(0)) yield readPage(page, file, namespaces)
    }
  }
  parser.close()
}

function readPage({ fields, line }: Page, file: string, namespaces: Namespaces): CorpusItem {
  const { ns, model = 'wikitext', text = '' } = fields
  // Copied, because a slice would keep the whole chunk of XML in memory for as long as the title is kept.
  const title = normaliseTitle(structuredClone(fields.title ?? ''))
  const place = { file, line }
  if (!title) throw new UserError('this page has no <title>. Mend or remove it.', place)
  // Old exports have no <ns>.
  const isArticle = ns === undefined ? !namespaces.kindOf(title) : ns.trim() === '0'
  if (!isArticle || model !== 'wikitext') return { kind: 'skipped', reason: 'not-an-article', title, place }
  const to = normaliseTarget(structuredClone(fields.redirect ?? ''))
  if (to) return { kind: 'redirect', from: title, to }
  return pageItem(title, text, place, () => wikitextItem(title, text, namespaces))
}
