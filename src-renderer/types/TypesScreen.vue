<script setup lang="ts">
import { Download, FolderOpen, Plus } from '@lucide/vue'
import { until, useEventListener } from '@vueuse/core'
import { computed, nextTick, onMounted, shallowRef, useTemplateRef } from 'vue'
import { type TypeImpact, typesApi } from '@shared/api/types'
import { counted } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import { download } from '../components/download'
import HistoryButtons from '../components/HistoryButtons.vue'
import ScreenPage from '../components/ScreenPage.vue'
import { toast } from '../components/toast'
import { call } from '../shell/engine'
import { onGoldSettled } from '../shell/gold-changes'
import { hierarchy } from '../shell/project'
import { useLoaded } from '../shell/use-loaded'
import { type Intent, TYPE_ACTIONS } from './actions'
import TypeChangeDialog from './TypeChangeDialog.vue'
import TypeDetails from './TypeDetails.vue'
import TypeTree from './TypeTree.vue'
import { useTypeTree } from './use-type-tree'

const { query, rows, active, selected, select, toggle, reveal, prepareSearch } = useTypeTree()
const tree = useTemplateRef('tree')
const details = useTemplateRef('details')
const searchBox = useTemplateRef('searchBox')
const intent = shallowRef<Intent>()

const { loaded: counts, reload: loadUsage } = useLoaded(() => call(typesApi.usage))
const usage = computed(() => new Map(counts.value))
onGoldSettled(loadUsage)

async function backToTree() {
  intent.value = undefined
  await nextTick()
  tree.value?.focus()
}
onMounted(backToTree)

async function finish({ step, focus, spans }: TypeImpact) {
  toast(`Done: ${step}${spans ? ` (${counted(spans, 'span')})` : ''}`)
  // The new types come by an event, which may be behind the answer.
  if (focus) await until(() => hierarchy.value.get(focus)).toBeTruthy({ timeout: 5000 })
  if (focus) reveal(focus)
  await backToTree()
}

function leaveSearch() {
  if (selected.value && query.value) reveal(selected.value.label)
  else query.value = ''
  tree.value?.focus()
}

async function saveFile() {
  download(new Blob([await call(typesApi.file)], { type: 'text/tab-separated-values' }), 'types.tsv')
}

function commandFor({ key, shiftKey }: KeyboardEvent): (() => unknown) | undefined {
  if (key === '/') return () => searchBox.value?.select()
  if (key === 'Escape') return leaveSearch
  if (key.toUpperCase() === 'A' && shiftKey) return () => (intent.value = { kind: 'add', label: '' })
  if (key.toUpperCase() === 'D') return () => details.value?.editDefinition()
  const action = TYPE_ACTIONS.find((candidate) => candidate.key.toUpperCase() === key.toUpperCase())
  const label = selected.value?.label
  return action && label ? () => (intent.value = { kind: action.kind, label }) : undefined
}

useEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || (event.target as Element).matches('input, textarea')) return
  const command = commandFor(event)
  if (command) event.preventDefault()
  command?.()
})
</script>

<template>
  <ScreenPage title="Types" subtitle="Every change reaches all spans, and can be undone." fill>
    <template #actions>
      <HistoryButtons />
      <AppButton :icon="FolderOpen" @click="intent = { kind: 'load', label: '' }">Load…</AppButton>
      <AppButton :icon="Download" @click="saveFile">Save as file</AppButton>
      <AppButton variant="primary" :icon="Plus" title="Shift+A" @click="intent = { kind: 'add', label: '' }"
        >Add a type</AppButton
      >
    </template>
    <div class="panes">
      <div class="browser card">
        <div class="bar row">
          <input
            ref="searchBox"
            v-model="query"
            class="grow"
            type="search"
            aria-label="Find a type"
            placeholder="Find a type by name or definition ( / )"
            @focus="prepareSearch"
            @keydown.enter.prevent="leaveSearch"
            @keydown.esc.prevent="leaveSearch"
            @keydown.down.prevent="select(active + 1)"
            @keydown.up.prevent="select(active - 1)"
          />
          <span class="muted small number" role="status">
            {{ query.trim() ? counted(rows.length, 'match', 'matches') : counted(hierarchy.entries.length, 'type') }}
          </span>
        </div>
        <p v-if="!rows.length" class="none muted">No type matches. Try another word, or add a type.</p>
        <TypeTree
          ref="tree"
          :rows="rows"
          :active="active"
          :usage="usage"
          :full="!!query.trim()"
          @select="select"
          @toggle="toggle"
        />
      </div>
      <TypeDetails
        v-if="selected"
        ref="details"
        :label="selected.label"
        :spans="usage.get(selected.label) ?? 0"
        @begin="intent = $event"
        @reveal="reveal"
        @leave="backToTree"
      />
    </div>
    <TypeChangeDialog
      v-if="intent"
      :key="intent.kind"
      :intent="intent"
      @begin="intent = $event"
      @close="backToTree"
      @done="finish"
    />
  </ScreenPage>
</template>

<style scoped>
.panes {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(260px, 30%, 380px);
  gap: var(--space-4);
  min-height: 0;
}
.browser {
  display: flex;
  flex-direction: column;
  padding: 0;
  overflow: hidden;
}
.bar {
  gap: var(--space-4);
  padding: var(--space-3) var(--space-4) var(--space-3) var(--space-3);
  border-bottom: 1px solid var(--border);
}
.none {
  padding: var(--space-5);
  text-align: center;
}
</style>
