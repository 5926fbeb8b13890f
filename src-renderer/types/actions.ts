import { CornerDownRight, GitMerge, Pencil, Plus, Trash2 } from '@lucide/vue'

/** What can be done to the selected type, and the key for it. */
export const TYPE_ACTIONS = [
  { kind: 'add', title: 'Add a subtype', key: 'A', icon: Plus },
  { kind: 'rename', title: 'Rename', key: 'R', icon: Pencil },
  { kind: 'move', title: 'Move', key: 'M', icon: CornerDownRight },
  { kind: 'merge', title: 'Merge into another', key: 'G', icon: GitMerge },
  { kind: 'delete', title: 'Delete', key: 'Delete', icon: Trash2 },
] as const

/** A change that the user has begun. `label` is empty for a load, and for a new type at the top. */
export interface Intent {
  kind: (typeof TYPE_ACTIONS)[number]['kind'] | 'load'
  label: string
  /** For a move, the parents to start from. */
  parents?: string[]
}
