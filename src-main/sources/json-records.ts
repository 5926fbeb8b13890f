import { type Line, lineBatches, parseJsonLine } from '@main/files/lines'
import { UserError } from '@shared/errors'
import type { Input } from './inputs'

export type JsonRecord = Record<string, unknown>

/** Lines that are not blank, many at a time. */
export async function* filledLines({ bytes, file }: Input): AsyncGenerator<Line[]> {
  for await (const batch of lineBatches(bytes, file)) yield batch.filter((line) => /\S/.test(line.text))
}

export function parseRecord(line: Line): JsonRecord {
  const value = parseJsonLine(line)
  if (typeof value === 'object' && value && !Array.isArray(value)) return value as JsonRecord
  throw new UserError('this is not a JSON object. Put one {…} record on each line.', line)
}

/** By content, or by name, so that a broken first line is reported as one. */
export function isJsonLines({ head, name }: Input): boolean {
  return /^\s*\{[ \t]*"/.test(head) || /\.(jsonl|ndjson)$/i.test(name)
}
