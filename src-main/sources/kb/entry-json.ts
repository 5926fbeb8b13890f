import { type Place, UserError } from '@shared/errors'
import type { JsonRecord } from '../json-records'
import { normaliseTitle } from '../titles'
import type { AddFact } from './facts'

const SHAPE =
  'Each line needs "title" and "types", and may have "aliases" and "redirects"; these three are lists of text.'

/** One line of a JSON-lines knowledge base: an entity, or `{type, parents}` for a class. */
export function addEntryRecord(record: JsonRecord, place: Place, add: AddFact): void {
  if (typeof record.type === 'string' && 'parents' in record) {
    for (const parent of list(record, 'parents', place)) add({ kind: 'subclass', child: record.type, parent })
    return
  }
  const title = typeof record.title === 'string' ? normaliseTitle(record.title) : ''
  if (!title) throw new UserError(`"title" is missing. ${SHAPE}`, place)
  if (!('types' in record || 'aliases' in record || 'redirects' in record))
    throw new UserError(
      `"types" is missing${'text' in record ? ', and this looks like a corpus' : ''}. ${SHAPE}`,
      place,
    )
  add({ kind: 'entity', title, types: list(record, 'types', place), aliases: list(record, 'aliases', place) })
  for (const from of list(record, 'redirects', place)) add({ kind: 'redirect', from: normaliseTitle(from), to: title })
}

function list(record: JsonRecord, field: string, place: Place): string[] {
  const value = record[field] ?? []
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value.map((item) => item.trim())
  throw new UserError(`"${field}" is not a list of text. ${SHAPE}`, place)
}
