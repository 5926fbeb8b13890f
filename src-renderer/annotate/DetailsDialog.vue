<script setup lang="ts">
import { computedAsync } from '@vueuse/core'
import { computed } from 'vue'
import { annotateApi } from '@shared/api/annotate'
import type { Mention } from '@shared/sentence'
import AppButton from '../components/AppButton.vue'
import AppDialog from '../components/AppDialog.vue'
import TypeChip from '../components/TypeChip.vue'
import { call } from '../shell/engine'
import { hierarchy } from '../shell/project'
import { preferences } from '../store/preferences'

defineProps<{ name: string }>()
const emit = defineEmits<{ save: [mention: Mention, details: Pick<Mention, 'link' | 'note'>] }>()
const mention = defineModel<Mention>()

/** Every change goes to the model, which the parent stores as a draft. */
const bindField = (field: 'link' | 'note') =>
  computed({
    get: () => mention.value?.[field] ?? '',
    set: (text) => (mention.value = { ...mention.value!, [field]: text }),
  })
const link = bindField('link')
const note = bindField('note')

const entry = computedAsync(() =>
  link.value.trim() ? call(annotateApi.lookUp, { title: link.value }).catch(() => null) : null,
)

function save() {
  emit('save', mention.value!, { link: link.value.trim(), note: note.value.trim() })
  mention.value = undefined
}
</script>

<template>
  <AppDialog :open="!!mention" :title="name" @update:open="$event || (mention = undefined)" @submit="save">
    <label class="field">
      Link
      <input v-model="link" autofocus spellcheck="false" />
    </label>
    <p class="row muted small found" role="status">
      <template v-if="entry">
        In the knowledge base: {{ entry.title }}
        <TypeChip
          v-for="label in preferences.blind ? [] : hierarchy.mostSpecific(entry.labels)"
          :key="label"
          :label="label"
          suggested
        />
      </template>
      <template v-else>The title of this entity in the knowledge base.</template>
    </p>
    <label class="field">Note <input v-model="note" /></label>
    <template #actions><AppButton type="submit" variant="primary">Save</AppButton></template>
  </AppDialog>
</template>

<style scoped>
.found {
  flex-wrap: wrap;
  gap: var(--space-1);
  min-height: 21px;
  margin-top: calc(-1 * var(--space-3));
}
</style>
