// Names from the knowledge base for every type, since a corpus on one subject never mentions most types.
import type { KbIndex } from '@main/sources/kb/kb-index'
import type { Hierarchy } from '@shared/hierarchy'
import type { Sentence } from '@shared/sentence'
import type { Decisions } from './apply-decisions'
import { nameOf, withoutBrackets } from './names'

/** Bounds the time that a huge knowledge base takes, and the names that a huge hierarchy gets. */
const MOST = { entries: 500_000, names: 50_000 }
/** A longer title is a description. */
const MAX_TOKENS = 10

/** Up to `perType` names of each type, and more of a type that others imply. Review overrules the entries. */
export function* kbNames(
  kb: KbIndex,
  hierarchy: Hierarchy,
  perType: number,
  { typedPages, retypedPages }: Decisions,
): Generator<Sentence> {
  const wanted = Math.min(perType, Math.ceil(MOST.names / hierarchy.entries.length))
  if (!wanted) return
  const counts = new Map<string, number>()
  const taken = new Set(retypedPages)
  for (const entry of kb.scattered(MOST.entries)) {
    if (taken.has(entry.title) || entry.labels.every((label) => counts.get(label)! >= wanted)) continue
    taken.add(entry.title)
    const tokens = nameOf(withoutBrackets(entry.title)).split(' ')
    if (tokens.length > MAX_TOKENS || tokens.includes('')) continue
    const labels = typedPages.get(entry.title) ?? kb.lookUp(entry.title).labels
    for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1)
    yield { tokens, mentions: [{ start: 0, end: tokens.length, labels, link: entry.title }] }
  }
}
