<script setup lang="ts">
import { ChevronRight } from '@lucide/vue'
import { toRef, useId, useTemplateRef, watch } from 'vue'
import { formatCount } from '@shared/words'
import TypeChip from '../components/TypeChip.vue'
import { useVisibleRows } from '../components/use-visible-rows'
import { hierarchy } from '../shell/project'
import type { TreeRow } from './tree-rows'

const props = defineProps<{
  rows: TreeRow[]
  active: number
  usage: ReadonlyMap<string, number>
  /** Search results are out of their places, so they show their whole labels. */
  full: boolean
}>()
const emit = defineEmits<{ select: [index: number]; toggle: [row: TreeRow] }>()

const ROW_HEIGHT = 32
const PAGE = 15
const id = useId()
const tree = useTemplateRef('tree')
const { rows: visible, spacer, reveal } = useVisibleRows(tree, toRef(props, 'rows'), ROW_HEIGHT)

watch(
  () => [props.active, props.rows[props.active]?.label],
  () => reveal(Math.max(props.active, 0)),
  { flush: 'post' },
)

function onKey(event: KeyboardEvent) {
  const { rows, active } = props
  const row = rows[active]
  if (!row || event.altKey || event.ctrlKey || event.metaKey) return
  const targets: Record<string, number> = {
    ArrowDown: active + 1,
    ArrowUp: active - 1,
    PageDown: active + PAGE,
    PageUp: active - PAGE,
    Home: 0,
    End: rows.length - 1,
    ArrowRight: row.open ? active + 1 : active,
  }
  if (event.key === (row.open ? 'ArrowLeft' : 'ArrowRight') && row.open !== undefined) toggle(row, active)
  else if (event.key in targets) emit('select', targets[event.key]!)
  else if (event.key !== 'ArrowLeft') return
  else if (row.depth > 0)
    emit(
      'select',
      rows.findLastIndex(({ depth }, index) => index < active && depth < row.depth),
    )
  event.preventDefault()
}

function toggle(row: TreeRow, index: number) {
  emit('select', index)
  if (row.open !== undefined) emit('toggle', row)
}

defineExpose({ focus: () => tree.value?.focus() })
</script>

<template>
  <div
    ref="tree"
    class="tree"
    role="tree"
    aria-label="Types"
    tabindex="0"
    :aria-activedescendant="rows.length ? `${id}-${active}` : undefined"
    @keydown="onKey"
  >
    <div :style="spacer" role="presentation">
      <div
        v-for="{ data: row, index } in visible"
        :id="`${id}-${index}`"
        :key="index"
        class="item"
        role="treeitem"
        :aria-level="row.depth + 1"
        :aria-posinset="row.position"
        :aria-setsize="row.siblings"
        :aria-expanded="row.open"
        :aria-selected="index === active"
        :data-label="row.label"
        :style="{ '--depth': row.depth }"
        @click="emit('select', index)"
        @dblclick="toggle(row, index)"
      >
        <span class="twisty muted" @click.stop="toggle(row, index)" @dblclick.stop>
          <ChevronRight v-if="row.open !== undefined" :size="15" />
        </span>
        <span class="name"><TypeChip :label="row.label" :full="full" /></span>
        <span class="definition grow muted small">{{ hierarchy.get(row.label)?.definition }}</span>
        <span v-if="usage.get(row.label)" class="number small">
          {{ formatCount(usage.get(row.label)!) }}<span class="visually-hidden"> spans</span>
        </span>
      </div>
    </div>
  </div>
</template>

<style scoped>
.tree {
  flex: 1;
  overflow: hidden auto;
  outline: none;
  contain: strict;
}
.item {
  --indent: min(300px, var(--depth) * 20px);
  position: relative;
  display: flex;
  align-items: center;
  gap: var(--space-2);
  height: 32px;
  padding: 0 var(--space-4) 0 calc(var(--indent) + var(--space-2));
  cursor: default;
  user-select: none;
}
.item:hover {
  background: var(--hover);
}
.item[aria-selected='true'] {
  background: var(--accent-soft);
}
.tree:focus-visible [aria-selected='true'] {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}
.twisty {
  display: grid;
  flex: none;
  place-items: center;
  width: 22px;
  height: 100%;
  margin-right: -6px;
}
[aria-expanded='true'] .twisty {
  rotate: 90deg;
}
.name {
  display: flex;
  min-width: calc(190px - var(--indent));
  flex: none;
}
.definition {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
</style>
