<script setup lang="ts">
import { Globe } from '@lucide/vue'
import { ref } from 'vue'
import { topicApi } from '@shared/api/topic'
import { counted, formatCount } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import JobProgress from '../components/JobProgress.vue'
import { call } from '../shell/engine'
import { useJob } from '../shell/jobs'
import { useLoaded } from '../shell/use-loaded'
import TopicDialog from './TopicDialog.vue'

/** The engine has added the topic's files to the project's sources. */
const emit = defineEmits<{ fetched: [] }>()
const asking = ref(false)
const { loaded: status, reload } = useLoaded(() => call(topicApi.status))
const { running: building } = useJob('build')
const { job, running } = useJob('fetch', ({ state }) => {
  void reload()
  if (state === 'done') emit('fetched')
})
</script>

<template>
  <section v-if="status" class="card stack" aria-label="Topic">
    <div class="row">
      <div class="grow">
        <h2>{{ status.summary ? 'Topic from Wikipedia' : 'Start from a topic' }}</h2>
        <p v-if="job?.state === 'cancelled'" class="muted">Stopped. Fetching again goes on from where it was.</p>
        <p v-else-if="status.summary && !running" class="muted">
          {{ counted(status.summary.articles, 'article') }}, with types from Wikidata for
          {{ formatCount(status.summary.typed) }} of {{ counted(status.summary.entities, 'entity', 'entities') }}.
        </p>
        <p v-else class="muted">Name Wikipedia articles or a category, and Handbox fetches the text and the types.</p>
      </div>
      <AppButton v-if="!running" :icon="Globe" :disabled="building" @click="asking = true">
        {{ status.summary ? 'Change the topic…' : 'Fetch a topic…' }}
      </AppButton>
    </div>
    <JobProgress name="fetch" />
    <template v-if="status.summary && (!job || job.state === 'done')">
      <p v-for="warning in status.summary.warnings" :key="warning" class="notice warning">{{ warning }}</p>
    </template>
    <TopicDialog v-model:open="asking" :last="status.topic" />
  </section>
</template>
