/** The short form of a type that is given as an address: `Q5`, `dbo:Band` or `/people/person`. */
export function shortTypeId(type: string): string {
  if (!type.includes(':')) return type
  return type
    .replace(/^<(.*)>$/, '$1')
    .replace(/^(?:wd:|https?:\/\/(?:www\.)?wikidata\.org\/(?:entity|wiki)\/)(Q\d+)$/i, '$1')
    .replace(/^https?:\/\/dbpedia\.org\/ontology\//i, 'dbo:')
    .replace(/^https?:\/\/rdf\.freebase\.com\/ns\/(.*)/i, (_, id: string) => '/' + id.replaceAll('.', '/'))
}

/** The ids for which Handbox has a map of its own, by the name of the map's file. */
export const BUILT_IN_VOCABULARIES = { wikidata: /^(subclass of )?Q\d+$/i, dbpedia: /^dbo:/i }

export function looksLikeTypeId(text: string): boolean {
  return /^(\/\w|Q\d+\b|dbo:)/i.test(shortTypeId(text))
}

const IDEOLOGIES = new Set(['/government/political_ideology', 'q12909644', 'dbo:ideology'])

export const isIdeology = (type: string) => IDEOLOGIES.has(shortTypeId(type).toLowerCase())
