<script setup lang="ts">
import { Check } from '@lucide/vue'
import { computed, ref } from 'vue'
import { type Hierarchy, typeName } from '@shared/hierarchy'
import type { Threshold } from '@shared/threshold'
import { TypeSearch } from '@shared/type-search'
import { counted } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import { typeHue } from '../components/type-hue'
import { percent } from './figures'
import { barAmong, probabilityTree, type Ranked, typesAt } from './probability-tree'

const { hierarchy, ranked, rule } = defineProps<{
  hierarchy: Hierarchy
  /** Every type. */
  ranked: Ranked
  rule: Threshold
  current?: string
}>()
defineEmits<{ pick: [label: string] }>()

const PAGE = 12
/** The chosen types are all listed, up to this many. */
const MOST_CHOSEN = 100
const query = ref('')
const limit = ref(PAGE)
const search = computed(() => new TypeSearch(hierarchy))
const probabilities = computed(() => new Map(ranked))
const chosen = computed(() => new Set(typesAt(rule, hierarchy, ranked)))
const matches = computed(() => (query.value.trim() ? search.value.find(query.value) : ranked.map(([label]) => label)))
const count = computed(() => Math.max(limit.value, query.value ? 0 : Math.min(chosen.value.size + 1, MOST_CHOSEN)))
const rows = computed(() => probabilityTree(hierarchy, probabilities.value, matches.value.slice(0, count.value)))
</script>

<template>
  <input
    v-model="query"
    type="search"
    aria-label="Find a type"
    :placeholder="`Find among ${counted(ranked.length, 'type')}…`"
  />
  <ul aria-label="Probabilities" :style="{ '--threshold': barAmong(ranked, rule) }">
    <li v-for="{ label, depth, probability } in rows" :key="label">
      <button
        :class="['typed', { chosen: chosen.has(label) }]"
        :style="{ '--hue': typeHue(label), '--depth': depth, '--probability': probability }"
        :title="[label, hierarchy.get(label)?.definition].filter(Boolean).join('\n')"
        :aria-current="label === current"
        @click="$emit('pick', label)"
      >
        <span class="name">{{ typeName(label) }}</span>
        <span class="track" />
        <span class="number small">{{ percent(probability) }}</span>
        <Check v-if="chosen.has(label)" :size="14" role="img" aria-label="chosen" :aria-hidden="false" />
      </button>
    </li>
  </ul>
  <p v-if="!rows.length" class="muted">No type matches.</p>
  <AppButton v-if="matches.length > count" small variant="ghost" @click="limit = count + 2 * PAGE"
    >More types</AppButton
  >
</template>

<style scoped>
ul {
  margin: 0 calc(-1 * var(--space-2));
  padding: 0;
  list-style: none;
}
li button {
  display: grid;
  grid-template-columns: minmax(0, 5fr) minmax(0, 4fr) 42px 14px;
  align-items: center;
  gap: var(--space-2);
  width: 100%;
  padding: 3px var(--space-2);
  border: 0;
  border-radius: var(--radius);
  background: none;
  color: var(--text-muted);
  text-align: left;
}
li button:is(:hover, [aria-current='true']) {
  background: var(--hover);
}
li .chosen {
  color: var(--type-text);
  font-weight: 600;
}
.name {
  padding-left: calc(14px * min(var(--depth), 6));
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.track {
  position: relative;
  height: 8px;
  border-radius: 2px;
  background: linear-gradient(var(--type-line) 0 0) 0 / calc(100% * var(--probability)) no-repeat var(--border);
}
.track::after {
  content: '';
  position: absolute;
  inset-block: -10px;
  left: calc(100% * var(--threshold));
  border-left: 1px solid var(--text-muted);
}
</style>
