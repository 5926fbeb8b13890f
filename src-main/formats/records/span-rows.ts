import type { Place } from '@shared/errors'
import { getRecordSplit } from '@main/held-out/split-names'
import type { JsonObject } from '../format'
import { hasName } from '../mapping'
import { isEmptyValue, isStringList } from '../shape'
import { isTextName } from './fields'
import { getOffsetValues, hasTypeField, isTypeName, parseSpan } from './spans'

interface PlacedRecord {
  record: JsonObject
  place: Place
}

const hasBlankOffsets = (record: JsonObject) => getOffsetValues(record).every((value) => value === '' || value === null)

/**
 * The field with the text, if `record` is a text with one span. A text without mentions has empty offsets, and with
 * `followsRow`, offsets that are not numbers belong to a damaged span.
 */
function findRowText(record: JsonObject, followsRow: boolean): string | undefined {
  // A row needs at least a text, a range and a type.
  if (Object.keys(record).length < 3 || !hasTypeField(record)) return undefined
  const hasSpan = parseSpan(record) !== undefined
  const isDamaged = followsRow && !getOffsetValues(record).includes(undefined)
  if (!hasSpan && !isDamaged && !hasBlankOffsets(record)) return undefined
  // Open Entity lists linked entities beside the mention that `labels` belong to.
  const hasOwnLabels = isStringList(record.labels) && record.labels.length > 0
  if (!hasOwnLabels && Object.values(record).some((value) => Array.isArray(value) && parseSpan(value[0])))
    return undefined
  const getLength = (name: string) => String(record[name]).length
  const texts = Object.keys(record).filter((name) => isTextName(name) && (hasSpan || record[name]))
  return texts.sort((a, b) => getLength(b) - getLength(a))[0]
}

/** Joins rows that each hold a text and one span, as in a CSV file with the columns `text,start,end,label`. */
export class SpanRowGrouper {
  private pending?: PlacedRecord & { key: unknown[]; spans: JsonObject[] }

  /** Returns the records that are complete. A record that is no such row passes through. */
  addRecord(record: JsonObject, place: Place): PlacedRecord[] {
    const name = findRowText(record, this.pending !== undefined)
    if (name === undefined) return [...this.flush(), { record, place }]
    const { [name]: content, ...item } = record
    const ids = Object.entries(item).filter(([field]) => hasName(field, 'documentId'))
    const split = getRecordSplit(record)
    const key = [content, split, ids[0]?.[1]]
    const complete = this.pending?.key.every((value, index) => value === key[index]) ? [] : this.flush()
    const spans: JsonObject[] = []
    this.pending ??= { record: { ...Object.fromEntries(ids), content, spans, split }, place, key, spans }
    const hasType = Object.keys(item).some((field) => isTypeName(field) && !isEmptyValue(item[field]))
    if (hasType || !hasBlankOffsets(item)) this.pending.spans.push(item)
    return complete
  }

  flush(): PlacedRecord[] {
    const complete = this.pending ? [this.pending] : []
    this.pending = undefined
    return complete
  }
}
