<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue'
import type { LayerSummary, Status } from '@shared/annotation'
import { annotateApi, LIST_PAGE, type Worked } from '@shared/api/annotate'
import AppButton from '../components/AppButton.vue'
import AppDialog from '../components/AppDialog.vue'
import SentenceView from '../components/SentenceView.vue'
import ToggleRow from '../components/ToggleRow.vue'
import { call } from '../shell/engine'
import { delivered } from '../store/outbox'

const { annotator, layer } = defineProps<{ annotator: string; layer?: LayerSummary }>()
const emit = defineEmits<{ show: [sentenceId: number] }>()
const open = defineModel<boolean>('open', { required: true })

const tabs = computed((): { value: Status; title: string; count: number }[] => [
  { value: 'done', title: 'Finished', count: layer?.done ?? 0 },
  { value: 'flagged', title: 'Flagged', count: layer?.flagged ?? 0 },
  { value: 'skipped', title: 'Skipped', count: layer?.skipped ?? 0 },
  { value: 'in-progress', title: 'Unfinished', count: layer?.inProgress ?? 0 },
])
const SHOWN_TOKENS = 80

const status = ref<Status>('done')
const listed = shallowRef<Worked[]>()
const more = ref(false)

async function load(earlier: Worked[] = []) {
  const asked = status.value
  await delivered()
  const page = await call(annotateApi.list, { annotator, status: asked, offset: earlier.length })
  if (asked !== status.value) return
  listed.value = [...earlier, ...page]
  more.value = page.length === LIST_PAGE
}

watch([open, status], () => {
  listed.value = undefined
  return open.value && load()
})

function show(sentenceId: number) {
  open.value = false
  emit('show', sentenceId)
}
</script>

<template>
  <AppDialog v-model:open="open" title="Your sentences" wide>
    <ToggleRow v-model="status" label="Status" :choices="tabs" />
    <div class="listed">
      <button v-for="{ sentence, annotation } in listed" :key="sentence.id" type="button" @click="show(sentence.id)">
        <SentenceView
          compact
          :tokens="annotation!.tokens"
          :mentions="annotation!.mentions"
          :range="{ start: 0, end: Math.min(annotation!.tokens.length, SHOWN_TOKENS) }"
        />
      </button>
      <p v-if="listed?.length === 0" class="muted">None.</p>
      <AppButton v-if="listed && more" @click="load(listed)">Show earlier ones</AppButton>
    </div>
  </AppDialog>
</template>

<style scoped>
.listed {
  height: 55vh;
  overflow-y: auto;
}
.listed > button:not(.button) {
  display: block;
  width: 100%;
  padding: var(--space-2);
  border: 0;
  border-top: 1px solid var(--border);
  outline-offset: -2px;
  background: none;
  text-align: start;
}
.listed > button:hover {
  background: var(--hover);
}
</style>
