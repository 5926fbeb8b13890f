import { type Place, UserError } from '@shared/errors'
import type { JsonRecord } from '../json-records'
import { normaliseTarget, normaliseTitle } from '../titles'
import { parseHtml } from './html'
import type { Attributes } from './html-layout'
import type { CorpusItem } from './items'
import { Namespaces } from './namespaces'
import { pageItem } from './page'
import { wikitextItem } from './wikitext/wikitext'

const namespaces = new Namespaces()
const ARTICLE_PATH = /^(?:\.\/|(?:(?:https?:)?\/\/[^/]+)?\/wiki\/)([^?#]+)/
/** A link to a page that nobody has written yet still names an entity. */
const RED_LINK = /[?&]title=([^&#]+).*redlink=1/

/** The article at an address of a wiki. */
export function wikiTitle(href = ''): string | undefined {
  const title = normaliseTitle((ARTICLE_PATH.exec(href) ?? RED_LINK.exec(href.slice(0, 2000)))?.[1] ?? '')
  return title && !namespaces.kindOf(title) ? title : undefined
}

function targetOf({ href, rel = '', class: classes = '' }: Attributes): string | undefined {
  return /\b(?:extiw|external)\b/.test(classes) || /ExtLink|Interwiki/.test(rel) ? undefined : wikiTitle(href)
}

/** A page that MediaWiki rendered. Without a `title`, the page's own is used, and failing that `fileTitle`. */
export function wikiHtmlItem(html: string, known: { title?: string; fileTitle?: string }): CorpusItem {
  const page = parseHtml(html, { isWiki: true, targetOf })
  const title = known.title ?? wikiTitle(page.address) ?? normaliseTitle(page.heading || known.fileTitle || '')
  if (page.redirect) return { kind: 'redirect', from: title, to: page.redirect }
  return page.isDisambiguation ? { kind: 'disambiguation', title } : { kind: 'document', title, ...page.prose.finish() }
}

interface EnterpriseArticle {
  name?: unknown
  namespace?: { identifier?: unknown }
  article_body?: { html?: unknown; wikitext?: unknown }
  redirects?: unknown
}

/** One line of a Wikimedia Enterprise dump: the article, and the redirects to it. */
export function enterpriseItems(record: JsonRecord, place: Place): CorpusItem[] {
  const { name, namespace, article_body: body, redirects } = record as EnterpriseArticle
  const title = typeof name === 'string' ? normaliseTitle(name) : ''
  if (!title) throw new UserError('this article has no "name". Mend or remove the line.', place)
  const source = body?.html ?? body?.wikitext
  // A deleted page comes without a body.
  if (Number(namespace?.identifier ?? 0) !== 0 || typeof source !== 'string')
    return [{ kind: 'skipped', reason: 'not-an-article', title, place }]

  // In the HTML, templates are already expanded.
  const read = () => (body?.html ? wikiHtmlItem(source, { title }) : wikitextItem(title, source, namespaces))
  const items = [pageItem(title, source, place, read)]
  for (const redirect of Array.isArray(redirects) ? redirects : []) {
    const from = typeof redirect?.name === 'string' && normaliseTarget(redirect.name)
    if (from && !namespaces.kindOf(from)) items.push({ kind: 'redirect', from, to: title })
  }
  return items
}
