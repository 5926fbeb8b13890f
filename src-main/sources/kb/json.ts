import { type Line, MAX_LINE_BYTES, parseJsonLine, wholeText } from '@main/files/lines'
import { type Place, UserError } from '@shared/errors'
import type { Input } from '../inputs'
import { filledLines, type JsonRecord, parseRecord } from '../json-records'
import { normaliseTitle } from '../titles'
import { addEntryRecord } from './entry-json'
import type { AddFact } from './facts'
import { describeEntity, type WikidataEntity } from './wikidata-entity'

const SITE = 'enwiki'

/** JSON lines, a Wikidata dump (a list with an entity on each line), or one JSON document of either kind of record. */
export async function readJsonKb(input: Input, add: AddFact): Promise<void> {
  const { head, file } = input
  const isDump = /^\s*\[[ \t\r]*\n\s*\{[ \t]*"/.test(head)
  if (!isDump && /^\s*(\[|\{\s*\n)/.test(head)) return readDocument(input, add)

  let last: Line | undefined
  for await (const lines of filledLines(input))
    for (const line of lines) {
      last = line
      if (isDump && /^\s*[[\]]\s*$/.test(line.text)) continue
      addRecord(parseRecord(isDump ? { ...line, text: withoutComma(line.text) } : line), line, add)
    }
  if (isDump && last?.text.trim() !== ']')
    throw new UserError(
      'the dump ends without its closing ], so it is cut short. Download it again, or add a line with ].',
      {
        file,
        line: last?.line,
      },
    )
}

function withoutComma(text: string): string {
  const trimmed = text.trimEnd()
  return trimmed.endsWith(',') ? trimmed.slice(0, -1) : trimmed
}

async function readDocument({ bytes, file }: Input, add: AddFact): Promise<void> {
  const text = await wholeText(bytes, file, MAX_LINE_BYTES)
  if (text === undefined)
    throw new UserError(`one JSON document may be ${MAX_LINE_BYTES >> 20} MB at most. Put one record on each line.`, {
      file,
    })
  for (const record of [parseJsonLine({ text, file, line: 1 })].flat()) addRecord(Object(record), { file }, add)
}

function addRecord(record: JsonRecord, place: Place, add: AddFact): void {
  // As Special:EntityData and the API wrap them.
  if (record.entities && !record.title)
    for (const entity of Object.values(record.entities)) addWikidata(entity, place, add)
  else if (!('types' in record) && ('claims' in record || 'labels' in record || 'sitelinks' in record))
    addWikidata(record as unknown as WikidataEntity, place, add)
  else addEntryRecord(record, place, add)
}

function addWikidata(entity: WikidataEntity, place: Place, add: AddFact): void {
  const { title, types, parents, aliases } = describeOrRefuse(entity, place)
  for (const parent of parents) add({ kind: 'subclass', child: entity.id, parent })
  if (title) add({ kind: 'entity', title, types, aliases })
}

/** Checking every field first would double the time that a dump takes. */
function describeOrRefuse(entity: WikidataEntity, place: Place) {
  try {
    const described = { ...describeEntity(entity), title: normaliseTitle(entity.sitelinks?.[SITE]?.title ?? '') }
    const names = [entity.id, described.title, ...described.types, ...described.parents]
    if (names.every((text) => typeof text === 'string')) return described
  } catch (error) {
    if (!(error instanceof TypeError)) throw error
  }
  throw new UserError("this is not an entity as Wikidata's JSON dumps write it. Mend or remove it.", place)
}
