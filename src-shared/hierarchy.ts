export interface TypeEntry {
  /** A path such as `/person/artist`, or a bare name in a flat list or a graph. */
  label: string
  parents: string[]
  definition: string
}

/** `/person` for `/person/artist`; nothing for a root or a bare name. */
export function pathParent(label: string): string | undefined {
  const cut = label.lastIndexOf('/')
  return label.startsWith('/') && cut > 0 ? label.slice(0, cut) : undefined
}

/** The last segment of a label, as words. TypeNet's `Synset('river.n.01')` is `river.n.01`. */
export function typeName(label: string): string {
  const name = label.startsWith('/') ? label.slice(label.lastIndexOf('/') + 1) : label
  return name.replace(/^Synset\(.(.+).\)$/, '$1').replaceAll('_', ' ')
}

/** Names and definitions are kept on one line, as a hierarchy file needs them. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim()
}

export const MAX_LABEL_LENGTH = 300

/** Why a text cannot be a label, if it cannot. Every label must survive a trip through a hierarchy file. */
export function labelProblem(label: string): string | undefined {
  if (!label.trim()) return 'a type needs a name'
  if (label.length > MAX_LABEL_LENGTH) return `a type's name may have at most ${MAX_LABEL_LENGTH} characters`
  if (label !== label.trim()) return "a type's name cannot begin or end with a space"
  if (/\p{Cc}|->|<sep>/u.test(label)) return 'a type\'s name cannot hold a tab, a line break, "->" or "<sep>"'
  if (/\p{Cs}/u.test(label)) return "a type's name cannot hold half of a character"
  if (/^[#"`{[]/.test(label)) return `a type's name cannot begin with ${label[0]}`
  if (label.startsWith('/') && /\/\s*(\/|$)/.test(label)) return 'a path needs a name after each slash'
  // The parent that such a path implies would end with a space.
  if (label.startsWith('/') && /\s\//.test(label)) return 'a path cannot have a space before a slash'
}

/** An immutable set of types in their declared order. A type may have several parents. */
export class Hierarchy {
  private readonly byLabel: Map<string, TypeEntry>
  private byParent?: Map<string | undefined, string[]>

  constructor(readonly entries: readonly TypeEntry[]) {
    this.byLabel = new Map(entries.map((entry) => [entry.label, entry]))
  }

  /** The hierarchy that paths imply, adding any parent that is not listed. */
  static fromLabels(labels: Iterable<string>): Hierarchy {
    const entries = new Map<string, TypeEntry>()
    const add = (label: string): void => {
      if (entries.has(label)) return
      const parent = pathParent(label)
      if (parent) add(parent)
      entries.set(label, { label, parents: parent ? [parent] : [], definition: '' })
    }
    for (const label of labels) add(label)
    return new Hierarchy([...entries.values()])
  }

  get labels(): string[] {
    return this.entries.map((entry) => entry.label)
  }

  /** The same types, none of which implies another. */
  flattened(): Hierarchy {
    return new Hierarchy(this.entries.map((entry) => ({ ...entry, parents: [] })))
  }

  get(label: string): TypeEntry | undefined {
    return this.byLabel.get(label)
  }

  /** The labels and all that they imply, sorted. A label that is not in the hierarchy implies only itself. */
  withAncestors(labels: Iterable<string>): string[] {
    const closed = new Set(labels)
    // A set's iterator also visits what is added during the loop.
    for (const label of closed) for (const parent of this.parentsOf(label)) closed.add(parent)
    return [...closed].sort()
  }

  /** The labels that no other among them implies. */
  mostSpecific(labels: readonly string[]): string[] {
    const implied = new Set(this.withAncestors(labels.flatMap((label) => this.parentsOf(label))))
    return labels.filter((label) => !implied.has(label))
  }

  /** The labels and every type below them. */
  withDescendants(labels: Iterable<string>): Set<string> {
    const closed = new Set(labels)
    for (const label of closed) for (const child of this.childrenOf(label)) closed.add(child)
    return closed
  }

  parentsOf(label: string): string[] {
    return this.byLabel.get(label)?.parents ?? []
  }

  /** The types directly below one, in their declared order; with no label, the roots. */
  childrenOf(label?: string): readonly string[] {
    if (!this.byParent) {
      this.byParent = new Map()
      for (const entry of this.entries)
        for (const parent of entry.parents.length > 0 ? entry.parents : [undefined]) {
          if (!this.byParent.has(parent)) this.byParent.set(parent, [])
          this.byParent.get(parent)!.push(entry.label)
        }
    }
    return this.byParent.get(label) ?? []
  }

  /** Types that are each other's ancestors, each followed by its parent and ending with the first again. */
  findCycle(): string[] | undefined {
    // Peel types off from the roots down; whatever is left is on a cycle or below one.
    const waiting = new Map(this.entries.map(({ label, parents }) => [label, parents.length]))
    const peeled = new Set(this.childrenOf())
    for (const label of peeled)
      for (const child of this.childrenOf(label)) {
        waiting.set(child, waiting.get(child)! - 1)
        if (waiting.get(child) === 0) peeled.add(child)
      }
    const trail = new Set<string>()
    let label = this.labels.find((candidate) => !peeled.has(candidate))
    while (label !== undefined && !trail.has(label)) {
      trail.add(label)
      label = this.parentsOf(label).find((parent) => !peeled.has(parent))
    }
    return label === undefined ? undefined : [...[...trail].slice([...trail].indexOf(label)), label]
  }
}
