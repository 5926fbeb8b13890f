import { listFiles } from '@main/files/list-files'
import { packagePath } from '@main/files/package-path'
import { UserError } from '@shared/errors'
import { openInputs } from '../inputs'
import { findLayout, forEachRow, skipTitleRows } from '../table'
import { BUILT_IN_VOCABULARIES, looksLikeTypeId, shortTypeId } from './type-ids'

/** A knowledge base's type → the labels that it stands for. With none, the type and its subclasses get no label. */
export type TypeMap = Map<string, string[]>

const NO_LABEL = '-'
const SHAPE = 'Each row of a type map needs a type and a label, with a tab or a comma between them.'

const namesColumns = ([first = '', second = '']: string[]) =>
  /^([a-z]+[ _])?(type|class|id|from|source)$/i.test(first) && /^([a-z]+[ _])?(labels?|types?|to|target)$/i.test(second)
const isLabelFirst = ([first = '', second = '']: string[] = []) =>
  /labels?$/i.test(first) && namesColumns([second, first])
/** A row without its label, or with a space for the separator. */
const isDamagedRow = (cell: string) => /^\S+( +\/\S+)+$/.test(cell) || (!cell.includes(' ') && looksLikeTypeId(cell))

/** Rows of a type and its labels. Further cells that are not paths are notes, as are rows that begin with #. */
export async function readTypeMap(path: string): Promise<TypeMap> {
  const map: TypeMap = new Map()
  for await (const input of openInputs(await listFiles([path]), {})) {
    const isHeader = (cells: string[]) => namesColumns(cells) || isLabelFirst(cells)
    const layout = skipTitleRows(findLayout(input.head, isHeader), isDamagedRow)
    const isSwapped = isLabelFirst(layout.sample[layout.headerAt])
    await forEachRow(input, layout, (row) => {
      const [first = '', second = '', ...more] = row.cells
      const [written, label] = isSwapped ? [second, first] : [first, second]
      if (written.startsWith('#')) return
      if (!written || !label || written.includes('\n')) throw new UserError(SHAPE, row)
      const type = shortTypeId(written)
      const labels = [label, ...more.filter((cell) => cell.startsWith('/'))].flatMap((cell) =>
        cell.split(/[|;,]| (?=\/)/),
      )
      if (!map.has(type)) map.set(type, [])
      map.get(type)!.push(...labels.map((one) => one.trim()).filter((one) => one && one !== NO_LABEL))
    })
  }
  if (map.size === 0) throw new UserError(`there are no types here. ${SHAPE}`, { file: path })
  return map
}

/** Swaps the columns of a map without a header whose first column has only labels, and whose second has none. */
export function orientTypeMap(map: TypeMap, isLabel: (text: string) => boolean): TypeMap {
  const pairs = [...map].flatMap(([first, seconds]) => seconds.map((second) => [first, second] as const))
  if (pairs.length === 0 || !pairs.every(([first, second]) => isLabel(first) && !isLabel(second))) return map
  const byType = Map.groupBy(pairs, ([, type]) => shortTypeId(type))
  return new Map(Array.from(byType, ([type, rows]) => [type, rows.map(([label]) => label)]))
}

/** The user's map, and Handbox's own for Wikidata and for DBpedia where the user's says nothing of that source. */
export async function withBuiltInMaps(own: TypeMap = new Map()): Promise<TypeMap> {
  const map = new Map(own)
  for (const [name, pattern] of Object.entries(BUILT_IN_VOCABULARIES)) {
    if ([...own.keys()].some((type) => pattern.test(type))) continue
    for (const entry of await readTypeMap(packagePath('resources', 'type-maps', `${name}.tsv`))) map.set(...entry)
  }
  return map
}
