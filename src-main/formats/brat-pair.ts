import { existsSync } from 'node:fs'

function listLetterCases([first, ...rest]: string | string[]): string[] {
  return first ? listLetterCases(rest).flatMap((tail) => [first + tail, first.toUpperCase() + tail]) : ['']
}

const EXTENSIONS = { ann: listLetterCases('ann'), txt: listLetterCases('txt') }

/** The `.ann` or `.txt` file of the brat document that `path` belongs to, with its extension in any letter case. */
export function findBratFile(path: string, extension: keyof typeof EXTENSIONS): string | undefined {
  if (!/\.(ann|txt)$/i.test(path)) return undefined
  if (path.toLowerCase().endsWith(extension)) return path
  return EXTENSIONS[extension].map((spelling) => path.slice(0, -3) + spelling).find((file) => existsSync(file))
}
