import type { Line } from '@main/files/lines'
import { UserError } from '@shared/errors'
import type { Input } from '../inputs'
import { filledLines } from '../json-records'
import { normaliseTitle } from '../titles'
import type { AddFact, EntityFacts } from './facts'
import { shortTypeId } from './type-ids'

/** Subject, predicate, and either an address or a literal with its language. Quads have a fourth part. */
const TRIPLE =
  /^\s*(?:<([^>]*)>|_:\S+)\s+<([^>]*)>\s+(?:<([^>]*)>|"(.*)"(?:@([\w-]+)|\^\^<[^>]*>)?|\S+)(?:\s+<[^>]*>)?\s*\.\s*$/s
const DBPEDIA = /^https?:\/\/dbpedia\.org\/resource\//
const FREEBASE = 'http://rdf.freebase.com/'
const TYPE = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#type'
const SUBCLASS = 'http://www.w3.org/2000/01/rdf-schema#subClassOf'
const DBPEDIA_REDIRECT = /\/(?:ontology\/wikiPageRedirects|property\/redirect)$/
const ESCAPES: Record<string, string> = { t: '\t', n: '\n', r: '\r' }

export const isTriples = ({ head }: Input) => /^(?:[ \t\r]*(?:#.*)?\r?\n)*(?:<\w+:[^>\s]*>|_:\S+)\s+<\w+:/.test(head)

/** DBpedia's and Freebase's N-Triples, in any order and split over any files. */
export async function readTriples(input: Input, add: AddFact): Promise<void> {
  // Dumps keep an entity's triples together, so gathering them saves most of the rows.
  let entity: EntityFacts | undefined
  let entitySubject = ''
  const about = (subject: string): EntityFacts => {
    if (entity && subject === entitySubject) return entity
    if (entity) add(entity)
    entitySubject = subject
    const name = DBPEDIA.test(subject) ? { title: dbpediaTitle(subject) } : { id: shortTypeId(subject) }
    return (entity = { kind: 'entity', ...name, types: [], aliases: [] })
  }

  const read = (line: Line) => {
    const [triple, subject = '', predicate = '', object, literal = '', language] = TRIPLE.exec(line.text) ?? []
    if (!triple)
      throw new UserError('this is not a triple. Each line needs <subject> <predicate> object and a full stop.', line)
    if (object && predicate === SUBCLASS)
      add({ kind: 'subclass', child: shortTypeId(subject), parent: shortTypeId(object) })
    else if (object && DBPEDIA.test(subject)) {
      // Name__1 is a part of the page Name, such as one stage of a career.
      if (predicate === TYPE && !subject.includes('__')) about(subject).types.push(shortTypeId(object))
      else if (DBPEDIA_REDIRECT.test(predicate))
        add({ kind: 'redirect', from: dbpediaTitle(subject), to: dbpediaTitle(object) })
    } else if (subject.startsWith(FREEBASE)) {
      const property = predicate.slice(FREEBASE.length)
      const key =
        property === 'ns/type.object.key'
          ? literal
          : property.startsWith('key/wikipedia.')
            ? `/wikipedia/${property.slice(14)}/${literal}`
            : ''
      if (object && (property === 'ns/type.object.type' || predicate === TYPE))
        about(subject).types.push(shortTypeId(object))
      else if (language === 'en' && (property === 'ns/common.topic.alias' || property === 'ns/type.object.name'))
        about(subject).aliases.push(unescape(literal))
      else if (key.startsWith('/wikipedia/en_title/')) about(subject).title = freebaseTitle(key)
      else if (key.startsWith('/wikipedia/en/'))
        add({ kind: 'redirect-to-id', from: freebaseTitle(key), id: shortTypeId(subject) })
    }
  }

  for await (const lines of filledLines(input)) for (const line of lines) if (!/^\s*#/.test(line.text)) read(line)
  if (entity) add(entity)
}

const dbpediaTitle = (address: string) => normaliseTitle(unescape(address.replace(DBPEDIA, '')))

/** Freebase's keys write a comma as $002C. */
function freebaseTitle(key: string): string {
  const name = key.slice(key.lastIndexOf('/') + 1)
  return normaliseTitle(name.replace(/\$([0-9A-F]{4})/g, (_, code: string) => String.fromCharCode(parseInt(code, 16))))
}

function unescape(text: string): string {
  return text.replace(
    /\\(?:u([0-9a-fA-F]{4})|U(00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})|(.))/g,
    (_, short, long, character) =>
      character ? (ESCAPES[character] ?? character) : String.fromCodePoint(parseInt(short ?? long, 16)),
  )
}
