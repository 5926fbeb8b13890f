import { existsSync } from 'node:fs'
import { MAX_LINE_BYTES, readText } from '@main/files/lines'
import { packagePath } from '@main/files/package-path'
import { Patch } from '@shared/analysis/patch'
import { PATCH_NAMES } from '@shared/analysis/report'
import { UserError } from '@shared/errors'
import { parseSchema } from '@shared/schema-errors'

const EXAMPLE = 'A patch reads {"gold": [{"label": "/old", "to": "/new"}]}.'

/** A built-in patch by its name, or a user's file. */
export async function loadPatch(source: string): Promise<Patch> {
  const isBuiltIn = PATCH_NAMES.some((name) => name === source)
  const file = isBuiltIn ? packagePath('resources', 'patches', `${source}.json`) : source
  if (!existsSync(file))
    throw new UserError(`there is no such patch. Name a file, or ${PATCH_NAMES.join(', ')}.`, { file })
  const text = await readText(file, MAX_LINE_BYTES)
  let content: unknown
  try {
    content = JSON.parse(text)
  } catch {
    throw new UserError(`this is not valid JSON. ${EXAMPLE}`, { file })
  }
  const data = parseSchema(Patch, content, 'the patch', (problem) => new UserError(`${problem} ${EXAMPLE}`, { file }))
  if (!data.gold.length && !data.predicted.length) throw new UserError(`this patch has no rules. ${EXAMPLE}`, { file })
  return data
}
