<script setup lang="ts">
import { Check } from '@lucide/vue'
import { computed, onMounted, ref, useId, useTemplateRef, watch } from 'vue'
import type { Choice } from '@shared/likely-types'
import { isAbbreviation } from '@shared/type-search'
import { hierarchy, typeSearch } from '../shell/project'
import { useRepeatGuard } from './repeat-guard'
import { findContinuations, typeChoices } from './type-choices'
import TypeChip from './TypeChip.vue'
import { useVisibleRows } from './use-visible-rows'

const {
  likely = [],
  current = [],
  single = false,
  unnumbered = false,
  paused = false,
  label = 'Search types',
} = defineProps<{
  /** Listed first, in this order. */
  likely?: Choice[]
  /** The types that the span has now. */
  current?: readonly string[]
  /** Picks exactly one type, as for a parent or a merge. */
  single?: boolean
  /** No digit picks a row, for a form in which the Enter that ends a typed name would confirm that pick. */
  unnumbered?: boolean
  /** Goes on showing the rows that it has. Keys still act on the present choices. */
  paused?: boolean
  label?: string
  autofocus?: boolean
}>()
/** `labels` is the whole new set, by its most specific types. With `more` the user is going on to add another. */
const emit = defineEmits<{ pick: [labels: string[], more: boolean] }>()

const ROW_HEIGHT = 46
const ROW_DIGITS = '123456789'
const PAGE_ROWS = 9
/** More than a row can show. Laying out the hidden rest of a definition would still take time. */
const ROW_LETTERS = 140

const id = useId()
const input = useTemplateRef('input')
const query = ref('')
/** The index of the highlighted row, which Enter picks; -1 for none. */
const active = ref(-1)
/** After a comma, a choice joins the current types, or leaves them, instead of replacing them. */
const adding = ref(false)

const searchText = computed(() => query.value.trimStart())
const choices = computed(() => typeChoices(searchText.value, likely))
const continuations = computed(() => findContinuations(searchText.value))
/**
 * The key that picks each of the first rows. 0 stands in for the first digit that is a continuation. A weak match has no
 * key, because a digit after such a query more likely continues a name that no type has.
 */
const rowKeys = computed(() => {
  const spareKeys = continuations.value.has('0') ? [] : ['0']
  return choices.value.slice(0, unnumbered ? 0 : ROW_DIGITS.length).map(({ labels }, index) => {
    if (searchText.value && !isAbbreviation(searchText.value, labels[0]!)) return undefined
    const digit = ROW_DIGITS[index]!
    return continuations.value.has(digit) ? spareKeys.pop() : digit
  })
})
const drawn = computed<Choice[]>((last) => (paused && last) || choices.value)
const { rows, spacer, reveal } = useVisibleRows(useTemplateRef('options'), drawn, ROW_HEIGHT)

function highlight(index: number) {
  active.value = Math.max(0, Math.min(index, choices.value.length - 1))
  reveal(active.value)
}

/** Without a search no row is highlighted, so that Enter never picks a type that the user did not ask for. */
function resetHighlight() {
  active.value = searchText.value ? 0 : -1
  reveal(0)
}
// `choices` is also recomputed when a save is acknowledged, which must not move the highlight.
watch([searchText, adding, () => likely.map(({ labels }) => labels).join(' ')], resetHighlight)

const isCurrent = ({ labels }: Choice) => labels.every((one) => current.includes(one))

/** Each pick may change the selection and the rows, so it counts as a new item. */
const pickCount = ref(0)
const guardAction = useRepeatGuard(() => pickCount.value)

const emitPick = guardAction((labels: string[], more: boolean) => {
  query.value = ''
  adding.value = more
  pickCount.value++
  resetHighlight()
  emit('pick', labels, more)
})

function pick(choice: Choice | undefined, more = false, join = adding.value) {
  if (!choice) return
  const kept = hierarchy.value.mostSpecific(current).filter((one) => !choice.labels.includes(one))
  const joined = isCurrent(choice) ? kept : [...kept, ...choice.labels]
  emitPick(join && !single ? hierarchy.value.mostSpecific(joined) : choice.labels, more)
}

function reset() {
  query.value = ''
  adding.value = false
}

/** Whether the keys that a screen also uses, such as Enter and the arrows, are the picker's for now. */
const busy = computed(() => query.value !== '' || adding.value)

/** Undefined leaves the key to the search box, or Enter to the enclosing form. */
function act(key: string): (() => void) | undefined {
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE_ROWS, PageUp: -PAGE_ROWS }[key]
  if (step) return () => highlight(active.value + step)
  const numbered = choices.value[rowKeys.value.indexOf(key)]
  if (numbered) return () => pick(numbered)
  const hasHighlight = active.value >= 0
  if (key === 'Enter' && hasHighlight) return () => pick(choices.value[active.value])
  if (key === 'Enter' && adding.value) return () => emitPick(hierarchy.value.mostSpecific(current), false)
  if (key === 'Escape' && busy.value) return reset
  if (key !== ',' || single || continuations.value.has(',')) return undefined
  return () => (hasHighlight ? pick(choices.value[active.value], true) : (adding.value = !adding.value))
}

function onKey(event: KeyboardEvent) {
  const action = !event.isComposing && !event.ctrlKey && !event.metaKey && !event.altKey && act(event.key)
  if (!action) return
  event.preventDefault()
  event.stopPropagation()
  action()
}

/** When a dialog closes, Chromium gives the focus back without a caret, and typed letters would be lost. */
function placeCaret() {
  input.value?.setSelectionRange(query.value.length, query.value.length)
}

function describe({ labels }: Choice): string {
  return labels.length > 1 ? labels.join(', ') : (hierarchy.value.get(labels[0]!)?.definition ?? '')
}

/** Where a type sits, which tells apart two of one name. */
function parentsOf({ labels }: Choice): string {
  return labels.length > 1 ? '' : hierarchy.value.parentsOf(labels[0]!).join(', ')
}

// Indexing 10,000 types takes a moment, which is better spent before the first letter than after it.
onMounted(() => setTimeout(() => typeSearch.value, 100))

defineExpose({ busy, input, onKey, reset })
</script>

<template>
  <div class="type-picker">
    <input
      ref="input"
      v-model="query"
      role="combobox"
      aria-expanded="true"
      aria-autocomplete="list"
      autocomplete="off"
      spellcheck="false"
      :autofocus="autofocus"
      :aria-label="label"
      :aria-controls="id"
      :aria-activedescendant="choices[active] ? `${id}-${active}` : undefined"
      :placeholder="adding ? 'Add or remove a type…' : `${label}…`"
      @focus="placeCaret"
      @keydown="onKey"
    />
    <div
      :id="id"
      ref="options"
      class="options"
      role="listbox"
      aria-label="Types"
      :aria-busy="paused"
      tabindex="-1"
      @mousedown.prevent
    >
      <div :style="spacer" role="presentation">
        <div
          v-for="{ data, index } in rows"
          :id="`${id}-${index}`"
          :key="data.labels.join()"
          :class="['option', { active: index === active }]"
          role="option"
          :aria-selected="isCurrent(data)"
          :aria-posinset="index + 1"
          :aria-setsize="choices.length"
          :data-labels="data.labels.join()"
          :title="describe(data)"
          @click="pick(data, $event.shiftKey && !single, adding || $event.shiftKey)"
        >
          <kbd :class="{ unnumbered: !rowKeys[index] }">{{ rowKeys[index] }}</kbd>
          <span class="names">
            <TypeChip v-for="(one, place) in data.labels" :key="place" :label="one" />
            <span class="muted small clipped">{{ parentsOf(data) }}</span>
          </span>
          <Check v-if="isCurrent(data)" :size="15" class="muted" />
          <span v-else class="reason muted">{{ data.reason }}</span>
          <span class="definition muted clipped">{{ describe(data).slice(0, ROW_LETTERS) }}</span>
        </div>
      </div>
    </div>
    <p v-if="choices.length === 0" class="none muted" role="status">
      No type matches. Try another word, or add the type on the Types screen.
    </p>
    <p class="footnote muted">
      <template v-if="choices[active]">{{ describe(choices[active]!) }}</template>
      <template v-else-if="adding">Pick a type to add or remove it, or press <kbd>Enter</kbd> to finish.</template>
      <template v-else-if="unnumbered">Type to search.</template>
      <template v-else>
        Press a number, or type to search.
        <template v-if="!single"><kbd>,</kbd> or Shift+click adds or removes a type and keeps the others.</template>
      </template>
    </p>
  </div>
</template>

<style scoped>
.type-picker {
  position: relative;
  display: flex;
  flex-direction: column;
  gap: var(--space-2);
  min-height: 0;
}
/* A dialog is as tall as what it holds, so there the list has no room to fill. */
dialog .type-picker {
  flex: none;
  height: 42vh;
}
.options {
  flex: 1 1 280px;
  min-height: 0;
  overflow-y: auto;
  outline: none;
  contain: strict;
}
.option {
  display: grid;
  grid-template: 21px 17px / 20px minmax(0, 1fr) auto;
  align-items: center;
  column-gap: var(--space-2);
  height: 46px;
  padding: 4px 6px;
  border-radius: var(--radius);
  cursor: pointer;
  contain: strict;
}
.option:hover {
  background: var(--hover);
}
.option.active {
  background: var(--accent-soft);
}
.unnumbered {
  visibility: hidden;
}
.names {
  display: flex;
  align-items: baseline;
  gap: 6px;
  overflow: hidden;
}
.clipped {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.footnote {
  flex: none;
  height: 36px;
  padding: 0 6px;
  overflow: hidden;
  line-height: 18px;
  contain: strict;
}
.footnote kbd {
  line-height: 13px;
}
.footnote,
.reason,
.definition {
  font-size: 11.5px;
}
.definition {
  grid-column: 2 / 4;
}
.none {
  position: absolute;
  top: 48px;
  padding: 0 var(--space-2);
}
</style>
