import { type Hierarchy, pathParent, typeName } from '@shared/hierarchy'
import { foldTypeName } from '@shared/spellings'
import { classOf, SUBCLASS_OF } from './facts'
import { shortTypeId } from './type-ids'
import type { TypeMap } from './type-map'

/** The longest real chains, of taxa, have some sixty steps. */
const MAX_STEPS_UP = 100

const loosely = (label: string) =>
  foldTypeName(label)
    .trim()
    .replace(/^\//, '')
    .replace(/[\s_]+/g, '_')

/** Turns a knowledge base's types into the labels of a hierarchy. */
export class Labeller {
  /** Labels by how people may spell them. A last segment that two labels share names neither. */
  private readonly spellings = new Map<string, string | undefined>()
  /** The map's rows, for a type that it spells only in another letter case. */
  private readonly foldedMap: TypeMap = new Map()

  constructor(
    private readonly map: TypeMap,
    private readonly hierarchy: Hierarchy,
  ) {
    for (const label of hierarchy.labels) {
      const name = loosely(typeName(label))
      this.spellings.set(name, this.spellings.has(name) ? undefined : label)
    }
    for (const label of hierarchy.labels) this.spellings.set(loosely(label), label)
    for (const [type, labels] of map)
      this.foldedMap.set(foldTypeName(type), [...(this.foldedMap.get(foldTypeName(type)) ?? []), ...labels])
  }

  /** The label that `/person/actor`, `Person/Actor` or plain `actor` means. */
  labelNamed(text: string): string | undefined {
    if (this.hierarchy.get(text)) return text
    const label = this.spellings.get(loosely(text))
    // Only a bare name may stand for a longer path: Freebase's /film is not /art/film.
    return label && (!text.startsWith('/') || loosely(label) === loosely(text)) ? label : undefined
  }

  /** A map may be finer than the hierarchy: then `/person/actor` gives `/person`. */
  fit(label: string): string | undefined {
    for (let path: string | undefined = label; path; path = pathParent(path)) {
      const found = this.labelNamed(path)
      if (found) return found
    }
  }

  /**
   * The labels of the nearest mapped classes at or above a type, with their ancestors. Farther classes count only
   * where they refine those, because far enough up Wikidata a city is an organisation.
   */
  labelsOf(type: string, parentsOf: (type: string) => string[]): string[] {
    const prefix = type.startsWith(SUBCLASS_OF) ? SUBCLASS_OF : ''
    const labels = new Set<string>()
    let level = [shortTypeId(classOf(type))]
    const seen = new Set(level)
    for (let step = 0; level.length > 0 && step <= MAX_STEPS_UP; step++) {
      const mapped = level.map((one) => this.mapped(prefix + one))
      const isNearest = labels.size === 0
      for (const label of mapped.flatMap((found) => found ?? [])) {
        const implied = this.hierarchy.withAncestors([label])
        if (isNearest || implied.some((one) => labels.has(one))) for (const one of implied) labels.add(one)
      }
      if (labels.size === 0 && mapped.some(Boolean)) break
      level = level
        .flatMap((one, at) => (mapped[at] ? [] : parentsOf(one)))
        .filter((one) => !seen.has(one) && seen.add(one))
    }
    return [...labels].sort()
  }

  private mapped(type: string): string[] | undefined {
    const listed = this.map.get(type) ?? this.foldedMap.get(foldTypeName(type))
    const fitted = listed?.flatMap((label) => this.fit(label) ?? [])
    if (listed?.length === 0 || fitted?.length) return fitted
    // A type that is itself a label needs no map, as with Freebase's types and TypeNet.
    const label = this.labelNamed(type)
    return label ? [label] : undefined
  }
}
