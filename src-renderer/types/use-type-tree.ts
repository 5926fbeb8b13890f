import { computed, ref, shallowRef, watch } from 'vue'
import { hierarchy, typeSearch } from '../shell/project'
import { listRows, type OpenTypes, revealing, type TreePlace, type TreeRow, treeRows } from './tree-rows'

/** A hierarchy up to this size starts with its top level open. */
const SMALL = 200

/** What the tree shows and which row is selected, kept right as the types change. */
export function useTypeTree() {
  const query = ref('')
  const roots = hierarchy.value.entries.length <= SMALL ? hierarchy.value.childrenOf() : []
  const opened = shallowRef<OpenTypes>(new Map(roots.map((label) => [label, undefined])))
  const rows = computed(() =>
    query.value.trim() ? listRows(typeSearch.value.find(query.value)) : treeRows(hierarchy.value, opened.value),
  )

  const chosen = shallowRef<TreePlace & { index: number }>()
  const active = computed(() => {
    const { label, parent, index = 0 } = chosen.value ?? {}
    const found = rows.value.findIndex((row) => row.label === label && row.parent === parent)
    // When the chosen type is gone, as after an undo, its neighbour takes over.
    return found >= 0 ? found : Math.min(index, rows.value.length - 1)
  })
  const selected = computed<TreeRow | undefined>(() => rows.value[active.value])

  function select(wanted: number) {
    const index = Math.max(0, Math.min(wanted, rows.value.length - 1))
    const row = rows.value[index]
    if (row) chosen.value = { ...row, index }
  }

  function toggle({ label, parent, open }: TreeRow) {
    const next = new Map(opened.value)
    if (open) next.delete(label)
    else next.set(label, parent)
    opened.value = next
  }

  function reveal(label: string) {
    const index = active.value
    query.value = ''
    opened.value = revealing(hierarchy.value, opened.value, label)
    chosen.value = { label, parent: hierarchy.value.parentsOf(label)[0], index }
  }

  watch(query, () => (chosen.value = undefined), { flush: 'sync' })

  return { query, rows, active, selected, select, toggle, reveal, prepareSearch: () => void typeSearch.value }
}
