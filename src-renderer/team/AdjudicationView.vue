<script setup lang="ts">
import { ArrowLeft, ChevronLeft, ChevronRight, CircleCheck } from '@lucide/vue'
import { onKeyStroke, whenever } from '@vueuse/core'
import { computed, ref, shallowRef, watch } from 'vue'
import type { GoldMention } from '@shared/annotation'
import { editApplied } from '@shared/api/annotate'
import { historyMoved, type MovedStep } from '@shared/api/history'
import { type Case, type CaseFilter, teamApi } from '@shared/api/team'
import { formatCount } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import EmptyState from '../components/EmptyState.vue'
import HistoryButtons from '../components/HistoryButtons.vue'
import ScreenPage from '../components/ScreenPage.vue'
import { toast } from '../components/toast'
import { call, connected, onEvent } from '../shell/engine'
import { annotator, preferencesLoaded } from '../store/preferences'
import CaseCard from './CaseCard.vue'
import { useAnswerDraft } from './use-ruling'

const { filter, initialId } = defineProps<{ filter: CaseFilter; initialId?: number }>()
const emit = defineEmits<{ leave: []; display: [sentenceId: number | undefined] }>()

// The list stays as it was on entering, so that a sentence just ruled on can be gone back to.
const ids = shallowRef<number[]>()
const position = ref(0)
call(teamApi.cases, filter).then((found) => {
  ids.value = initialId === undefined || found.includes(initialId) ? found : [initialId, ...found]
  position.value = initialId === undefined ? 0 : ids.value.indexOf(initialId)
})
const id = computed(() => ids.value?.[position.value])
const item = shallowRef<Case>()
const saving = ref(false)

async function load() {
  const wanted = id.value
  const loaded = wanted === undefined ? undefined : await call(teamApi.read, { id: wanted })
  if (wanted === id.value) item.value = loaded
}
watch(id, load)
watch(id, (sentenceId) => emit('display', sentenceId))
whenever(connected, load)
onEvent(historyMoved, () => saving.value || load())
onEvent(editApplied, ({ sentenceIds }) => sentenceIds.includes(id.value ?? NaN) && load())

function go(by: number) {
  position.value = Math.max(0, Math.min(position.value + by, ids.value?.length ?? 0))
}
onKeyStroke(['PageUp', 'PageDown'], (event) => {
  event.preventDefault()
  go(event.key === 'PageUp' ? -1 : 1)
})
onKeyStroke('Escape', () => emit('leave'))

/** Sends a request about `target`, and then shows the next sentence or, if it is refused, this one afresh. */
async function submit(target: Case, request: () => Promise<void>) {
  saving.value = true
  try {
    await request()
    useAnswerDraft(() => target.id).value = undefined
    if (target.id === id.value) go(1)
  } catch (error) {
    await load()
    throw error
  } finally {
    saving.value = false
  }
}

const identifyCase = ({ id, seen }: Case) => ({ id, seen, annotator: annotator.value })

function save(target: Case, mentions: GoldMention[]) {
  return submit(target, () => call(teamApi.rule, { ...identifyCase(target), mentions }))
}

async function withdraw(target: Case) {
  await submit(target, () => call(teamApi.withdraw, identifyCase(target)))
  toast('The ruling is withdrawn. Undo brings it back.')
}

function follow({ sentenceId = NaN }: MovedStep) {
  const index = ids.value?.indexOf(sentenceId) ?? -1
  if (index >= 0) position.value = index
}

const subtitle = computed(() => {
  const which = {
    open: 'Sentences that wait for a ruling',
    settled: 'Sentences that have a ruling',
    outdated: 'Sentences whose versions have changed since their ruling',
    differing: `Sentences with disputed ${{ boundary: 'boundaries', types: 'types', any: 'spans' }[filter.kind ?? 'any']}`,
  }[filter.state]
  return `${which}${filter.pair ? `, between ${filter.pair.join(' and ')}` : ''}.`
})
</script>

<template>
  <ScreenPage title="Adjudicate" :subtitle="subtitle">
    <template #actions>
      <HistoryButtons @moved="follow" />
      <div v-if="ids?.length" class="row" @mousedown.prevent>
        <AppButton :icon="ChevronLeft" label="Previous sentence (Page Up)" :disabled="position === 0" @click="go(-1)" />
        <span class="number" role="status">
          {{ formatCount(Math.min(position + 1, ids.length)) }} of {{ formatCount(ids.length) }}
        </span>
        <AppButton :icon="ChevronRight" label="Next sentence (Page Down)" :disabled="id === undefined" @click="go(1)" />
      </div>
      <AppButton :icon="ArrowLeft" title="Esc" @click="emit('leave')">Team</AppButton>
    </template>
    <EmptyState
      v-if="ids && id === undefined"
      :icon="CircleCheck"
      :title="ids.length ? 'That was the last one' : 'No such sentences'"
    >
      Saved rulings are gold, and each annotator's own version is kept as it was. This browser keeps the answers that
      you have not saved.
      <template #actions><AppButton variant="primary" @click="emit('leave')">Back to Team</AppButton></template>
    </EmptyState>
    <CaseCard
      v-else-if="item && preferencesLoaded"
      :key="`${item.id} ${item.seen}`"
      :item="item"
      :start-at="filter.kind"
      :saving="saving || item.id !== id"
      @save="save(item, $event)"
      @withdraw="withdraw(item)"
    />
  </ScreenPage>
</template>
