import { labelProblem, pathParent } from './hierarchy'

/** The same for two names that differ only in letter case or in how an accent is encoded. */
export const foldCase = (name: string): string => name.normalize().toLowerCase()

/** The same for two ways to type one name: `foldCase` ignoring full-width letters and a final period too. */
export const foldTypeName = (name: string): string => foldCase(name.normalize('NFKC')).replace(/\.$/, '')

/**
 * Returns a function that gives one spelling to all labels with the same `foldTypeName`: one of `preferred`, or else the
 * first that it was called with. The `preferred` labels are never changed, even if they differ only in case. With
 * `hasPaths`, a path also takes the spelling of its parent.
 */
export function createSpeller(preferred: Iterable<string>, hasPaths = false): (label: string) => string {
  const exact = new Set(preferred)
  const byFold = new Map([...exact].toReversed().map((label) => [foldTypeName(label), label]))
  const spell = (label: string): string => {
    if (exact.has(label)) return label
    const fold = foldTypeName(label)
    if (!byFold.has(fold)) {
      const parent = hasPaths && pathParent(label)
      byFold.set(fold, parent ? spell(parent) + label.slice(parent.length) : label)
    }
    return byFold.get(fold)!
  }
  return spell
}

/** Finds types that differ only in letter case or in how an accent is encoded, which is nearly always a slip. */
export class Spellings {
  private readonly seen = new Set<string>()
  private readonly firstByFold = new Map<string, string>()

  constructor(known: Iterable<string> = []) {
    for (const label of known) this.add(label)
  }

  /** Returns what to tell the user, the first time that a label or a parent in its path has a twin. */
  add(label: string): string | undefined {
    if (this.seen.has(label) || labelProblem(label)) return undefined
    let warning: string | undefined
    for (let at: string | undefined = label; at !== undefined && !this.seen.has(at); at = pathParent(at)) {
      this.seen.add(at)
      const fold = foldCase(at)
      const twin = this.firstByFold.get(fold)
      if (twin === undefined) this.firstByFold.set(fold, at)
      else {
        const how = twin.normalize() === at.normalize() ? 'how an accent is encoded' : 'letter case'
        warning = `“${[at, twin].sort().join('” and “')}” differ only in ${how}, and count as two types. If they are one, spell them alike`
      }
    }
    return warning
  }
}
