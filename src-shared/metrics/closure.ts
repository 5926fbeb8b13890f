import { pathParent, type Hierarchy } from '../hierarchy'
import type { Sentence } from '../sentence'

/**
 * The labels and their ancestors. A label's parents are those of every hierarchy that declares it; a label that none
 * declares has the parent that its path implies.
 */
export function closeLabels(labels: Iterable<string>, hierarchies: readonly Hierarchy[]): Set<string> {
  const closed = new Set(labels)
  // A set's iterator also visits what is added during the loop.
  for (const label of closed) {
    const entries = hierarchies.flatMap((hierarchy) => hierarchy.get(label) ?? [])
    const parents = entries.length ? entries.flatMap((entry) => entry.parents) : [pathParent(label) ?? label]
    for (const parent of parents) closed.add(parent)
  }
  return closed
}

/** Closes each mention's labels over their ancestors, and sorts them. */
export function closeTypes<S extends Pick<Sentence, 'mentions'>>(sentence: S, hierarchies: readonly Hierarchy[]): S {
  const mentions = sentence.mentions.map((mention) => ({
    ...mention,
    labels: [...closeLabels(mention.labels, hierarchies)].sort(),
  }))
  return { ...sentence, mentions }
}
