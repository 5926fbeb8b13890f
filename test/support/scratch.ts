import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll } from 'vitest'

const root = mkdtempSync(join(tmpdir(), 'handbox tést '))
afterAll(() => rmSync(root, { recursive: true, force: true }))

/** A new folder holding `files`, removed after the test file. Its path has a space and an accent on purpose. */
export function scratch(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(root, 'case-'))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  return folder
}

export const jsonLines = (records: unknown[]) => records.map((record) => JSON.stringify(record) + '\n').join('')
