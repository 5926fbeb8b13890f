<script setup lang="ts">
import { Pencil } from '@lucide/vue'
import { computed, nextTick, useTemplateRef } from 'vue'
import { annotateApi } from '@shared/api/annotate'
import AppButton from '../components/AppButton.vue'
import { useDraft } from '../components/use-draft'
import { call } from '../shell/engine'

const { text } = defineProps<{ text: string }>()
/** `before` is the saved text from which the draft started. */
const draft = useDraft<{ before: string; text: string }>(() => 'guidelines')
const draftText = computed({
  get: () => draft.value?.text ?? '',
  set: (typed) => (draft.value = { ...draft.value!, text: typed }),
})
const hasConflict = computed(() => draft.value && text !== draft.value.before && text !== draft.value.text)
const field = useTemplateRef('field')

async function startEditing() {
  draft.value = { before: text, text }
  await nextTick()
  field.value?.focus()
}

async function save() {
  const submitted = draftText.value
  await call(annotateApi.setGuidelines, { before: text, text: submitted })
  // Text typed during the request stays a draft.
  if (draft.value) draft.value = draftText.value === submitted ? undefined : { ...draft.value, before: submitted }
}
</script>

<template>
  <section class="card" aria-label="Guidelines">
    <header class="row">
      <h3 class="grow">Guidelines</h3>
      <template v-if="draft">
        <span class="badge">Draft</span>
        <AppButton small @click="draft = undefined">Cancel</AppButton>
        <AppButton small variant="primary" @click="save">{{
          hasConflict ? 'Replace with my draft' : 'Save'
        }}</AppButton>
      </template>
      <AppButton v-else small variant="ghost" :icon="Pencil" @click="startEditing">Edit</AppButton>
    </header>
    <template v-if="draft">
      <textarea ref="field" v-model="draftText" rows="8" aria-label="Guidelines" />
      <div v-if="hasConflict" class="notice warning" role="alert">
        <strong>The guidelines were changed after you began this draft. They now read:</strong>
        <p dir="auto">{{ text }}</p>
      </div>
    </template>
    <p v-else-if="text" dir="auto">{{ text }}</p>
    <p v-else class="muted">
      None yet. Write down each hard case as you decide it, such as whether “the” belongs to a name. Everyone on the
      project sees them here.
    </p>
  </section>
</template>

<style scoped>
p,
textarea {
  width: 100%;
  margin-top: var(--space-2);
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
p.muted {
  white-space: normal;
}
</style>
