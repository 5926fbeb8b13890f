import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { writeFileAtomic } from '@main/files/atomic'
import { cacheFolder } from '@main/files/cache-folder'
import { createDirectory } from '@main/files/directories'
import { OutputExists } from '@main/files/output'
import { UserError } from '@shared/errors'
import type { Watcher } from '@shared/progress'
import type { Topic, TopicSummary } from '@shared/topic'
import { examples } from '@shared/words'
import { linkedJsonRecord } from '../corpus/linked-json'
import { classOf } from '../kb/facts'
import { ActionApi, userAgent } from './action-api'
import { AnswerCache } from './cache'
import { chooseArticles, namedTitles } from './choose-articles'
import { serviceAddresses, topicFiles } from './places'
import { fetchItems, type Item } from './wikidata'
import { fetchArticles, fetchMembers, fetchTargets, type Target } from './wikipedia'

export interface FetchOptions extends Topic {
  /** An email or web address, sent to the services in the User-Agent header. */
  contact: string
  out: string
  overwrite?: boolean
  /** Ask again for what the cache holds. */
  refresh?: boolean
}

/** Writes a topic's articles as a corpus, and what Wikidata knows of them and of their links as a knowledge base. */
export async function fetchTopic(options: FetchOptions, watcher: Watcher = {}): Promise<TopicSummary> {
  const files = topicFiles(options.out)
  const taken = Object.values(files).find((file) => existsSync(file))
  if (taken && !options.overwrite) throw new OutputExists(taken)
  const fetcher = new Fetcher(options, watcher)
  try {
    // A folder that cannot be made should be known of before the wait, not after it.
    createDirectory(options.out)
    const { linked, corpusLines, count } = await fetcher.articles()
    const { entities, classes } = await fetcher.knowledge(linked)
    watcher.signal?.throwIfAborted()
    // Both are written before either is replaced, so a full disk leaves an earlier topic whole. The corpus goes
    // first and comes last, so that none is ever found beside another topic's knowledge base.
    const replaceKb = () =>
      writeFileAtomic(files.kb, [...entities, ...classes].map(jsonLine), () => rm(files.corpus, { force: true }))
    await writeFileAtomic(files.corpus, corpusLines(), replaceKb)
    const typed = entities.filter(({ types }) => types.length > 0).length
    return { articles: count, entities: entities.length, typed, requests: fetcher.requests, warnings: fetcher.warnings }
  } finally {
    fetcher.close()
  }
}

const jsonLine = (record: object) => JSON.stringify(record) + '\n'

class Fetcher {
  readonly warnings: string[] = []
  private readonly wiki: ActionApi
  private readonly wikidata: ActionApi
  private readonly named: string[]
  private readonly cache: AnswerCache

  constructor(
    private readonly options: FetchOptions,
    private readonly watcher: Watcher,
  ) {
    const shared = {
      userAgent: userAgent(options.contact.trim()),
      signal: watcher.signal,
      onWait: (host: string, seconds: number) =>
        watcher.onProgress?.({ stage: `${host} is busy; waiting ${Math.ceil(seconds)} s` }),
    }
    const { wiki, wikidata } = serviceAddresses()
    this.wiki = new ActionApi(wiki, shared)
    this.wikidata = new ActionApi(wikidata, shared)
    this.named = namedTitles(options, this.wiki.url)
    this.cache = new AnswerCache(join(cacheFolder(), 'wikimedia.db'), options.refresh)
  }

  get requests(): number {
    return this.wiki.requests + this.wikidata.requests
  }

  async articles() {
    const { limit } = this.options
    const { titles, warnings } = await chooseArticles(this.named, this.options, async (category) => {
      const list = async (api: ActionApi) => new Map([[category, await fetchMembers(api, category, limit)]])
      return (await this.ask(this.wiki, `members up to ${limit}`, [category], list, 'Listing categories'))(category)!
    })
    this.warnings.push(...warnings)
    const articleAt = await this.ask(this.wiki, 'article', titles, fetchArticles, 'Fetching articles')

    const linked = new Set<string>()
    /** By its own title, since two that were asked for may lead to one article. */
    const kept = new Map<string, string>()
    const leftOut = { missing: [] as string[], unusable: [] as string[] }
    for (const asked of titles) {
      const item = articleAt(asked)?.item
      if (item?.kind !== 'document') {
        leftOut[item ? 'unusable' : 'missing'].push(asked)
        continue
      }
      kept.set(item.title, asked)
      for (const title of [item.title, ...item.links.map((link) => link.target)]) linked.add(title)
    }
    if (leftOut.missing.length > 0)
      this.warnings.push(`There is no article named ${examples(leftOut.missing)}. Check the spelling and capitals.`)
    if (leftOut.unusable.length > 0)
      this.warnings.push(
        `Left out as disambiguation pages, or as too large or too deeply nested: ${examples(leftOut.unusable)}.`,
      )
    if (kept.size === 0) throw new UserError(['No article was found.', ...this.warnings].join(' '))

    function* corpusLines() {
      for (const asked of kept.values()) {
        const { item, revision } = articleAt(asked)!
        if (item.kind === 'document') yield jsonLine({ ...linkedJsonRecord(item), revision })
      }
    }
    return { linked, corpusLines, count: kept.size }
  }

  async knowledge(linked: Set<string>) {
    const targetOf = await this.ask(this.wiki, 'target', linked, fetchTargets, 'Following links')
    const targets = new Map<string, Target>()
    for (const asked of linked) {
      const found = targetOf(asked)
      if (!found) continue
      const target = targets.get(found.title) ?? found
      if (asked !== target.title && !target.redirects.includes(asked)) target.redirects.push(asked)
      targets.set(target.title, target)
    }

    const ids = [...targets.values()].flatMap(({ item }) => item ?? [])
    if (ids.length === 0)
      this.warnings.push('None of the pages has a Wikidata item, so you need a knowledge base of your own.')
    const itemOf = await this.items(ids, 'Fetching types from Wikidata')
    const entities = Array.from(targets.values(), ({ title, item: id, redirects }) => {
      const { types = [], aliases = [] } = (id && itemOf(id)) || {}
      return { title, id, types, aliases, redirects }
    })
    return { entities, classes: await this.classesAbove(entities.flatMap(({ types }) => types)) }
  }

  close(): void {
    this.cache.close()
  }

  /** All of them, and not only up to the built-in map's, so that any type map can be used later. */
  private async classesAbove(types: string[]) {
    const classes: { type: string; parents: string[] }[] = []
    const seen = new Set<string>()
    let level = types.map(classOf)
    while ((level = level.filter((type) => !seen.has(type) && seen.add(type))).length > 0) {
      const itemOf = await this.items(level, 'Fetching classes from Wikidata')
      const found = level.map((type) => ({ type, parents: itemOf(type)?.parents ?? [] }))
      for (const entry of found) if (entry.parents.length > 0) classes.push(entry)
      level = found.flatMap(({ parents }) => parents)
    }
    return classes
  }

  private items(ids: string[], stage: string): Promise<(id: string) => Item | undefined> {
    return this.ask(this.wikidata, 'item', ids, fetchItems, stage)
  }

  private ask<Value>(
    api: ActionApi,
    kind: string,
    keys: Iterable<string>,
    fetchBatch: (api: ActionApi, batch: string[]) => Promise<Map<string, Value>>,
    stage: string,
  ) {
    const onFraction = (fraction: number) => this.watcher.onProgress?.({ stage, fraction })
    return this.cache.fill(`${api.url.href} ${kind}`, keys, (batch) => fetchBatch(api, batch), onFraction)
  }
}
