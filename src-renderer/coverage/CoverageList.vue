<script setup lang="ts">
import { Check } from '@lucide/vue'
import { useVirtualList } from '@vueuse/core'
import { toRef } from 'vue'
import type { TypeCoverage } from '@shared/api/queue'
import { formatCount } from '@shared/words'
import { typeHue } from '../components/type-hue'
import TypeChip from '../components/TypeChip.vue'

const { types, target } = defineProps<{ types: TypeCoverage[]; target: number }>()
const ROW_PX = 34
const { list, containerProps, wrapperProps } = useVirtualList(
  toRef(() => types),
  { itemHeight: ROW_PX },
)
const share = (count: number) => `${100 * Math.min(1, count / target)}%`
</script>

<template>
  <div class="card list" role="table" aria-label="Coverage by type" :aria-rowcount="types.length + 1">
    <div class="line head small muted" role="row" aria-rowindex="1">
      <span role="columnheader">Type</span>
      <span role="columnheader">Towards the target; the pale part is suggested</span>
      <span role="columnheader" class="number">Gold</span>
      <span role="columnheader" class="number">Suggested</span>
    </div>
    <div v-bind="containerProps" class="rows" role="rowgroup" tabindex="0">
      <div v-bind="wrapperProps">
        <div
          v-for="{ data: { label, gold, available }, index } in list"
          :key="label"
          class="line typed"
          :style="{ height: `${ROW_PX}px`, '--hue': typeHue(label) }"
          role="row"
          :aria-rowindex="index + 2"
        >
          <span role="rowheader" class="name"><TypeChip :label="label" full /></span>
          <span role="cell" class="row" :aria-label="gold >= target ? 'Covered' : `${target - gold} short`">
            <span class="track grow">
              <span class="reach" :style="{ width: share(gold + available) }" />
              <span :style="{ width: share(gold) }" />
            </span>
            <Check :size="15" :class="['tick', { met: gold >= target }]" />
          </span>
          <span role="cell" class="number">{{ formatCount(gold) }}</span>
          <span role="cell" class="number muted">{{ formatCount(available) }}</span>
        </div>
      </div>
      <p v-if="!types.length" class="line muted">No type matches.</p>
    </div>
  </div>
</template>

<style scoped>
.list {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 200px;
  padding: 0;
  overflow: hidden;
}
.rows,
.head {
  overflow: hidden;
  outline-offset: -2px;
  scrollbar-gutter: stable;
}
.line {
  display: grid;
  grid-template-columns: minmax(0, 2fr) minmax(0, 3fr) 64px 80px;
  align-items: center;
  gap: var(--space-4);
  min-height: 34px;
  padding: 0 20px;
}
.rows .line:hover {
  background: var(--hover);
}
.head {
  flex: none;
  border-bottom: 1px solid var(--border);
}
.name {
  overflow: hidden;
}
.track {
  display: grid;
  height: 8px;
  border-radius: 4px;
  background: var(--hover);
}
.track > * {
  grid-area: 1 / 1;
  border-radius: inherit;
  background: var(--type-line);
}
.track > .reach {
  opacity: 0.22;
}
.tick {
  visibility: hidden;
  color: var(--success);
}
.met {
  visibility: visible;
}
</style>
