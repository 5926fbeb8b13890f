import type { z } from 'zod'
import { UserError, type Place } from '@shared/errors'
import { abbreviateValue, parseSchema } from '@shared/schema-errors'
import type { JsonObject } from './format'

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function isStringList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string')
}

export function isEmptyValue(value: unknown): boolean {
  return value === undefined || value === null || value === '' || (Array.isArray(value) && value.length === 0)
}

/** The record as the schema types it, or an error that names the first field at fault. */
export function checked<T>(schema: z.ZodType<T>, record: unknown, place: Place): T {
  const createError = (problem: string) => new UserError(`${problem} Mend or remove the record.`, place)
  return parseSchema(schema, record, 'the record', createError)
}

/** A value as JSON, short enough for a message. */
export const brief = (value: unknown): string => abbreviateValue(value ?? null)
