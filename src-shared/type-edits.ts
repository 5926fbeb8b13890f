import { UserError } from './errors'
import { Hierarchy, labelProblem, oneLine, pathParent, type TypeEntry } from './hierarchy'

export type TypeEdit =
  | { kind: 'add'; name: string; parent?: string; definition: string }
  | { kind: 'define'; label: string; definition: string }
  | { kind: 'rename'; label: string; name: string }
  | { kind: 'move'; label: string; parents: string[] }
  | { kind: 'merge'; label: string; into: string }
  | { kind: 'delete'; label: string }

/** A hierarchy after an edit, and how the labels from before carry over. */
export interface Revision {
  hierarchy: Hierarchy
  /** What each label that was renamed or removed now stands for. */
  successors: Map<string, string[]>
  /** The type that the edit made or ended at. */
  focus?: string
}

/** Whether a type's label spells out its place, so that the label must change when the place does. */
export function isPath(hierarchy: Hierarchy, label: string): boolean {
  return label.startsWith('/') && hierarchy.parentsOf(label).join('\n') === (pathParent(label) ?? '')
}

/** The part of a label that renaming changes. */
export function editableName(hierarchy: Hierarchy, label: string): string {
  return isPath(hierarchy, label) ? label.slice(label.lastIndexOf('/') + 1) : label
}

/** Throws a `UserError` for an edit that cannot be made. */
export function editTypes(hierarchy: Hierarchy, edit: TypeEdit): Revision {
  if (edit.kind === 'add') return add(hierarchy, edit.name, edit.parent, edit.definition)
  const label = existing(hierarchy, edit.label)
  switch (edit.kind) {
    case 'define': {
      const definition = oneLine(edit.definition)
      const entries = hierarchy.entries.map((entry) => (entry.label === label ? { ...entry, definition } : entry))
      return { hierarchy: new Hierarchy(entries), successors: new Map(), focus: label }
    }
    case 'rename':
      return rename(hierarchy, label, edit.name)
    case 'move':
      return move(hierarchy, label, [...new Set(edit.parents)])
    case 'merge':
      return merge(hierarchy, label, edit.into)
    case 'delete':
      return remove(hierarchy, label)
  }
}

/** Takes over `loaded`, but keeps the types `inUse` that it lacks, so that no annotation loses one. */
export function replaceTypes(hierarchy: Hierarchy, loaded: Hierarchy, inUse: Iterable<string>): Revision {
  const kept = new Set(hierarchy.withAncestors([...inUse].filter((label) => !loaded.get(label))))
  const entries = [
    ...loaded.entries.map((entry) => ({
      ...entry,
      definition: entry.definition || (hierarchy.get(entry.label)?.definition ?? ''),
    })),
    ...hierarchy.entries.filter(({ label }) => kept.has(label) && !loaded.get(label)),
  ]
  return fallingBack(hierarchy, new Hierarchy(entries))
}

function add(hierarchy: Hierarchy, name: string, parent: string | undefined, definition: string): Revision {
  const neighbours = parent === undefined ? hierarchy.childrenOf() : [existing(hierarchy, parent)]
  const asPath = neighbours.every((neighbour) => isPath(hierarchy, neighbour))
  const label = unused(hierarchy, labelFor(name, asPath ? (parent ?? '') : undefined))
  const entry = { label, parents: parent === undefined ? [] : [parent], definition: oneLine(definition) }
  return { hierarchy: placedLast([...hierarchy.entries, entry], label), successors: new Map(), focus: label }
}

function rename(hierarchy: Hierarchy, label: string, name: string): Revision {
  const renamed = labelFor(name, isPath(hierarchy, label) ? (pathParent(label) ?? '') : undefined)
  if (renamed === label) throw new UserError('That is its name already.')
  const names = namesBelow(hierarchy, label, renamed)
  for (const taken of names.values()) unused(hierarchy, taken)
  return { hierarchy: new Hierarchy(relabel(hierarchy.entries, names)), successors: listed(names), focus: renamed }
}

function move(hierarchy: Hierarchy, label: string, parents: string[]): Revision {
  for (const parent of parents) outside(hierarchy, label, parent)
  if (parents.join('\n') === hierarchy.parentsOf(label).join('\n')) throw new UserError('It is there already.')
  const staysPath = parents.length < 2 && [label, ...parents].every((type) => isPath(hierarchy, type))
  const moved = staysPath ? `${parents[0] ?? ''}/${editableName(hierarchy, label)}` : label
  const names = staysPath ? namesBelow(hierarchy, label, moved) : new Map<string, string>()
  for (const taken of names.values()) unused(hierarchy, taken)
  const entries = hierarchy.entries.map((entry) => (entry.label === label ? { ...entry, parents } : entry))
  return { hierarchy: placedLast(relabel(entries, names), moved), successors: listed(names), focus: moved }
}

/** The subtypes go under `into`, and merge with any there that have the same name. */
function merge(hierarchy: Hierarchy, label: string, into: string): Revision {
  outside(hierarchy, label, into)
  const bothPaths = isPath(hierarchy, label) && isPath(hierarchy, into)
  const names = bothPaths ? namesBelow(hierarchy, label, into) : new Map([[label, into]])
  const absorbed = new Map<string, TypeEntry>()
  for (const [old, name] of names) if (hierarchy.get(name) && !names.has(name)) absorbed.set(name, hierarchy.get(old)!)
  const entries = hierarchy.entries
    .filter((entry) => !absorbed.has(names.get(entry.label) ?? ''))
    .map((entry) => ({ ...entry, definition: entry.definition || (absorbed.get(entry.label)?.definition ?? '') }))
  return { hierarchy: new Hierarchy(relabel(entries, names)), successors: listed(names), focus: into }
}

/** The subtypes go too, except those that have another parent. */
function remove(hierarchy: Hierarchy, label: string): Revision {
  const gone = new Set([label])
  for (const parent of gone)
    for (const child of hierarchy.childrenOf(parent))
      if (hierarchy.parentsOf(child).every((above) => gone.has(above))) gone.add(child)
  if (gone.size === hierarchy.entries.length) throw new UserError('A project needs a type. Add another one first.')
  const entries = hierarchy.entries
    .filter((entry) => !gone.has(entry.label))
    .map((entry) => ({ ...entry, parents: entry.parents.filter((parent) => !gone.has(parent)) }))
  return { ...fallingBack(hierarchy, new Hierarchy(entries)), focus: hierarchy.parentsOf(label)[0] }
}

/** Each type that `after` lacks stands for its nearest ancestors that are still there. */
function fallingBack(before: Hierarchy, after: Hierarchy): Revision {
  const nearest = (label: string) => before.mostSpecific(before.withAncestors([label]).filter((up) => after.get(up)))
  const gone = before.labels.filter((label) => !after.get(label))
  return { hierarchy: after, successors: new Map(gone.map((label) => [label, nearest(label)])) }
}

/** The new label of a type, and of each path that runs through it. */
function namesBelow(hierarchy: Hierarchy, label: string, renamed: string): Map<string, string> {
  const names = new Map([[label, renamed]])
  for (const [parent, prefix] of names)
    for (const child of hierarchy.childrenOf(parent))
      if (isPath(hierarchy, child)) names.set(child, valid(prefix + child.slice(parent.length)))
  return names
}

function relabel(entries: readonly TypeEntry[], names: Map<string, string>): TypeEntry[] {
  const name = (label: string) => names.get(label) ?? label
  return entries.map((entry) => ({
    ...entry,
    label: name(entry.label),
    parents: [...new Set(entry.parents.map(name))],
  }))
}

function listed(names: Map<string, string>): Map<string, string[]> {
  return new Map([...names].map(([old, name]) => [old, [name]]))
}

/** Puts a type and its subtypes after the rest of its parent's family, so that the list reads as the tree does. */
function placedLast(entries: TypeEntry[], label: string): Hierarchy {
  const unordered = new Hierarchy(entries)
  const moving = unordered.withDescendants([label])
  const family = unordered.withDescendants(unordered.parentsOf(label).slice(0, 1))
  const others = entries.filter((entry) => !moving.has(entry.label))
  const at = others.findLastIndex((entry) => family.size === 0 || family.has(entry.label)) + 1
  return new Hierarchy([...others.slice(0, at), ...entries.filter((e) => moving.has(e.label)), ...others.slice(at)])
}

/** A path below `prefix`, which is empty at the top; with no prefix, a bare name. */
function labelFor(name: string, prefix: string | undefined): string {
  const word = oneLine(name).normalize().replaceAll(' ', '_')
  if (prefix === undefined || !word) return valid(word)
  if (word.includes('/')) throw new UserError('Give only the name, without a slash. Its place makes the path.')
  return valid(`${prefix}/${word}`)
}

function valid(label: string): string {
  const problem = labelProblem(label)
  if (problem) throw new UserError(`${problem[0]!.toUpperCase()}${problem.slice(1)}.`)
  return label
}

function unused(hierarchy: Hierarchy, label: string): string {
  if (hierarchy.get(label)) throw new UserError(`${label} exists already. Choose another name, or merge the two.`)
  return label
}

function existing(hierarchy: Hierarchy, label: string): string {
  if (!hierarchy.get(label)) throw new UserError(`${label} is no longer one of the project's types.`)
  return label
}

function outside(hierarchy: Hierarchy, label: string, target: string): void {
  if (hierarchy.withDescendants([label]).has(existing(hierarchy, target)))
    throw new UserError(`Choose a type that is neither ${label} nor below it.`)
}
