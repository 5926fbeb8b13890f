import { basename } from 'node:path'
import { readBytes, readHead } from '@main/files/bytes'
import { BARE_RETURNS, type Line, readLines } from '@main/files/lines'
import type { Input } from '@main/sources/inputs'
import { CODE_FENCE, findLayout, forEachRow, isNamedCsv, type Layout } from '@main/sources/table'
import { type Place, UserError } from '@shared/errors'
import { findTitleEnd, isLoneHeader } from './hierarchy-title'

/** What one line or row of a hierarchy file says about a type. */
export interface Declaration {
  label: string
  definition?: string
  /** Given by an edge or a filled cell, which makes the file a graph. Empty for a root. */
  parents?: string[]
  /** Whether this is a line of a label, a tab and perhaps a definition, as `formatHierarchy` writes for each type. */
  hasTab?: boolean
}

type Visit = (declaration: Declaration, place: Required<Place>) => void

const FIELD_SEPARATOR = /\t|<sep>/
/** No label begins with a quotation mark, so a spreadsheet wrote this. */
const QUOTED_ROW = /^"[^"\r\n]*"\t"/m

const COLUMNS = {
  label: /^((entity )?types?|labels?|names?|paths?|child)$/i,
  definition: /^(definition|description)s?$/i,
  parents: /^(parent|supertype)s?$/i,
}

/** Reads a spreadsheet's table if the file has a header or is named .csv, and otherwise a type or an edge a line. */
export async function forEachDeclaration(file: string, visit: Visit): Promise<void> {
  const head = await readHead(file)
  const layout = findLayout(head, isHeader)
  if (layout.headerAt >= 0 || isNamedCsv(file) || QUOTED_ROW.test(head))
    return readTable({ file, name: basename(file), chosen: true, head, bytes: readBytes(file) }, layout, visit)

  const titleEnd = findTitleEnd(head, FIELD_SEPARATOR)
  let margin: number | undefined
  for await (const line of readLines(file)) {
    const text = line.text.trim()
    if (!text || text.startsWith('#') || CODE_FENCE.test(text) || line.line <= titleEnd) continue
    const declaration = parseLine(text, line)
    // An outline read as a flat list would lose its nesting without a word.
    const indent = line.text.search(/\S/)
    if (!declaration.parents && !text.startsWith('/') && indent !== (margin ??= indent)) {
      const advice = 'To put a type under another, write /parent/child or child -> parent.'
      throw new UserError(`this name is indented differently from those above it. ${advice}`, line)
    }
    visit(declaration, { file, line: line.line })
  }
}

function parseLine(text: string, line: Line): Declaration {
  if (text.includes('\r')) throw new UserError(BARE_RETURNS, line)
  const [label = '', ...rest] = text.split(FIELD_SEPARATOR).map((field) => field.trim())
  if (label.includes('->')) {
    const [child = '', parent, ...more] = text.split('->').map((end) => end.trim())
    if (more.length > 0) throw new UserError('there are several arrows. Put one child -> parent on each line.', line)
    return { label: child, parents: parent ? [parent] : [] }
  }
  if (/^[^{[].*[,;|]/.test(label) && !FIELD_SEPARATOR.test(line.text)) {
    const advice = 'Put a tab after the type, or give the file a header such as type,definition.'
    throw new UserError(`it is not clear where the type's name ends. ${advice}`, line)
  }
  const [definition, ...more] = rest.filter(Boolean)
  if (more.length > 0)
    throw new UserError('there are over two columns. Name them in a header, such as type, parent and definition.', line)
  return { label, definition, hasTab: line.text.includes('\t') }
}

/** One word is not enough, since "type" and "name" are also types in a flat list. */
function isHeader(cells: string[]): boolean {
  const has = (column: RegExp) => cells.some((cell) => column.test(cell))
  return has(COLUMNS.label) && (has(COLUMNS.definition) || has(COLUMNS.parents))
}

function readTable(input: Input, layout: Layout, visit: Visit): Promise<void> {
  const [first = []] = layout.sample
  const titleEnd = layout.headerAt < 0 ? findTitleEnd(input.head, layout.delimiter) : 0
  const headerAt = layout.headerAt < 0 && first.length === 1 && COLUMNS.label.test(first[0]!) ? 0 : layout.headerAt
  const underTitle = headerAt < 0 && titleEnd === 0 && layout.sample.slice(1, 3).find(isLoneHeader)
  if (underTitle) {
    const advice = 'If it is a header, remove the rows above it. If it is a type, put the header "type" at the top.'
    throw new UserError(`it is not clear what "${underTitle[0]}" is. ${advice}`, { file: input.file })
  }
  const header = layout.sample[headerAt] ?? ['type', 'definition']
  const [label, definition, parents] = Object.values(COLUMNS).map((name) => header.findIndex((cell) => name.test(cell)))
  const names = new Set(layout.sample.map((cells) => cells[label!]))
  const parted = (text: string, separator: string) => text.split(separator).flatMap((part) => part.trim() || [])
  return forEachRow(input, { ...layout, headerAt }, ({ cells, ...place }) => {
    const name = cells[label!] ?? ''
    // An id or a colour in another column may begin with # too.
    if (place.line <= titleEnd || isHeader(cells) || (name || cells[0]!).startsWith('#')) return
    names.add(name)
    if (cells.length > header.length)
      throw new UserError('this row has more cells than there are columns. Put quotation marks round its text.', place)
    const above = parted(cells[parents!] ?? '', '|').flatMap((text) => (names.has(text) ? text : parted(text, ';')))
    visit({ label: name, definition: cells[definition!], ...(above.length > 0 && { parents: above }) }, place)
  })
}
