// A wiki and a Wikibase on loopback, which answer as the Action API's documentation says. Their limits on results
// are tiny, so that every kind of continuation happens.
import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { scratch } from './scratch'
import { item } from './wikidata'

export interface WikiPage {
  text?: string
  item?: string
  redirect?: string
  categories?: string[]
  disambiguation?: boolean
}

export interface World {
  pages: Record<string, WikiPage>
  items: ReturnType<typeof item>[]
}

const RESULTS_AT_ONCE = 3
const ENTITIES_AT_ONCE = 20
const MAX_VALUES = 50

const filler = 'Barges have carried grain and timber along it since the first locks were built, and many still do.'

/** Invented places, under real Wikidata classes. */
export const rivers: World = {
  pages: {
    Senn: {
      text: `The '''Senn''' flows through [[Arle]] and meets the [[River Oune|Oune]] near the sea. ${filler} Floods often reach Arle in the spring.`,
      item: 'Q900001',
      categories: ['Rivers'],
    },
    Oune: {
      text: `The Oune 🌊 was mapped by [[Mira Toll]] and joins the [[Senn]] at [[Nowhere]]. ${filler}`,
      item: 'Q900002',
      categories: ['Rivers'],
    },
    Lisk: {
      text: `The Lisk is a short stream that feeds the [[Oune]] from the hills. ${filler}`,
      item: 'Q900003',
      categories: ['Streams'],
    },
    Arle: { text: 'Arle is a town.', item: 'Q900004' },
    'Mira Toll': { text: 'Mira Toll was an engineer.', item: 'Q900005' },
    'River Oune': { redirect: 'Oune' },
    'Oune River': { redirect: 'Oune' },
    'Oune floods': { redirect: 'Oune#Floods' },
    'Senn (name)': { text: 'Senn may be [[Senn]].', disambiguation: true, categories: ['Rivers'] },
    'Template:Rivers': { text: 'A box.', categories: ['Rivers'] },
    'Category:Rivers': { categories: ['Streams'] },
    'Category:Streams': { categories: ['Rivers'] },
  },
  items: [
    item('Q900001', 'Senn', { P31: ['Q4022'] }),
    item('Q900002', 'Oune', { P31: ['Q900010'] }, ['Old Water']),
    item('Q900003', 'Lisk', { P31: ['Q4022'] }),
    item('Q900004', 'Arle', { P31: ['Q3957'] }),
    item('Q900005', 'Mira Toll', { P31: ['Q5'], P106: ['Q81096'] }),
    item('Q900010', undefined, { P279: ['Q900011'] }),
    item('Q900011', undefined, { P279: ['Q4022', 'Q900010'] }),
  ],
}

export interface Received {
  method: string
  userAgent: string
  parameters: Record<string, string>
  at: number
}

/** Answers in the server's place, and returns true if it did. */
export type Interruption = (request: Received, response: ServerResponse, count: number) => unknown

/** Runs until the test ends. `env` points Handbox at it, with a cache of its own. */
export async function startWikimedia(world: World = rivers) {
  const state = { requests: [] as Received[], mostAtOnce: 0, interrupt: undefined as Interruption | undefined }
  let open = 0
  const server = createServer(async (request, response) => {
    state.mostAtOnce = Math.max(state.mostAtOnce, ++open)
    const url = new URL(request.url!, 'http://localhost')
    const parameters = Object.fromEntries([...url.searchParams, ...new URLSearchParams(await text(request))])
    const received = {
      method: request.method!,
      userAgent: request.headers['user-agent'] ?? '',
      parameters,
      at: Date.now(),
    }
    state.requests.push(received)
    open--
    if (state.interrupt?.(received, response, state.requests.length)) return
    if (request.url!.length > 8192) return response.writeHead(414).end()
    if (!/\(.*(@|https?:).*\)/.test(received.userAgent)) return response.writeHead(403).end('Please set a user-agent.')
    response.setHeader('content-type', 'application/json; charset=utf-8')
    response.end(JSON.stringify(answer(world, url.pathname, parameters)))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const stop = () => {
    server.close()
    server.closeAllConnections()
  }
  onTestFinished(stop)
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const env = {
    HANDBOX_WIKI_API: `${origin}/w/api.php`,
    HANDBOX_WIKIDATA_API: `${origin}/data/api.php`,
    HANDBOX_CACHE: scratch(),
  }
  return Object.assign(state, { env, origin, stop })
}

const error = (code: string, info: string) => ({ error: { code, info } })
const namespaceOf = (title: string) => (title.startsWith('Category:') ? 14 : title.startsWith('Template:') ? 10 : 0)

function answer(world: World, path: string, given: Record<string, string>): object {
  const values = (given.titles ?? given.ids ?? '').split('|')
  if (given.format !== 'json' || given.formatversion !== '2')
    return error('badvalue', 'Only version 2 of JSON is served here.')
  if (values.length > MAX_VALUES) return error('toomanyvalues', `Too many values supplied. The limit is ${MAX_VALUES}.`)
  if (path === '/data/api.php' && given.action === 'wbgetentities') return entities(world, values)
  if (path !== '/w/api.php' || given.action !== 'query')
    return error('badvalue', 'Unrecognized value for parameter "action".')
  return given.list === 'categorymembers' ? members(world, given) : properties(world, values, given)
}

/** One part of a list, and the fields that say whether more follows. */
function part<T>(all: T[], given: Record<string, string>, name: string) {
  const from = Number(given[name] ?? 0)
  const to = from + RESULTS_AT_ONCE
  return {
    some: all.slice(from, to),
    more: to < all.length ? { continue: { [name]: String(to), continue: '||' } } : { batchcomplete: true },
  }
}

function members({ pages }: World, given: Record<string, string>) {
  const titles = Object.keys(pages).filter((title) =>
    pages[title]!.categories?.some((name) => `Category:${name}` === given.cmtitle),
  )
  const { some, more } = part(titles, given, 'cmcontinue')
  return { ...more, query: { categorymembers: some.map((title) => ({ ns: namespaceOf(title), title })) } }
}

function properties({ pages }: World, asked: string[], given: Record<string, string>) {
  const redirects = asked.flatMap((from) => {
    const [to, tofragment] = (given.redirects && pages[from]?.redirect?.split('#')) || []
    return to ? [{ from, to, tofragment }] : []
  })
  const titles = [...new Set(asked.map((title) => redirects.find(({ from }) => from === title)?.to ?? title))]
  const existing = titles.filter((title) => pages[title])
  const wantsText = given.prop!.split('|').includes('revisions')
  const incoming = Object.keys(pages).filter((title) => {
    const [to = '', fragment] = pages[title]!.redirect?.split('#') ?? []
    return existing.includes(to) && !(fragment && given.rdshow === '!fragment')
  })
  const { some, more } = wantsText ? part(existing, given, 'rvcontinue') : part(incoming, given, 'rdcontinue')

  const describe = (title: string) => {
    const page = pages[title]
    if (!page) return { ns: namespaceOf(title), title, missing: true }
    const value = { wikibase_item: page.item, disambiguation: page.disambiguation ? '' : undefined }[given.ppprop!]
    const here = some.filter((other) => pages[other]!.redirect?.split('#')[0] === title)
    return {
      ns: namespaceOf(title),
      title,
      // A module that has finished is not run again while another continues.
      ...(value !== undefined && !given.continue && { pageprops: { [given.ppprop!]: value } }),
      ...(wantsText &&
        some.includes(title) && { revisions: [{ revid: 7, slots: { [given.rvslots!]: { content: page.text } } }] }),
      ...(!wantsText && here.length > 0 && { redirects: here.map((other) => ({ ns: 0, title: other })) }),
    }
  }
  return { ...more, query: { ...(redirects.length > 0 && { redirects }), pages: titles.map(describe) } }
}

function entities({ items }: World, ids: string[]) {
  const found = ids
    .slice(0, ENTITIES_AT_ONCE)
    .map((id) => [id, items.find((one) => one.id === id) ?? { id, missing: '' }])
  const warnings = ids.length > ENTITIES_AT_ONCE ? { result: { warnings: 'This result was truncated.' } } : undefined
  return { warnings, entities: Object.fromEntries(found), success: 1 }
}
