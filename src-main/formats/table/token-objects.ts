// Token tables in JSON, with one object for each token. A sentence may be a list of such objects.
import { UserError } from '@shared/errors'
import type { Entry, JsonObject, Reading } from '../format'
import { hasName } from '../mapping'
import type { RecordSource } from '../records/read-records'
import { brief, isObject, isStringList } from '../shape'
import { sampleTable, type TableSample } from './layout'
import { TableReader } from './read-table'
import { isOutsideTag } from './tags'

const MAX_SAMPLE_ROWS = 3000

/** Throws a `UserError` unless `source` is one token or a list of tokens. */
function parseTokens(source: RecordSource): { tokens: JsonObject[]; isSentence: boolean } {
  const value = source.parse()
  const tokens: unknown[] = Array.isArray(value) ? value : [value]
  const isFlat = (field: unknown) => typeof field !== 'object' || field === null || isStringList(field)
  if (tokens.every((token): token is JsonObject => isObject(token) && Object.values(token).every(isFlat)))
    return { tokens, isSentence: Array.isArray(value) }
  throw new UserError(`${brief(value)} is not a token with its tag. Mend or remove it.`, source.place)
}

function getCells(token: JsonObject, names: string[]): string[] {
  return names.map((name) => (typeof token[name] === 'object' ? '' : String(token[name] ?? '').trim()))
}

/** The table that `sources` begin, if each of them is a token with a tag, or a list of those. */
export function sampleTokenObjects(sources: RecordSource[]): TableSample | undefined {
  const isWord = (token: JsonObject, name: string) =>
    hasName(name, 'token') && /^\S+$/.test(getCells(token, [name])[0]!)
  const rows: JsonObject[] = []
  for (const source of sources) {
    try {
      const { tokens, isSentence } = parseTokens(source)
      if (rows.length > 0 && (isSentence || source.startsGroup)) rows.push({})
      rows.push(...tokens.slice(0, MAX_SAMPLE_ROWS))
    } catch (error) {
      if (!(error instanceof UserError)) throw error
    }
    if (!rows[0] || !Object.keys(rows[0]).some((name) => isWord(rows[0]!, name))) return undefined
    if (rows.length >= MAX_SAMPLE_ROWS) break
  }
  const names = [...new Set(rows.flatMap(Object.keys))]
  const joinCells = (cells: string[]) => cells.map((cell) => cell.replaceAll('\t', ' ')).join('\t')
  const table = sampleTable([names, ...rows.map((row) => getCells(row, names))].map(joinCells))
  // Without an O, these are only the entities of a text, or one-word texts with their classes.
  const hasTags = table?.candidates.some(({ values, scheme }) =>
    scheme.isNumbered ? names.some((name) => /^(token|word)s?$/i.test(name)) : values.some(isOutsideTag),
  )
  return hasTags && table?.headerLine === 1 ? { ...table, headerLine: undefined } : undefined
}

export async function* readTokenObjects(
  file: string,
  batches: AsyncIterable<RecordSource[]>,
  sample: TableSample,
  reading: Reading,
): AsyncGenerator<Entry> {
  const reader = new TableReader(file, sample, reading)
  const names = sample.columns.map(({ name = '' }) => name)
  const takeEntries = () => reader.entries.splice(0).map((entry): Entry => ({ ...entry, format: 'table' }))
  for await (const batch of batches) {
    for (const source of batch)
      try {
        if (source.startsGroup) reader.addBlankRow()
        const { tokens, isSentence } = parseTokens(source)
        for (const token of tokens) reader.addRow(getCells(token, names), source.place.line!)
        if (isSentence) reader.addBlankRow()
      } catch (error) {
        if (!(error instanceof UserError)) throw error
        reader.addBadRow(error)
      }
    yield* takeEntries()
  }
  reader.finishFile()
  yield* takeEntries()
}
