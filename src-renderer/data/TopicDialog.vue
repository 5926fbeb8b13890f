<script setup lang="ts">
import { useLocalStorage } from '@vueuse/core'
import { ref } from 'vue'
import { topicApi } from '@shared/api/topic'
import { type Topic, TOPIC_LIMITS } from '@shared/topic'
import { counted } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import AppDialog from '../components/AppDialog.vue'
import { useAction } from '../components/use-action'
import { call } from '../shell/engine'

const { last } = defineProps<{ last: Topic }>()
const open = defineModel<boolean>('open', { required: true })
const pages = ref(last.pages.join('\n'))
const depth = ref(last.depth)
const limit = ref(last.limit)
const contact = useLocalStorage('handbox.contact', '')

const { run, busy, error } = useAction(async () => {
  const topic = { pages: pages.value.trim().split('\n'), depth: depth.value, limit: limit.value }
  await call(topicApi.fetch, { ...topic, contact: contact.value })
  open.value = false
})
</script>

<template>
  <AppDialog v-model:open="open" title="Fetch a topic from Wikipedia" @submit="run">
    <label class="field">
      Articles and categories
      <textarea
        v-model="pages"
        rows="5"
        required
        autofocus
        spellcheck="false"
        :placeholder="'Category:Rivers of France\nCanal du Midi'"
      />
      <small>One title or address a line, from the English Wikipedia.</small>
    </label>
    <div class="row">
      <label class="field grow">
        Subcategories
        <select v-model="depth">
          <option :value="0">Leave them out</option>
          <option v-for="levels in TOPIC_LIMITS.depth" :key="levels" :value="levels">
            {{ counted(levels, 'level') }} down
          </option>
        </select>
      </label>
      <label class="field grow">
        Most articles
        <input v-model.number="limit" type="number" required min="1" :max="TOPIC_LIMITS.limit" />
      </label>
    </div>
    <label class="field">
      Your email or web address
      <input v-model.trim="contact" required autocomplete="email" spellcheck="false" />
      <small>Wikimedia asks for this with each request. It is sent only there, and is not saved in the project.</small>
    </label>
    <p v-if="error" class="notice error" role="alert">{{ error }}</p>
    <template #actions>
      <AppButton @click="open = false">Cancel</AppButton>
      <AppButton variant="primary" type="submit" :busy="busy">Fetch</AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
textarea {
  resize: vertical;
}
</style>
