<script setup lang="ts">
import { ArrowUpRight, Square, SquareCheck } from '@lucide/vue'
import { ref, toRef, useId, useTemplateRef, watch } from 'vue'
import AppButton from '../components/AppButton.vue'
import TypeChip from '../components/TypeChip.vue'
import { useVisibleRows } from '../components/use-visible-rows'
import { hierarchy } from '../shell/project'
import type { Occurrence } from './use-concordance'

const props = defineProps<{ occurrences: Occurrence[]; ticked: ReadonlySet<Occurrence> }>()
const emit = defineEmits<{ toggle: [Occurrence | undefined]; show: [sentenceId: number]; apply: [] }>()

const ROW_HEIGHT = 30
const WORDS_ASIDE = 12

const id = useId()
const active = ref(0)
const { rows, spacer, reveal } = useVisibleRows(useTemplateRef('list'), toRef(props, 'occurrences'), ROW_HEIGHT)

function move(to: number) {
  active.value = Math.max(0, Math.min(to, props.occurrences.length - 1))
  reveal(active.value)
}
watch(
  () => props.occurrences,
  () => move(0),
)

const words = ({ annotation }: Occurrence, start: number, end: number) =>
  annotation.tokens.slice(Math.max(0, start), end).join(' ')
const show = (occurrence?: Occurrence) => occurrence && emit('show', occurrence.worked.sentence.id)
</script>

<template>
  <div
    ref="list"
    class="occurrences"
    role="listbox"
    aria-label="Occurrences"
    aria-multiselectable="true"
    :aria-activedescendant="occurrences.length ? `${id}-${active}` : undefined"
    tabindex="0"
    @keydown.down.prevent="move(active + 1)"
    @keydown.up.prevent="move(active - 1)"
    @keydown.page-down.prevent="move(active + 10)"
    @keydown.page-up.prevent="move(active - 10)"
    @keydown.space.prevent="(emit('toggle', occurrences[active]), move(active + 1))"
    @keydown.right.prevent="show(occurrences[active])"
    @keydown.enter.prevent="emit('apply')"
  >
    <div :style="spacer" role="presentation">
      <div
        v-for="{ data, index } in rows"
        :id="`${id}-${index}`"
        :key="index"
        :class="['occurrence', { active: index === active }]"
        role="option"
        :aria-selected="ticked.has(data)"
        :aria-disabled="data.blocked"
        :aria-posinset="index + 1"
        :aria-setsize="occurrences.length"
        @click="((active = index), emit('toggle', data))"
      >
        <component :is="ticked.has(data) ? SquareCheck : Square" :size="16" class="tick" />
        <span class="before"
          ><bdi>{{ words(data, data.start - WORDS_ASIDE, data.start) }}</bdi></span
        >
        <strong>{{ words(data, data.start, data.end) }}</strong>
        <span class="after">
          <TypeChip v-for="label in hierarchy.mostSpecific(data.labels)" :key="label" :label="label" />
          <span v-if="data.worked.ruling" class="badge warning">overridden by a ruling</span>
          <span v-if="data.blocked" class="badge">crosses a span</span>
          <span v-else-if="!data.open && !data.labels.length" class="badge">judged</span>
          {{ words(data, data.end, data.end + WORDS_ASIDE) }}
        </span>
        <AppButton
          small
          variant="ghost"
          :icon="ArrowUpRight"
          label="Open the sentence"
          tabindex="-1"
          @click.stop="show(data)"
        />
      </div>
    </div>
  </div>
</template>

<style scoped>
.occurrences {
  height: 42vh;
  overflow-y: auto;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  outline-offset: -1px;
}
.occurrence {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr) auto minmax(0, 1fr) auto;
  align-items: center;
  gap: 6px;
  height: 30px;
  padding-left: var(--space-2);
  white-space: nowrap;
  cursor: pointer;
}
.occurrence:hover,
.occurrences:focus .active {
  background: var(--hover);
}
.occurrence[aria-selected='false'] {
  color: var(--text-muted);
}
.occurrence[aria-selected='true'] .tick {
  color: var(--accent-text);
}
.before,
.after {
  overflow: hidden;
  text-overflow: ellipsis;
}
/* Cuts the words that are furthest from the occurrence. */
.before {
  direction: rtl;
}
</style>
