import { UserError } from '@shared/errors'
import type { Input } from '../inputs'
import { findLayout, forEachRow, type Layout, skipTitleRows } from '../table'
import { normaliseTarget, normaliseTitle } from '../titles'
import type { AddFact } from './facts'
import { looksLikeTypeId } from './type-ids'

/** Headings for the title, the likeliest first. Several columns may hold each of the others: "Type 1", "Type 2". */
const TITLE = [/^((page|article|wikipedia) )?title$/, /^(page|article)$/, /^(entity( name)?|name|term)$/]
const TYPES = /^(entity )?(types?|labels?|class(es)?|category|categories)( ?\d+)?$/
const ALIASES = /^(alias(es)?|synonyms?|other names?|also known as|aka)( ?\d+)?$/
const REDIRECTS = /^redirects?( ?\d+)?$/
const FROM = /^(from|source|redirect( from)?|old( title)?|alias|title)$/
const TO = /^(to|target|redirects? to|destination|new( title)?)$/

const HOW_TO_HEAD = 'Put a header above the rows: title, types and, if there are any, aliases.'

const headings = (cells: string[]) =>
  cells.map((cell) =>
    cell
      .toLowerCase()
      .replace(/\(s\)/, 's')
      .replace(/[\s_]+/g, ' '),
  )
const columns = (header: string[], heading: RegExp) =>
  headings(header).flatMap((name, at) => (heading.test(name) ? [at] : []))
const titleColumn = (header: string[]) => TITLE.flatMap((heading) => columns(header, heading))[0]
const isEntityHeader = (cells: string[]) =>
  titleColumn(cells) !== undefined && [TYPES, ALIASES, REDIRECTS].some((heading) => columns(cells, heading).length > 0)
const isRedirectHeader = (cells: string[]) => columns(cells, FROM).length > 0 && columns(cells, TO).length > 0

export interface Table {
  kind: 'entities' | 'redirects'
  layout: Layout
}

/** A table of entities has a header. Two columns of titles are redirects, with or without one. */
export function recogniseTable({ head, file }: Input, isLabel: (text: string) => boolean): Table | undefined {
  const layout = skipTitleRows(findLayout(head, (cells) => isRedirectHeader(cells) || isEntityHeader(cells)))
  const header = layout.sample[layout.headerAt]
  if (header) return { kind: isRedirectHeader(header) ? 'redirects' : 'entities', layout }

  const body = layout.sample.slice(layout.titleRowCount)
  const rows = body.filter((cells) => cells.length > 1)
  const mostRows = (test: (cells: string[]) => boolean) => rows.filter(test).length > body.length / 2
  const namesType = (cell: string) => looksLikeTypeId(cell) || isLabel(cell.split(/[|;,]/)[0]!)
  if (mostRows(([first = '']) => looksLikeTypeId(first)))
    throw new UserError('the rows begin with types, not titles. If this is a type map, give it as the type map.', {
      file,
    })
  if (mostRows((cells) => cells.slice(1).some(namesType)))
    throw new UserError(`no row names the columns. ${HOW_TO_HEAD}`, { file })
  // With commas, two columns might as well be lines of prose.
  return layout.delimiter === '\t' && mostRows((cells) => cells.length === 2)
    ? { kind: 'redirects', layout }
    : undefined
}

export function readTable(input: Input, { kind, layout }: Table, add: AddFact): Promise<void> {
  return kind === 'entities' ? readEntities(input, layout, add) : readRedirects(input, layout, add)
}

function readEntities(input: Input, layout: Layout, add: AddFact): Promise<void> {
  const header = layout.sample[layout.headerAt]!
  const titleAt = titleColumn(header)!
  const [typesAt, aliasesAt, redirectsAt] = [
    columns(header, TYPES),
    columns(header, ALIASES),
    columns(header, REDIRECTS),
  ]
  return forEachRow(input, layout, (row) => {
    const { cells } = row
    const values = (from: number[], separator: RegExp) =>
      from.flatMap((at) => cells[at]?.split(separator).map((value) => value.trim()) ?? []).filter(Boolean)
    if (cells.length > header.length)
      throw new UserError(
        `the row has ${cells.length} cells, but the header has ${header.length}. Put quotation marks around a cell that holds the separator.`,
        row,
      )
    const written = cells[titleAt] ?? ''
    if (written.includes('\n'))
      throw new UserError('the title runs over several lines. Close its quotation mark, or double it.', row)
    const title = normaliseTitle(written)
    if (!title) throw new UserError('the row has no title. Fill it in, or remove the row.', row)
    // A comma parts types, but not names: "Paris, Texas" is one.
    add({
      kind: 'entity',
      title,
      types: values(typesAt, /[|;,\n]| (?=\/|Q\d|dbo:)/i),
      aliases: values(aliasesAt, /[|;\n]/),
    })
    for (const from of values(redirectsAt, /[|;\n]/)) add({ kind: 'redirect', from: normaliseTitle(from), to: title })
  })
}

function readRedirects(input: Input, layout: Layout, add: AddFact): Promise<void> {
  const header = layout.sample[layout.headerAt] ?? ['from', 'to']
  const [fromAt, toAt] = [columns(header, FROM)[0]!, columns(header, TO)[0]!]
  return forEachRow(input, layout, (row) => {
    const { cells } = row
    const [from, to] = [cells[fromAt], cells[toAt]]
    if (!from || !to || cells.length > header.length || (from + to).includes('\n'))
      throw new UserError(
        'a redirect is two cells: a title, and the title that it leads to. Mend or remove the row.',
        row,
      )
    const target = normaliseTarget(to)
    if (target) add({ kind: 'redirect', from: normaliseTitle(from), to: target })
  })
}
