import type { Hierarchy } from '@shared/hierarchy'

/** A type where it is shown. In a graph it has a place under each of its parents. */
export interface TreePlace {
  label: string
  parent?: string
}

export interface TreeRow extends TreePlace {
  depth: number
  /** Undefined where there is nothing to open. */
  open?: boolean
  /** Its number among its siblings, from 1, and how many they are. */
  position: number
  siblings: number
}

/** Each open type, with the parent under which it is open. One place a type keeps a graph's rows as few as its edges. */
export type OpenTypes = ReadonlyMap<string, string | undefined>

/** Sibling rows, not opened. */
export function listRows(labels: readonly string[], parent?: string, depth = 0): TreeRow[] {
  return labels.map((label, index) => ({ label, parent, depth, position: index + 1, siblings: labels.length }))
}

export function treeRows(hierarchy: Hierarchy, opened: OpenTypes): TreeRow[] {
  const rows: TreeRow[] = []
  const waiting = listRows(hierarchy.childrenOf()).reverse()
  for (let row; (row = waiting.pop());) {
    rows.push(row)
    const children = hierarchy.childrenOf(row.label)
    if (children.length === 0) continue
    row.open = opened.has(row.label) && opened.get(row.label) === row.parent
    if (row.open) for (const child of listRows(children, row.label, row.depth + 1).reverse()) waiting.push(child)
  }
  return rows
}

/** Opens whatever hides a type's first place. */
export function revealing(hierarchy: Hierarchy, opened: OpenTypes, label: string): OpenTypes {
  const result = new Map(opened)
  for (let above = hierarchy.parentsOf(label)[0]; above !== undefined; above = result.get(above))
    result.set(above, hierarchy.parentsOf(above)[0])
  return result
}
