import type { CorpusItem } from '../corpus/items'
import { Namespaces } from '../corpus/namespaces'
import { pageItem } from '../corpus/page'
import { wikitextItem } from '../corpus/wikitext/wikitext'
import type { ActionApi, Parameters } from './action-api'

const ARTICLE = 0
const CATEGORY = 14

interface Page {
  title: string
  ns?: number
  missing?: boolean
  invalid?: boolean
  pageprops?: { wikibase_item?: string; disambiguation?: string }
  redirects?: { title: string }[]
  revisions?: { revid?: number; slots?: { main?: { content?: string } } }[]
}

interface PagesPart {
  normalized?: { from: string; to: string }[]
  redirects?: { from: string; to: string }[]
  pages?: Page[]
}

/** The article that each title leads to. With continuation, a page's properties come spread over several answers. */
async function queryArticles(api: ActionApi, titles: string[], parameters: Parameters): Promise<Map<string, Page>> {
  const pages = new Map<string, Page>()
  const renamed = new Map<string, string>()
  for await (const part of api.query<PagesPart>({ titles: titles.join('|'), redirects: '1', ...parameters })) {
    for (const { from, to } of [...(part.normalized ?? []), ...(part.redirects ?? [])]) renamed.set(from, to)
    for (const page of part.pages ?? []) {
      const earlier = pages.get(page.title)
      pages.set(page.title, {
        ...earlier,
        ...page,
        redirects: [...(earlier?.redirects ?? []), ...(page.redirects ?? [])],
      })
    }
  }
  const found = new Map<string, Page>()
  for (const asked of titles) {
    let title = asked
    for (let steps = renamed.size; steps > 0 && renamed.has(title); steps--) title = renamed.get(title)!
    const page = pages.get(title)
    if (page?.ns === ARTICLE && !page.missing && !page.invalid) found.set(asked, page)
  }
  return found
}

export interface Article {
  item: CorpusItem
  revision?: number
}

export async function fetchArticles(api: ActionApi, titles: string[]): Promise<Map<string, Article>> {
  const namespaces = new Namespaces()
  const parameters = { prop: 'revisions|pageprops', rvprop: 'ids|content', rvslots: 'main', ppprop: 'disambiguation' }
  const articles = new Map<string, Article>()
  for (const [asked, { title, pageprops, revisions }] of await queryArticles(api, titles, parameters)) {
    const item: CorpusItem =
      pageprops?.disambiguation === undefined
        ? pageItem(title, revisions?.[0]?.slots?.main?.content ?? '', { file: title }, (text) =>
            wikitextItem(title, text, namespaces),
          )
        : { kind: 'disambiguation', title }
    articles.set(asked, { item, revision: revisions?.[0]?.revid })
  }
  return articles
}

export interface Target {
  /** After following a redirect. */
  title: string
  /** Its Wikidata item. */
  item?: string
  /** The titles that redirect to the whole page. One that leads to a section is seldom a name for the subject. */
  redirects: string[]
}

export async function fetchTargets(api: ActionApi, titles: string[]): Promise<Map<string, Target>> {
  const pages = await queryArticles(api, titles, {
    prop: 'pageprops|redirects',
    ppprop: 'wikibase_item',
    rdprop: 'title',
    rdnamespace: String(ARTICLE),
    rdshow: '!fragment',
    rdlimit: 'max',
  })
  return new Map(
    Array.from(pages, ([asked, { title, pageprops, redirects = [] }]) => [
      asked,
      { title, item: pageprops?.wikibase_item, redirects: redirects.map((redirect) => redirect.title) },
    ]),
  )
}

export interface Members {
  articles: string[]
  categories: string[]
}

/** Stops once it has more than `limit` articles, since some categories have a million. */
export async function fetchMembers(api: ActionApi, category: string, limit: number): Promise<Members> {
  const members: Members = { articles: [], categories: [] }
  const parameters = { list: 'categorymembers', cmtitle: category, cmtype: 'page|subcat', cmlimit: 'max' }
  for await (const part of api.query<{ categorymembers?: Page[] }>(parameters)) {
    for (const { ns, title } of part.categorymembers ?? []) {
      if (ns === ARTICLE) members.articles.push(title)
      if (ns === CATEGORY) members.categories.push(title)
    }
    if (members.articles.length > limit) break
  }
  return members
}
