import { listFiles } from '@main/files/list-files'
import { UserError } from '@shared/errors'
import { type InputOptions, openInputs } from '../inputs'
import { isJsonLines } from '../json-records'
import type { AddFact } from './facts'
import { readJsonKb } from './json'
import { readTable, recogniseTable } from './tables'
import { isTriples, readTriples } from './triples'

const FORMATS =
  'A knowledge base is a CSV or TSV with the header title, types, aliases; a table of redirects with the header ' +
  'from, to; JSON lines with "title" and "types"; a Wikidata JSON dump; or N-Triples from DBpedia or Freebase.'

export interface ReadKbOptions extends InputOptions {
  /** Tells a table that has lost its header from a table of redirects. */
  isLabel: (text: string) => boolean
}

/** Gives every fact in these files, folders and archives to `add`. Returns what the user should know of them. */
export async function readKb(paths: readonly string[], add: AddFact, options: ReadKbOptions): Promise<string[]> {
  const warnings: string[] = []
  for await (const input of openInputs(await listFiles(paths), options)) {
    const { file, head } = input
    let facts = 0
    const count: AddFact = (fact) => {
      facts++
      add(fact)
    }
    if (isJsonLines(input) || /^\s*(\[\s*)?\{\s*"/.test(head)) await readJsonKb(input, count)
    else if (isTriples(input)) await readTriples(input, count)
    else {
      const table = recogniseTable(input, options.isLabel)
      if (table) await readTable(input, table, count)
      else if (input.chosen) throw new UserError(`${problemWith(head)} ${FORMATS}`, { file })
      if (table?.kind === 'redirects' && table.layout.headerAt < 0)
        warnings.push(`${file} has two columns and no header, so it was read as redirects.`)
    }
    if (facts === 0) warnings.push(`${file} gave no titles, types or redirects.`)
  }
  return warnings
}

function problemWith(head: string): string {
  if (head.includes('\0')) return 'this is not UTF-8 text. In a spreadsheet, save it as CSV UTF-8.'
  return head.trim() ? 'the format is not known, or the header is missing.' : 'the file is empty.'
}
