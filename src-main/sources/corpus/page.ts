import type { Place } from '@shared/errors'
import type { CorpusItem } from './items'
import { TooNested } from './prose'

/** Four times the longest wikitext that MediaWiki accepts, and more than the HTML of any Wikipedia article. */
export const MAX_PAGE_SIZE = 8 << 20

/** Reads one page within the limits that every format shares. `source` is missing if it was too large to load. */
export function pageItem(
  title: string,
  source: string | undefined,
  place: Place,
  read: (source: string) => CorpusItem,
): CorpusItem {
  if (source === undefined || source.length > MAX_PAGE_SIZE)
    return { kind: 'skipped', reason: 'oversized', title, place }
  try {
    const item = read(source)
    const isList = item.kind === 'document' && item.title.endsWith(' (disambiguation)')
    return isList ? { kind: 'disambiguation', title: item.title } : item
  } catch (error) {
    if (error instanceof TooNested) return { kind: 'skipped', reason: 'too-nested', title, place }
    throw error
  }
}
