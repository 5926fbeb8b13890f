<script setup lang="ts" generic="Item">
import { useId, useTemplateRef, watch, watchPostEffect } from 'vue'
import { useKeys } from './use-review'

const { items, getKey } = defineProps<{
  items: readonly Item[]
  getKey: (item: Item) => string | number
  label: string
  searchLabel: string
  empty: string
}>()
const index = defineModel<number>('index', { required: true })
const query = defineModel<string>('query', { required: true })
const id = useId()
const list = useTemplateRef('list')
const search = useTemplateRef('search')

const moveTo = (to: number) => (index.value = Math.max(0, Math.min(to, items.length - 1)))
/** The selection follows its item, except to the first result of a new query and to a row that an undo has restored. */
let isNewQuery = false
watch(
  () => items,
  (_, previousItems) => {
    const [keys, previousKeys] = [items.map(getKey), previousItems.map(getKey)]
    const isRestored = index.value < keys.length && !previousKeys.includes(keys[index.value]!)
    const found = isNewQuery || isRestored ? -1 : keys.indexOf(previousKeys[index.value]!)
    isNewQuery = false
    moveTo(found >= 0 ? found : index.value)
  },
)
watch(query, () => {
  isNewQuery = true
  moveTo(0)
})
watchPostEffect(() => list.value?.children[index.value]?.scrollIntoView({ block: 'nearest' }))
useKeys({
  ArrowDown: () => moveTo(index.value + 1),
  ArrowUp: () => moveTo(index.value - 1),
  '/': () => search.value?.select(),
})
</script>

<template>
  <div class="list-and-detail">
    <div class="card side">
      <input
        ref="search"
        v-model="query"
        type="search"
        :placeholder="searchLabel"
        :aria-label="searchLabel"
        @keydown.enter="list?.focus()"
        @keydown.down.prevent="list?.focus()"
      />
      <ul
        ref="list"
        role="listbox"
        tabindex="0"
        :aria-label="label"
        :aria-activedescendant="items.length ? `${id}-${index}` : undefined"
      >
        <li
          v-for="(item, at) in items"
          :id="`${id}-${at}`"
          :key="getKey(item)"
          role="option"
          :aria-selected="at === index"
          @click="moveTo(at)"
        >
          <slot name="item" :item="item" />
        </li>
      </ul>
      <p class="small muted footer"><slot name="footer" /></p>
    </div>
    <section class="card detail">
      <slot v-if="items[index]" :item="items[index]!" />
      <p v-else class="muted nothing">{{ query ? `Nothing matches “${query}”.` : empty }}</p>
    </section>
  </div>
</template>

<style scoped>
.list-and-detail {
  display: grid;
  flex: 1;
  grid-template-columns: clamp(180px, 28%, 300px) minmax(0, 1fr);
  gap: var(--space-4);
  min-height: 0;
}
.card {
  display: flex;
  flex-direction: column;
  gap: var(--space-3);
  min-height: 0;
}
.side {
  padding: var(--space-3);
}
ul {
  flex: 1;
  padding: 0;
  overflow: auto;
  border-radius: var(--radius);
}
li {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  align-items: center;
  gap: 0 var(--space-2);
  padding: 6px 10px;
  border-radius: var(--radius);
  cursor: pointer;
}
li > :deep(*) {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
li:hover {
  background: var(--hover);
}
li[aria-selected='true'] {
  background: var(--accent-soft);
}
.footer {
  padding-inline: 10px;
}
.nothing {
  margin: auto;
}
.detail :deep(.scrolling) {
  position: relative;
  flex: 1;
  min-height: 0;
  padding: 0;
  overflow: auto;
  border-block: 1px solid var(--border);
  list-style: none;
}
.detail :deep(.example) {
  padding: 10px var(--space-3);
  border-left: 3px solid transparent;
}
</style>
