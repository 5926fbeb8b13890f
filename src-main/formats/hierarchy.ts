// Hierarchy files have a type on each line, as `label`, `label<TAB>definition` or `label <sep> definition`, or an edge,
// as `child -> parent`. Paths imply their parents, except in a file with edges: TypeNet's labels only look like paths.
import { existsSync } from 'node:fs'
import { writeFileAtomic } from '@main/files/atomic'
import { checkCompanion } from '@main/files/confine'
import { packagePath } from '@main/files/package-path'
import { cellText, inertCell } from '@shared/cells'
import { type Place, UserError } from '@shared/errors'
import { Hierarchy, labelProblem, oneLine, pathParent, type TypeEntry } from '@shared/hierarchy'
import { createSpeller, foldTypeName } from '@shared/spellings'
import { forEachDeclaration } from './hierarchy-lines'
import { couldBeTitle, isLoneHeader } from './hierarchy-title'

const MAX_TYPES = 200_000
/** Above what the longest path can reach. A type's ancestors are listed for each of its mentions. */
const MAX_DEPTH = 200
const TOO_MANY = `there are over ${MAX_TYPES.toLocaleString('en')} types. Choose a smaller hierarchy.`

/**
 * The built-in 118 types for `figer`; otherwise a file of paths, of bare names or of edges. A label that differs from
 * one of `knownLabels` only in letter case takes its spelling.
 */
export async function loadHierarchy(source: string, knownLabels: Iterable<string> = []): Promise<Hierarchy> {
  const file = source === 'figer' ? packagePath('resources', 'hierarchies', 'figer.tsv') : source
  const asWritten = await readDeclarations(file)
  const spell = chooseSpellings(asWritten, knownLabels)
  const isConsistent = asWritten.types.keys().every((label) => spell(label) === label)
  const { types, edges, lines } = isConsistent ? asWritten : await readDeclarations(file, spell)
  const misfit = edges.size === 0 && findMisfit([...types.values()])
  if (misfit) throw new UserError(misfit.reason, { file, line: lines.get(misfit.label) })

  // UFET keeps its definitions in types_definition.txt, beside types.txt.
  const definitionsFile = file.replace(/\.txt$/, '_definition.txt')
  if (definitionsFile !== file && existsSync(definitionsFile)) {
    await checkCompanion(definitionsFile, file)
    const definitions = (await readDeclarations(definitionsFile, spell)).types
    for (const type of types.values()) type.definition ||= definitions.get(type.label)?.definition ?? ''
  }

  const hierarchy = new Hierarchy(edges.size > 0 ? [...types.values()] : withPathParents(types, file))
  const cycle = hierarchy.findCycle()
  if (cycle) {
    const shown = cycle.length > 8 ? [...cycle.slice(0, 6), '…', cycle.at(-1)] : cycle
    const reason = `a type cannot be its own ancestor: ${shown.join(' -> ')}. Remove one of these edges.`
    throw new UserError(reason, { file, line: edges.get(edgeText(cycle.at(-2)!, cycle.at(-1))) })
  }
  let level = hierarchy.childrenOf()
  for (let depth = 0; depth < MAX_DEPTH; depth++)
    level = [...new Set(level.flatMap((label) => hierarchy.childrenOf(label)))]
  if (level[0])
    throw new UserError(`${level[0]} lies over ${MAX_DEPTH} types deep. Remove some of its ancestors.`, {
      file,
      line: lines.get(level[0]),
    })
  return hierarchy
}

/** The text of a file that `loadHierarchy` reads back as the same types, parents, definitions and order. */
export function formatHierarchy({ entries }: Hierarchy): string {
  const lines = entries.map(({ label, definition }) => `${inertCell(label)}\t${inertCell(oneLine(definition))}`)
  if (findMisfit(entries) ?? entries.some(({ label, parents }) => parents.join('\n') !== (pathParent(label) ?? '')))
    for (const { label, parents } of entries)
      for (const parent of parents.length > 0 ? parents : [undefined]) lines.push(edgeText(inertCell(label), parent))
  const text = lines.map((line) => `${line}\n`).join('')
  // Without the comment, a first type such as "Blood types" could be read back as a title.
  const firstCells = lines[0]?.split('\t').filter(Boolean) ?? []
  return couldBeTitle(firstCells) || isLoneHeader(firstCells) ? `# Types\n${text}` : text
}

export function writeHierarchy(path: string, hierarchy: Hierarchy): Promise<void> {
  return writeFileAtomic(path, formatHierarchy(hierarchy))
}

/** In a list without edges, the first sign of a title line, swapped columns or a type map given by mistake. */
function findMisfit(entries: readonly TypeEntry[]): { label: string; reason: string } | undefined {
  const hasPaths = entries.some(({ label }) => label.startsWith('/'))
  for (const { label, definition } of entries) {
    if (/^\/\S+$/.test(definition))
      return { label, reason: `${definition} stands where a definition should. Put each type first on its line.` }
    if (hasPaths && !label.startsWith('/'))
      return {
        label,
        reason: `"${label}" is not a path, as other types here are. Begin it with / or, for a remark, #.`,
      }
  }
}

/** An edge with no parent declares a root. */
function edgeText(child: string, parent?: string): string {
  return `${child} -> ${parent ?? ''}`.trimEnd()
}

type Declarations = Awaited<ReturnType<typeof readDeclarations>>

/**
 * Labels that differ only in letter case are one type, spelled as the first line of its own has it. They stay apart
 * if their definitions differ, or in a file as `formatHierarchy` writes it, since a project may have both.
 */
function chooseSpellings({ types, edges, ownLines }: Declarations, knownLabels: Iterable<string>) {
  const hasPaths = edges.size === 0
  const isSaved = (label?: string) => label === undefined || ownLines.get(label) === true
  const isSavedFile = types.keys().every((label) => isSaved(label) && (!hasPaths || isSaved(pathParent(label))))
  const distinctLabels = Map.groupBy(types.values(), ({ label }) => foldTypeName(label))
    .values()
    .flatMap((twins) => {
      const defined = twins.filter(({ definition }) => definition)
      const distinct = isSavedFile ? twins : new Set(defined.map((type) => type.definition)).size > 1 ? defined : []
      return distinct.length > 1 ? distinct.map(({ label }) => label) : []
    })
  const spell = createSpeller([...knownLabels, ...distinctLabels], hasPaths)
  // Parents first, so that a parent's own line decides over a longer path above it.
  const countSlashes = (label: string) => (hasPaths ? label.split('/').length : 0)
  for (const label of [...ownLines.keys()].sort((a, b) => countSlashes(a) - countSlashes(b))) spell(label)
  return spell
}

async function readDeclarations(file: string, spell = (label: string) => label) {
  const types = new Map<string, TypeEntry>()
  /** The line on which each type, and each edge, first stands. */
  const lines = new Map<string, number | undefined>()
  const edges = new Map<string, number>()
  /** The types that are not only named as parents, and whether a line of theirs has a tab. */
  const ownLines = new Map<string, boolean | undefined>()

  const declare = (label: string, line: Place): TypeEntry => {
    const problem = labelProblem(label)
    if (problem) throw new UserError(`${problem}. A hierarchy has one type on each line, such as /person/artist.`, line)
    if (types.has(label)) return types.get(label)!
    types.set(label, { label, parents: [], definition: '' })
    lines.set(label, line.line)
    if (types.size > MAX_TYPES) throw new UserError(TOO_MANY, line)
    return types.get(label)!
  }

  await forEachDeclaration(file, ({ parents, ...given }, place) => {
    const label = spell(cellText(given.label))
    const type = declare(label, place)
    ownLines.set(label, ownLines.get(label) ?? given.hasTab)
    const definition = oneLine(cellText(given.definition ?? ''))
    if (definition && type.definition && definition !== type.definition)
      throw new UserError(`${label} already has another definition. Keep one of the two lines.`, place)
    type.definition ||= definition
    for (const parent of parents?.length === 0 ? [undefined] : (parents?.map(spell) ?? [])) {
      if (edges.has(edgeText(label, parent))) continue
      edges.set(edgeText(label, parent), place.line)
      if (parent) type.parents.push(declare(parent, place).label)
    }
  })

  if (types.size === 0) throw new UserError('there are no types here. Put one on each line.', { file })
  return { types, edges, lines, ownLines }
}

/** Gives each path its parent, and adds a parent that is not listed just before its first child. */
function withPathParents(types: Map<string, TypeEntry>, file: string): TypeEntry[] {
  const entries = new Map<string, TypeEntry>()
  const add = (label: string): void => {
    const parent = pathParent(label)
    if (parent && !types.has(parent) && !entries.has(parent)) add(parent)
    entries.set(label, { label, parents: parent ? [parent] : [], definition: types.get(label)?.definition ?? '' })
    if (entries.size > MAX_TYPES) throw new UserError(`with the parents that the paths imply, ${TOO_MANY}`, { file })
  }
  for (const label of types.keys()) add(label)
  return [...entries.values()]
}
