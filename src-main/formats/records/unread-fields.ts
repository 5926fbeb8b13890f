// Accounts for the fields of a record that are not read, so that no annotation is dropped without a report.
import { UserError, type Place } from '@shared/errors'
import type { Listener } from '../format'
import { hasName, normalizeName } from '../mapping'
import { brief, isEmptyValue } from '../shape'
import { getLeafName, isAnnotationName, splitTagSequence, type Fields } from './fields'
import { isOtherList, type RecordLayout } from './layout'
import { parseSpan } from './spans'

/** Fields that tools add to every record, and that nobody expects to be read. */
const BOOKKEEPING = /^(id|meta|metadata|Comments|relations|split|annotator|annotation_id|lead_time|\w+_at|tokens)(\.|$)/
const ENTITY_TYPE = /^(per|loc|org|gpe|misc|person|people|location|organi[sz]ation)s?$/i

interface ReadRecord {
  fields: Fields
  /** The fields whose spans are read. */
  spanFields: string[]
  content: string | string[]
  place: Place
}

/** Refuses a record with annotations in a form that is not understood, and names the other fields that are not read. */
export function checkUnreadFields(
  { fields, spanFields, content, place }: ReadRecord,
  layout: RecordLayout,
  listener: Listener,
): void {
  for (const [name, value] of fields) {
    if (isEmptyValue(value) || value === content || spanFields.includes(name) || name === layout.anchor?.field) continue
    if (name === 'relations') listener.notice('Relations are not read', place)
    else if (layout.spanFields.includes(name) && !Array.isArray(value))
      throw new UserError(`${brief(name)} should be a list of spans, not ${brief(value)}. Mend the record.`, place)
    else if (spanFields.length > 0) {
      const span = Array.isArray(value) && !name.startsWith('tokens.') ? parseSpan(value[0]) : undefined
      if (span && (span.hasType || !isOtherList(name))) listener.notice(`The field ${brief(name)} is not read`, place)
    } else if (resemblesAnnotations(name, value, content))
      throw new UserError(
        `${brief(name)} holds ${brief(value)}, which is neither spans with offsets nor a tag for each token. Give offsets, or read only the text (--annotation-fields "").`,
        place,
      )
    else if (/^(labels?|tags)$/.test(name)) listener.notice('Labels of a whole document are not read', place)
    else if (!BOOKKEEPING.test(name)) listener.notice(`The field ${brief(name)} is not read`, place)
  }
}

function resemblesAnnotations(name: string, value: unknown, content: string | string[]): boolean {
  if (BOOKKEEPING.test(name) && !name.startsWith('tokens.')) return false
  const [first] = [value].flat()
  const isPerToken = Array.isArray(value) && Array.isArray(content) && value.length === content.length
  if (isPerToken && hasName(name, 'tag') && isAnnotationName(name)) return true
  if (typeof first === 'string' && hasName(getLeafName(name), 'tag') && splitTagSequence(first)) return true
  if (/(^|_)start$/.test(name) && name !== 'start' && typeof value === 'number') return true
  if (typeof value === 'string' && /^\s*\[\s*[[{(]/.test(value)) return true
  // Offsets and a type in one string, as in "0:4:PER".
  if (typeof first === 'string' && isAnnotationName(name) && /^\(?\d+[ ,:-]+\d+[ ,:-]+\p{L}/u.test(first)) return true
  // Entities without offsets, as in `{"entity": "Oslo"}` and `{"LOC": ["Oslo"]}`.
  const namesEntity =
    /^(entity|mention)(_(text|name))?$/.test(normalizeName(name)) ||
    (Array.isArray(value) && ENTITY_TYPE.test(getLeafName(name)))
  if (namesEntity && typeof first === 'string' && content.includes(first)) return true
  const isEntityList = /(^|[._])(entities|ents|spans|mentions|annotations?|ner)($|\.)/i.test(name)
  return (
    isEntityList && !isOtherList(name) && (Array.isArray(value) || typeof value === 'string') && isAnnotationName(name)
  )
}
