<script setup lang="ts">
import { PenLine, Sparkles } from '@lucide/vue'
import { useRouter } from 'vue-router'
import { dataApi } from '@shared/api/data'
import AppButton from '../components/AppButton.vue'
import ScreenPage from '../components/ScreenPage.vue'
import { call } from '../shell/engine'
import { useJob } from '../shell/jobs'
import { useLoaded } from '../shell/use-loaded'
import BuildReportView from './BuildReportView.vue'
import SourcesForm from './SourcesForm.vue'
import TopicCard from './TopicCard.vue'

const router = useRouter()
const { loaded: status, reload } = useLoaded(() => call(dataApi.status))
const { running } = useJob('build', reload)
</script>

<template>
  <ScreenPage
    title="Data"
    subtitle="HAnDS labels linked text from a knowledge base. The result, silver data, is what a first model learns from."
  >
    <template v-if="status?.report && !running" #actions>
      <AppButton :icon="PenLine" @click="router.push({ name: 'annotate' })">Annotate</AppButton>
      <AppButton variant="primary" :icon="Sparkles" @click="router.push({ name: 'train' })">Go on to Train</AppButton>
    </template>
    <template v-if="status">
      <SourcesForm :key="JSON.stringify(status.sources)" :saved="status.sources" :built="Boolean(status.report)" />
      <TopicCard @fetched="reload" />
      <template v-if="status.report && !running">
        <p v-if="status.pooled === null" class="notice warning row">
          <span class="grow"
            >The build is finished, but not all of its sentences have reached the Annotate screen.</span
          >
          <AppButton @click="call(dataApi.fillPool)">Bring them in</AppButton>
        </p>
        <BuildReportView :report="status.report" :pooled="status.pooled" />
      </template>
      <p v-else-if="!running" class="muted">
        No linked text or knowledge base? You can
        <RouterLink to="/exchange?panel=import">import plain text or existing annotations</RouterLink> and start
        annotating at once.
      </p>
    </template>
  </ScreenPage>
</template>
