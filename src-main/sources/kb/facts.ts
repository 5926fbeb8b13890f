/** Part of what is known of one entity. Parts with the same title are merged, also across files. */
export interface EntityFacts {
  kind: 'entity'
  /** Normalised. Facts without a title count once other facts with the same `id` give one. */
  title?: string
  id?: string
  types: string[]
  aliases: string[]
}

export type Fact =
  | EntityFacts
  | { kind: 'redirect'; from: string; to: string }
  | { kind: 'redirect-to-id'; from: string; id: string }
  | { kind: 'subclass'; child: string; parent: string }

export type AddFact = (fact: Fact) => void

/** The type of an entity that is itself a class: pizza is not an instance of food, but a subclass of it. */
export const SUBCLASS_OF = 'subclass of '

/** The class that a type names, whether the entity is an instance or a subclass of it. */
export const classOf = (type: string) => (type.startsWith(SUBCLASS_OF) ? type.slice(SUBCLASS_OF.length) : type)
