import { SUBCLASS_OF } from './facts'

interface Statement {
  rank?: string
  mainsnak?: { datavalue?: { value?: { 'numeric-id'?: number; id?: string } } }
  qualifiers?: Record<string, unknown>
}

/** The parts of Wikibase's JSON that matter here. Empty objects are sometimes written as empty lists. */
export interface WikidataEntity {
  id: string
  labels?: Record<string, { value?: string } | undefined>
  aliases?: Record<string, { value?: string }[] | undefined>
  claims?: Record<string, Statement[] | undefined>
  sitelinks?: Record<string, { title?: string } | undefined>
}

const INSTANCE_OF = 'P31'
const OCCUPATION = 'P106'
const SUBCLASS = 'P279'
const PARENT_TAXON = 'P171'
const END_TIME = 'P582'
const HUMAN = 'Q5'
/** `mul` holds the names that are the same in most languages. */
export const LANGUAGES = ['en', 'mul']

/** An entity's types, the classes above it, and its English names. */
export function describeEntity(entity: WikidataEntity) {
  const statements = (property: string) => (entity.claims?.[property] ?? []).filter(({ rank }) => rank !== 'deprecated')
  // A city that was once a state is a city. What has ended altogether is what it was.
  const current = statements(INSTANCE_OF).filter(({ qualifiers }) => !qualifiers?.[END_TIME])
  const classes = itemsOf(current.length > 0 ? current : statements(INSTANCE_OF))
  const parents = itemsOf([...statements(SUBCLASS), ...statements(PARENT_TAXON)])
  // Fictional characters have occupations too, and are not people for that.
  const occupations = classes.includes(HUMAN) ? itemsOf(statements(OCCUPATION)) : []
  const names = LANGUAGES.flatMap((language) => [entity.labels?.[language], ...(entity.aliases?.[language] ?? [])])
  return {
    types: [...classes, ...occupations, ...parents.map((parent) => SUBCLASS_OF + parent)],
    parents,
    aliases: [...new Set(names.flatMap((name) => (typeof name?.value === 'string' ? [name.value] : [])))],
  }
}

/** Statements of "no value" and "unknown value" name no item. Older dumps give only the number. */
function itemsOf(statements: Statement[]): string[] {
  return statements.flatMap(({ mainsnak }) => {
    const value = mainsnak?.datavalue?.value
    return value?.id ?? (value?.['numeric-id'] ? `Q${value['numeric-id']}` : [])
  })
}
