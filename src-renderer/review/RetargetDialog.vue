<script setup lang="ts">
import { ref, useId, watch } from 'vue'
import { reviewApi } from '@shared/api/review'
import AppButton from '../components/AppButton.vue'
import AppDialog from '../components/AppDialog.vue'
import { call } from '../shell/engine'
import { useAnswer } from './use-review'

const { name } = defineProps<{ name: string; entity: string }>()
const emit = defineEmits<{ retarget: [entity: string] }>()
const open = defineModel<boolean>('open', { required: true })
const title = ref('')
const listId = useId()
watch(open, () => (title.value = ''))

const { answer: titles } = useAnswer(
  () => (open.value ? call(reviewApi.entities, { query: title.value || name.slice(0, 200) }) : undefined),
  [open, title],
)

function save() {
  open.value = false
  emit('retarget', title.value)
}
</script>

<template>
  <AppDialog v-model:open="open" :title="`What does “${name}” refer to?`" @submit="save">
    <label class="field">
      Title of the right page
      <input
        v-model.trim="title"
        :list="listId"
        required
        pattern=".*\S.*"
        maxlength="200"
        autofocus
        autocomplete="off"
      />
      <small>
        It now points at {{ entity }}. Unless you retype it, it takes the new page's types from the knowledge base, and
        keeps its own if that has none.
      </small>
    </label>
    <datalist :id="listId"><option v-for="known in titles" :key="known" :value="known" /></datalist>
    <template #actions><AppButton variant="primary" type="submit">Retarget</AppButton></template>
  </AppDialog>
</template>
