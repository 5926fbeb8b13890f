import type { z } from 'zod'
import { readText } from '@main/files/lines'
import { UserError } from '@shared/errors'
import { parseSchema } from '@shared/schema-errors'

/** One of a model folder's JSON files, checked against `schema`. */
export async function readJsonFile<T>(file: string, schema: z.ZodType<T>): Promise<T> {
  const text = await readText(file)
  const createError = (problem: string) => new UserError(`${problem} Copy or download the model again.`, { file })
  let content: unknown
  try {
    content = JSON.parse(text)
  } catch {
    throw createError('this is not valid JSON.')
  }
  return parseSchema(schema, content, 'the content', createError)
}
