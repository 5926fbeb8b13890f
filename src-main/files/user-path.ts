import { homedir } from 'node:os'
import { resolve } from 'node:path'

/** A path typed in the window, where no shell has expanded `~`. */
export function userPath(typed: string, base = '.'): string {
  return resolve(base, typed.replace(/^~(?=$|[/\\])/, homedir))
}
