<script setup lang="ts">
import { computed } from 'vue'
import { SPAN_ENDS, type FieldMapping, type FieldSample, type MappingReport } from '@shared/field-mapping'
import AppButton from '../components/AppButton.vue'

const { report } = defineProps<{ report: MappingReport }>()
const mapping = defineModel<FieldMapping>({ required: true })

const END_TITLES = { exclusive: 'After the span', inclusive: 'On its last position' }

const hasSetting = (setting: keyof FieldMapping) => report.settings.includes(setting)
const listOptions = (fields: FieldSample[]) => fields.map(({ name }) => ({ value: name, title: name }))
const listSpanOptions = (fields: FieldSample[]) =>
  fields.map(({ name, sample }) => ({ value: name, title: sample ? `${name}: ${sample}` : name }))

const selects = computed(() =>
  (
    [
      { setting: 'textField', label: 'Text or tokens', options: listOptions(report.fields) },
      { setting: 'sentenceField', label: 'Sentence id', options: listOptions(report.fields) },
      { setting: 'typeField', label: 'Type of a span', options: listSpanOptions(report.spanFields) },
      {
        setting: 'spanEnd',
        label: 'End offset',
        options: SPAN_ENDS.map((value) => ({ value, title: END_TITLES[value] })),
      },
    ] as const
  ).filter(({ setting }) => hasSetting(setting)),
)
const annotationFields = computed({
  get: () => mapping.value.annotationFields ?? report.applied.annotationFields ?? [],
  set: (names) => updateMapping({ annotationFields: names }),
})
const fileName = computed(() => report.file.split(/[/\\]/).at(-1))
const isChanged = computed(() => Object.values(mapping.value).some((value) => value !== undefined))

function updateMapping(change: FieldMapping) {
  mapping.value = { ...mapping.value, ...change }
}

function getValue(event: Event): string {
  return (event.target as HTMLInputElement | HTMLSelectElement).value
}

/** Accepts a list as Python or JSON prints it, too. */
function setTagNames(text: string) {
  const names = text.split(',').flatMap((name) => name.replace(/^[\s['"]+|[\s\]'"]+$/g, '') || [])
  updateMapping({ tagNames: names.length > 0 ? names : undefined })
}
</script>

<template>
  <section class="card stack" aria-label="Field mapping">
    <div class="row">
      <h2 class="grow">How {{ fileName }} is read</h2>
      <AppButton v-if="isChanged" @click="mapping = {}">Infer again</AppButton>
    </div>
    <div v-if="selects.length" class="settings">
      <label v-for="{ setting, label, options } in selects" :key="setting" class="field">
        {{ label }}
        <select
          :value="mapping[setting] ?? report.applied[setting] ?? ''"
          @change="updateMapping({ [setting]: getValue($event) || undefined })"
        >
          <option value="">Not set</option>
          <option v-for="{ value, title } in options" :key="value" :value="value">{{ title }}</option>
        </select>
      </label>
    </div>
    <fieldset v-if="hasSetting('annotationFields')">
      <legend class="field">Fields with spans or tags</legend>
      <label v-for="{ name, sample } in report.fields" :key="name">
        <input v-model="annotationFields" type="checkbox" :value="name" :aria-label="`Read ${name}`" />
        <strong>{{ name }}</strong>
        <span class="muted small" :title="sample">{{ sample }}</span>
      </label>
    </fieldset>
    <label v-if="hasSetting('tagNames')" class="field">
      Tag names, in order from 0
      <input
        :value="mapping.tagNames?.join(', ')"
        placeholder="For example: O, B-PER, I-PER"
        spellcheck="false"
        @change="setTagNames(getValue($event))"
      />
    </label>
    <label v-if="hasSetting('plainText')" class="row">
      <input
        type="checkbox"
        :checked="mapping.plainText"
        @change="updateMapping({ plainText: mapping.plainText ? undefined : true })"
      />
      Read it as prose without annotations
    </label>
  </section>
</template>

<style scoped>
h2 {
  overflow-wrap: anywhere;
}
.settings {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: var(--space-2);
}
fieldset {
  display: grid;
  grid-template-columns: auto fit-content(40%) minmax(0, 1fr);
  gap: 2px var(--space-2);
  min-width: 0;
  padding: 0;
  border: 0;
}
fieldset label {
  display: grid;
  grid-column: 1 / -1;
  grid-template-columns: subgrid;
  align-items: center;
}
fieldset label > * {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
</style>
