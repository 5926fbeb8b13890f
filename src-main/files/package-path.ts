import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

const load = createRequire(import.meta.url)
const root = dirname(load.resolve('handbox/package.json'))

export const VERSION: string = load('handbox/package.json').version

/** A path inside the installed package, the same from the source and from the build. */
export function packagePath(...segments: string[]): string {
  return join(root, ...segments)
}

/** The built file of one of the entries in electron.vite.config.ts, to start as a process or a worker. */
export function builtEntry(name: string): string {
  return packagePath('out', 'main', `${name}.js`)
}
