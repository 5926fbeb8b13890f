import * as fc from 'fast-check'
import { UserError } from '@shared/errors'
import { Hierarchy } from '@shared/hierarchy'
import { editTypes, type TypeEdit } from '@shared/type-edits'

/** A hierarchy from each label's parents. */
export function graph(parentsByLabel: Record<string, string[]>): Hierarchy {
  return new Hierarchy(Object.entries(parentsByLabel).map(([label, parents]) => ({ label, parents, definition: '' })))
}

/** Makes an edit of whatever hierarchy it is given, or nothing where that edit would be refused. */
export const anyEdit = fc
  .tuple(fc.nat(7), fc.nat(999), fc.nat(999), fc.nat(999), fc.constantFrom('artist', 'coach', 'x', 'y z'))
  .map(([choice, a, b, c, name]) => (hierarchy: Hierarchy): TypeEdit | undefined => {
    const [label, other, third] = [a, b, c].map((n) => hierarchy.labels[n % hierarchy.entries.length]!) as Three
    const edits: TypeEdit[] = [
      { kind: 'add', name, parent: label, definition: name },
      { kind: 'add', name, definition: '' },
      { kind: 'rename', label, name },
      { kind: 'move', label, parents: [] },
      { kind: 'move', label, parents: [other] },
      { kind: 'move', label, parents: [other, third] },
      { kind: 'merge', label, into: other },
      { kind: 'delete', label },
    ]
    try {
      editTypes(hierarchy, edits[choice]!)
      return edits[choice]
    } catch (error) {
      if (!(error instanceof UserError)) throw error
    }
  })

type Three = [string, string, string]
