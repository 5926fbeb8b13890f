<script setup lang="ts">
import { Upload } from '@lucide/vue'
import { computedAsync, whenever } from '@vueuse/core'
import { computed, ref, watch } from 'vue'
import { useRouter } from 'vue-router'
import { SPLITS, type Split } from '@shared/annotation'
import { exchangeApi, type ExportSelection } from '@shared/api/exchange'
import { EXPORT_FORMATS, FILE_ENDINGS, FORMAT_TITLES, type ExportFormat } from '@shared/formats'
import { counted } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import AppDialog from '../components/AppDialog.vue'
import ChoiceCards from '../components/ChoiceCards.vue'
import EmptyState from '../components/EmptyState.vue'
import PathChooser from '../components/PathChooser.vue'
import { showError } from '../components/toast'
import { useAction } from '../components/use-action'
import { call } from '../shell/engine'
import { onGoldSettled } from '../shell/gold-changes'
import { useLoaded } from '../shell/use-loaded'
import { delivered } from '../store/outbox'
import SplitTable from './SplitTable.vue'

defineEmits<{ import: [] }>()
const router = useRouter()

type Kind = ExportSelection['content']['kind']
const KINDS: { value: Kind; title: string; hint: string }[] = [
  { value: 'gold', title: 'Gold sentences', hint: 'All of them together, or one split.' },
  { value: 'gold-set', title: 'Gold set', hint: 'Splits, types and a data card.' },
  { value: 'layer', title: "One annotator's work", hint: 'For a colleague to import and compare.' },
]
const FORMAT_HINTS: Record<ExportFormat, string> = {
  wfb: 'JSON lines, exactly as the published 1k-WFB-g files have them.',
  handbox: '1k-WFB-g lines with the original text, notes and what was accepted from suggestions.',
  conll: 'A token and its BIO tag on each line. Several types are joined by commas.',
  doccano: 'JSON lines for a sequence-labelling project.',
  'label-studio': 'A list of tasks, and beside it a matching labelling configuration.',
  prodigy: 'JSON lines for db-in, with the tokens.',
  brat: 'A folder with a .txt and an .ann file for each sentence.',
  ufet: 'One mention on each line, with the words on each side of it.',
}

const kind = ref<Kind>('gold')
const split = ref<Split>()
const layer = ref('')
const format = ref<ExportFormat>('wfb')
const flatten = ref(false)
const utf16 = ref(false)
const folder = ref('')
const typedName = ref<string>()
const written = ref<string[]>()
const inTheWay = ref<string>()

const { loaded: overview, reload } = useLoaded(() => call(exchangeApi.overview))
onGoldSettled(reload)
whenever(overview, ({ layers, folder: last }) => {
  folder.value ||= last
  if (!layers.some(({ name }) => name === layer.value)) layer.value = layers[0]?.name ?? ''
})

const selection = computed((): ExportSelection => {
  const contents = {
    gold: { kind: 'gold', split: split.value },
    'gold-set': { kind: 'gold-set' },
    layer: { kind: 'layer', layer: layer.value },
  } as const
  return { content: contents[kind.value], format: format.value, flatten: flatten.value, utf16: utf16.value }
})

const isChecking = ref(false)
const preview = computedAsync(() => overview.value && call(exchangeApi.previewExport, selection.value), undefined, {
  evaluating: isChecking,
  onError: showError,
})

const isFolder = computed(() => kind.value === 'gold-set' || format.value === 'brat')
const name = computed({
  get() {
    const stem = {
      gold: split.value ?? 'gold',
      'gold-set': 'gold-set',
      layer: layer.value.replace(/[^\p{L}\p{N}]+/gu, '-'),
    }
    const dialect = format.value === 'wfb' || format.value === 'conll' ? '' : `-${format.value}`
    return typedName.value ?? stem[kind.value] + dialect + (isFolder.value ? '' : FILE_ENDINGS[format.value])
  },
  set: (typed) => (typedName.value = typed),
})
// Only this format tells a colleague which spans were accepted from suggestions.
watch(kind, () => kind.value === 'layer' && format.value === 'wfb' && (format.value = 'handbox'))
watch([selection, folder, name], () => (written.value = undefined))

const { run, busy, error } = useAction(async () => {
  const overwrite = inTheWay.value !== undefined
  inTheWay.value = written.value = undefined
  await delivered()
  const result = await call(exchangeApi.export, {
    ...selection.value,
    folder: folder.value,
    name: name.value,
    overwrite,
  })
  if ('exists' in result) inTheWay.value = result.exists
  else written.value = result.written
})
</script>

<template>
  <EmptyState v-if="overview?.layers.length === 0" :icon="Upload" title="No gold to export yet">
    A sentence is gold once you finish it in Annotate. You can also import annotations that you already have.
    <template #actions>
      <AppButton variant="primary" @click="router.push({ name: 'annotate' })">Annotate</AppButton>
      <AppButton @click="$emit('import')">Import text or annotations</AppButton>
    </template>
  </EmptyState>

  <template v-else-if="overview">
    <form class="card stack" aria-label="Export" @submit.prevent="run">
      <ChoiceCards v-model="kind" legend="What to export" :choices="KINDS" />
      <div class="columns">
        <div class="field">
          <label for="export-format">Format</label>
          <select id="export-format" v-model="format" aria-describedby="export-format-hint">
            <option v-for="value in EXPORT_FORMATS" :key="value" :value="value">{{ FORMAT_TITLES[value] }}</option>
          </select>
          <small id="export-format-hint">{{ FORMAT_HINTS[format] }}</small>
        </div>
        <label v-if="kind === 'gold'" class="field">
          Sentences
          <select v-model="split">
            <option :value="undefined">All</option>
            <option v-for="value in SPLITS" :key="value" :value="value">Only {{ value }}</option>
          </select>
        </label>
        <label v-else-if="kind === 'layer'" class="field">
          Annotator
          <select v-model="layer">
            <option v-for="{ name: value } in overview.layers" :key="value" :value="value">{{ value }}</option>
          </select>
        </label>
      </div>
      <div class="options">
        <label class="row"><input v-model="flatten" type="checkbox" /> Keep only the deepest type of each span</label>
        <label v-if="format === 'doccano'" class="row">
          <input v-model="utf16" type="checkbox" /> Count offsets as doccano's web page does (UTF-16)
        </label>
      </div>

      <div v-if="preview?.sentences" :class="['notice', { warning: preview.losses.length }]" aria-live="polite">
        <template v-if="preview.losses.length">
          <strong>What this export will not hold</strong>
          <ul>
            <li v-for="{ what, count, unit } in preview.losses" :key="what">
              {{ what }} ({{ counted(count, unit) }}).
            </li>
          </ul>
        </template>
        <template v-else>This format holds everything in these sentences.</template>
      </div>

      <div class="columns">
        <PathChooser v-model="folder" label="Save in" kind="folder" />
        <label class="field">
          {{ isFolder ? 'Folder name' : 'File name' }}
          <input v-model="name" required spellcheck="false" autocomplete="off" />
        </label>
      </div>
      <div class="row">
        <AppButton
          type="submit"
          variant="primary"
          :busy="busy"
          :disabled="isChecking || !preview?.sentences || !folder"
        >
          Export
        </AppButton>
        <span v-if="preview" class="muted">
          {{ counted(preview.sentences, 'sentence') }} with {{ counted(preview.mentions, 'mention') }}
        </span>
      </div>
      <p v-if="error" class="notice error" role="alert">{{ error }}</p>
      <p v-else-if="written" class="notice success" role="status">Exported to {{ written.join(' and ') }}</p>
    </form>
    <SplitTable :overview="overview" @changed="reload" />
  </template>

  <AppDialog
    :open="inTheWay !== undefined"
    title="Replace it?"
    @update:open="$event || (inTheWay = undefined)"
    @submit="run"
  >
    <p class="path">This would replace {{ inTheWay }}, which cannot be undone.</p>
    <template #actions>
      <AppButton @click="inTheWay = undefined">Keep it</AppButton>
      <AppButton type="submit" variant="danger">Replace</AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
.columns {
  display: grid;
  grid-template-columns: minmax(0, 2fr) minmax(0, 1fr);
  gap: var(--space-4);
}
.options {
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-2) var(--space-5);
}
ul {
  padding-left: 18px;
}
.path {
  overflow-wrap: anywhere;
}
</style>
