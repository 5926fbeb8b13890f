<script setup lang="ts">
import { Download } from '@lucide/vue'
import { watchDebounced } from '@vueuse/core'
import { computed, ref, shallowRef, watch } from 'vue'
import { useRouter } from 'vue-router'
import { SPLITS } from '@shared/annotation'
import { exchangeApi, type ImportRequest, type ImportSummary } from '@shared/api/exchange'
import type { FieldMapping } from '@shared/field-mapping'
import { FORMAT_TITLES, OFFSET_UNITS, UNIT_WORDS, type OffsetUnit } from '@shared/formats'
import { counted, formatCount } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import ChoiceCards from '../components/ChoiceCards.vue'
import EmptyState from '../components/EmptyState.vue'
import JobProgress from '../components/JobProgress.vue'
import PathChooser from '../components/PathChooser.vue'
import { useAction } from '../components/use-action'
import { call } from '../shell/engine'
import { annotator } from '../store/preferences'
import ImportPreview from './ImportPreview.vue'
import MappingForm from './MappingForm.vue'

type Target = 'suggestions' | 'gold' | 'colleague'
const TARGETS: { value: Target; title: string; hint: string }[] = [
  { value: 'suggestions', title: 'Suggestions', hint: 'They become gold only as you accept them.' },
  { value: 'gold', title: 'My gold', hint: 'Finished work, under your name.' },
  { value: 'colleague', title: "A colleague's work", hint: 'Their own layer; gold unless disputed.' },
]
const READABLE = Object.values(FORMAT_TITLES).join(', ')

const router = useRouter()
const path = ref('')
const target = ref<Target>('suggestions')
const colleague = ref('')
const ownName = ref('')
const split = ref<ImportRequest['split']>()
const unit = ref<OffsetUnit>()
const mapping = shallowRef<FieldMapping>({})
const replace = ref(false)
const previewed = shallowRef<{ request: string; summary: ImportSummary }>()
const imported = shallowRef<ImportSummary>()

const summary = computed(() => previewed.value?.summary)
const layer = computed(() => {
  if (target.value === 'suggestions' || summary.value?.sentences.annotated === 0) return undefined
  return (target.value === 'gold' ? annotator.value || ownName.value : colleague.value).trim()
})
const request = computed((): ImportRequest => ({
  path: path.value,
  layer: layer.value || undefined,
  split: split.value,
  unit: unit.value,
  mapping: mapping.value,
}))
const isCurrent = computed(() => previewed.value?.request === JSON.stringify(request.value))
const hasOffsets = computed(() =>
  summary.value?.formats.some((format) =>
    ['doccano', 'label-studio', 'prodigy', 'brat', 'spans', 'pubtator'].includes(format),
  ),
)

const preview = useAction(async () => {
  imported.value = undefined
  // The choices may change while the file is read.
  do {
    const asked = request.value
    const answer = await call(exchangeApi.previewImport, asked)
    previewed.value =
      answer && asked.path === path.value ? { request: JSON.stringify(asked), summary: answer } : undefined
  } while (previewed.value && !isCurrent.value)
})

const save = useAction(async () => {
  const answer = await call(exchangeApi.import, { ...request.value, replace: replace.value })
  if (!answer) return
  if (target.value === 'gold' && layer.value) annotator.value = layer.value
  imported.value = answer
  previewed.value = undefined
})

watch(path, () => {
  previewed.value = imported.value = unit.value = split.value = undefined
  mapping.value = {}
  replace.value = false
  preview.error.value = save.error.value = ''
})
watchDebounced(request, () => void (previewed.value && !isCurrent.value && !preview.busy.value && preview.run()), {
  debounce: 300,
})
</script>

<template>
  <form class="card stack" aria-label="Choose what to import" @submit.prevent="preview.run">
    <PathChooser
      v-model="path"
      label="File or folder"
      kind="any"
      :disabled="save.busy.value"
      :hint="`The format is recognised from the content: ${READABLE}, or a gold set's folder.`"
    >
      <AppButton
        type="submit"
        :variant="summary ? 'plain' : 'primary'"
        :busy="preview.busy.value"
        :disabled="!path || save.busy.value"
      >
        Preview
      </AppButton>
    </PathChooser>
    <JobProgress v-if="!summary" name="import" />
    <p v-if="preview.error.value" class="notice error" role="alert">{{ preview.error.value }}</p>
    <div v-if="imported" class="notice success row" role="status">
      <span class="grow">
        Imported {{ counted(imported.sentences.total, 'sentence') }},
        {{ imported.sentences.fresh ? formatCount(imported.sentences.fresh) : 'none' }} of them new. One Undo takes the
        whole import back.
      </span>
      <AppButton @click="router.push({ name: 'annotate' })">Annotate</AppButton>
    </div>
  </form>

  <template v-if="summary">
    <ImportPreview :summary="summary" />
    <MappingForm v-if="summary.mapping" v-model="mapping" :report="summary.mapping" />
    <form v-if="summary.sentences.total" class="card stack" aria-label="Import" @submit.prevent="save.run">
      <ChoiceCards
        v-if="summary.sentences.annotated"
        v-model="target"
        legend="Import the annotations as"
        :choices="TARGETS"
      />
      <p v-if="summary.sentences.suggested" class="notice">
        The file marks the mentions of {{ counted(summary.sentences.suggested, 'sentence') }} as a program's, so those
        arrive as suggestions.
      </p>
      <div class="choices">
        <label v-if="layer !== undefined && target === 'colleague'" class="field">
          Colleague's name
          <input v-model="colleague" required maxlength="60" />
        </label>
        <label v-else-if="layer !== undefined && !annotator" class="field">
          Your name
          <input v-model="ownName" required maxlength="60" />
        </label>
        <label class="field">
          Split
          <select v-model="split">
            <option :value="undefined">As the files say</option>
            <option value="unassigned">Divide by the shares</option>
            <option v-for="value in SPLITS" :key="value" :value="value">All in {{ value }}</option>
          </select>
        </label>
        <label v-if="hasOffsets" class="field">
          Offsets count
          <select v-model="unit">
            <option :value="undefined">Whatever fits the text</option>
            <option v-for="value in OFFSET_UNITS" :key="value" :value="value">{{ UNIT_WORDS[value] }}</option>
          </select>
        </label>
      </div>
      <div v-if="isCurrent && summary.sentences.differing" class="notice warning">
        {{ layer }} already has another version of {{ counted(summary.sentences.differing, 'sentence') }}, which will be
        {{ replace ? 'replaced' : 'kept' }}.
        <label class="row"><input v-model="replace" type="checkbox" /> Take the file's version instead</label>
      </div>
      <JobProgress name="import" />
      <p v-if="save.error.value" class="notice error" role="alert">{{ save.error.value }}</p>
      <div class="row">
        <AppButton
          type="submit"
          variant="primary"
          :busy="save.busy.value"
          :disabled="!isCurrent || preview.busy.value || layer === ''"
        >
          Import {{ counted(summary.sentences.total, 'sentence') }}
        </AppButton>
      </div>
    </form>
  </template>
  <EmptyState v-else-if="!imported && !preview.busy.value" :icon="Download" title="See it before it comes in">
    The preview shows the counts, the new types and each problem with its line, and changes nothing. You need no corpus
    or knowledge base, and importing a file twice makes no duplicates.
  </EmptyState>
</template>

<style scoped>
.choices {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: var(--space-2);
}
</style>
