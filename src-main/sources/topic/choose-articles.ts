import { UserError } from '@shared/errors'
import { type Topic, TOPIC_LIMITS } from '@shared/topic'
import { formatCount } from '@shared/words'
import { normaliseTarget, normaliseTitle } from '../titles'
import type { Members } from './wikipedia'

const CATEGORY = /^category ?: ?(?=\S)/i

/** The titles that the user named, checked before anything is sent. */
export function namedTitles({ pages, depth, limit }: Topic, wiki: URL): string[] {
  if (depth > TOPIC_LIMITS.depth || limit < 1 || limit > TOPIC_LIMITS.limit)
    throw new UserError(
      `A topic has from 1 to ${formatCount(TOPIC_LIMITS.limit)} articles and at most ${TOPIC_LIMITS.depth} levels of subcategories. For more, use a dump.`,
    )
  const titles = pages
    .map((page) => page.trim())
    .filter(Boolean)
    .map((page) => pageTitle(page, wiki))
  if (titles.length === 0) throw new UserError('Name at least one article or category.')
  return [...new Set(titles)]
}

function pageTitle(page: string, wiki: URL): string {
  const address = /^https?:\/\//i.test(page) && URL.canParse(page) ? new URL(page) : undefined
  if (address && address.host.replace('.m.', '.') !== wiki.host)
    throw new UserError(`${page} is not on ${wiki.host}, which is the wiki that pages are fetched from.`)
  const title = normaliseTarget(
    address ? (address.searchParams.get('title') ?? address.pathname.replace(/^\/wiki\//, '')) : page,
  )
  if (!title || /[|<>[\]{}]/.test(title))
    throw new UserError(`“${page}” cannot be the title of a page. Give one title or address at a time.`)
  return CATEGORY.test(title) ? `Category:${normaliseTitle(title.replace(CATEGORY, ''))}` : title
}

/** The named articles first, then the categories' level by level, so that a limit cuts off what is farthest. */
export async function chooseArticles(
  named: string[],
  { depth, limit }: Topic,
  membersOf: (category: string) => Promise<Members>,
) {
  const articles = new Set(named.filter((title) => !CATEGORY.test(title)))
  const levels = new Map(named.filter((title) => CATEGORY.test(title)).map((title) => [title, 0]))
  const warnings: string[] = []
  // A map's iterator also visits what is added during the loop. Categories can contain each other.
  for (const [category, level] of levels) {
    if (articles.size > limit) break
    const members = await membersOf(category)
    if (level === 0 && members.articles.length + members.categories.length === 0)
      warnings.push(`${category} is empty or does not exist. Check its spelling and capitals.`)
    else if (level === 0 && depth === 0 && members.articles.length === 0)
      warnings.push(`${category} holds only subcategories. Raise the depth to enter them.`)
    for (const title of members.articles) articles.add(title)
    if (level < depth) for (const title of members.categories) if (!levels.has(title)) levels.set(title, level + 1)
  }
  if (articles.size > limit)
    warnings.push(`The topic has more articles than the limit of ${formatCount(limit)}. Raise it to get the rest.`)
  return { titles: [...articles].slice(0, limit), warnings }
}
