<script setup lang="ts">
import { nextTick, ref, useTemplateRef } from 'vue'
import { MAX_CONCORDANCE } from '@shared/api/annotate'
import { typeName } from '@shared/hierarchy'
import { precedentsIn, type Choice, type Precedent } from '@shared/likely-types'
import { counted, formatCount } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import AppDialog from '../components/AppDialog.vue'
import { useRepeatGuard } from '../components/repeat-guard'
import { toast } from '../components/toast'
import TypeChip from '../components/TypeChip.vue'
import TypePicker from '../components/TypePicker.vue'
import { hierarchy } from '../shell/project'
import { submit } from '../store/outbox'
import OccurrenceList from './OccurrenceList.vue'
import { useConcordance } from './use-concordance'

const props = defineProps<{ annotator: string; text: string; labels: string[]; likely: Choice[] }>()
const emit = defineEmits<{ show: [sentenceId: number]; labelled: [Precedent[]] }>()
const open = defineModel<boolean>('open', { required: true })

const {
  query,
  matchCase,
  occurrences,
  sentences,
  ticked,
  more,
  searching,
  searchOn,
  tick,
  toggle,
  changes,
  discardExceptions,
} = useConcordance(props.annotator, props.text)
const chosen = ref(hierarchy.value.mostSpecific(props.labels))
const choosing = ref(false)
const list = useTemplateRef('list')
const picker = useTemplateRef('picker')

async function choose() {
  choosing.value = true
  await nextTick()
  picker.value?.input?.focus()
}

async function pick(labels: string[], goOn: boolean) {
  chosen.value = labels
  choosing.value = goOn
  await nextTick()
  if (!goOn) list.value?.$el.focus()
}

/** Enter also leaves the search box and the picker, and its repetition must not label occurrences that were not read. */
const listEntryCount = ref(0)
const guardAction = useRepeatGuard(() => (searching.value ? undefined : `${listEntryCount.value} ${choosing.value}`))

function focusList() {
  listEntryCount.value++
  list.value?.$el.focus()
}

const apply = guardAction(() => {
  const [first] = ticked
  if (searching.value || !first) return
  if (chosen.value.length === 0) return choose()
  const labels = hierarchy.value.withAncestors(chosen.value)
  const what = `${counted(ticked.size, 'occurrence')} of “${query.value.trim()}” as ${chosen.value.map(typeName).join(' and ')}`
  submit({ annotator: props.annotator, label: `Label ${what}`, changes: changes(labels) })
  emit('labelled', precedentsIn(first.annotation.tokens, [{ start: first.start, end: first.end, labels }]))
  toast(`Labelled ${what}.`)
  close()
})

/** Opening a sentence does not come through here, so the exceptions are still set on return. */
function close() {
  discardExceptions()
  open.value = false
}

function show(sentenceId: number) {
  open.value = false
  emit('show', sentenceId)
}
</script>

<template>
  <AppDialog :open="open" title="Concordance" wide @update:open="$event || close()" @submit="apply">
    <div class="row">
      <input
        v-model="query"
        class="grow"
        aria-label="Words to find"
        placeholder="Words to find"
        maxlength="500"
        :autofocus="!text"
        @keydown.enter.prevent="focusList"
        @keydown.down.prevent="focusList"
      />
      <label class="row"><input v-model="matchCase" type="checkbox" /> Match case</label>
    </div>
    <div class="row">
      <p class="grow muted" role="status">
        <template v-if="searching">Searching…</template>
        <template v-else-if="query.trim()">
          {{ counted(occurrences.length, 'occurrence') }} in {{ counted(sentences, 'sentence') }}
        </template>
        <template v-else>Type a name to see every sentence that has it.</template>
      </p>
      <AppButton v-if="more" small @click="searchOn">Next {{ formatCount(MAX_CONCORDANCE) }} sentences</AppButton>
      <AppButton small variant="ghost" @click="tick(() => true)">Tick all</AppButton>
      <AppButton small variant="ghost" @click="tick(() => false)">Tick none</AppButton>
    </div>
    <TypePicker
      v-if="choosing"
      ref="picker"
      :likely="likely"
      :current="chosen"
      @pick="pick"
      @keydown.enter.prevent="$event.isComposing || chosen.length === 0 || pick(chosen, false)"
    />
    <OccurrenceList
      v-else
      ref="list"
      :autofocus="!!text"
      :occurrences="occurrences"
      :ticked="ticked"
      @toggle="toggle"
      @show="show"
      @apply="apply"
    />
    <p class="muted small">
      <kbd>Space</kbd> ticks or unticks, <kbd>→</kbd> opens the sentence, <kbd>Enter</kbd> labels the ticked ones.
    </p>
    <template #actions>
      <span class="row grow">
        <AppButton @click="choose">{{ chosen.length ? 'Change types' : 'Choose types' }}</AppButton>
        <TypeChip v-for="label in chosen" :key="label" :label="label" />
      </span>
      <AppButton type="submit" variant="primary" :disabled="searching || ticked.size === 0">
        Label {{ counted(ticked.size, 'occurrence') }}
      </AppButton>
    </template>
  </AppDialog>
</template>
