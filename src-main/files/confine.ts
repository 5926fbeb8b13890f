// A folder from someone else may hold a link to any file of this user's. Such a link is never followed.
import { existsSync } from 'node:fs'
import { realpath } from 'node:fs/promises'
import { dirname, isAbsolute, relative, sep } from 'node:path'
import { UserError } from '@shared/errors'

export function isInside(folder: string, path: string): boolean {
  const inward = relative(folder, path)
  return inward.split(sep)[0] !== '..' && !isAbsolute(inward)
}

/** The real path of `path`, which must lie in one of the real paths `chosen`. */
export async function confined(path: string, chosen: string[]): Promise<string> {
  const real = await realpath(path)
  if (chosen.some((folder) => isInside(folder, real))) return real
  const advice = 'Put a copy in its place, or choose that path yourself.'
  throw new UserError(`this link leads out of the chosen folder, to ${real}. ${advice}`, { file: path })
}

/** For a file that is read only because it lies beside a chosen one, such as the text of a brat document. */
export async function checkCompanion(companion: string, chosen: string): Promise<void> {
  if (!existsSync(companion)) return
  await confined(companion, [await realpath(dirname(companion)), dirname(await realpath(chosen))])
}
