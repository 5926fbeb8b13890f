<script setup lang="ts">
import { RefreshCw, ScanSearch } from '@lucide/vue'
import { ref } from 'vue'
import { useRouter } from 'vue-router'
import { dataApi } from '@shared/api/data'
import { historyMoved } from '@shared/api/history'
import { reviewApi } from '@shared/api/review'
import { counted } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import EmptyState from '../components/EmptyState.vue'
import HistoryButtons from '../components/HistoryButtons.vue'
import JobProgress from '../components/JobProgress.vue'
import ScreenPage from '../components/ScreenPage.vue'
import ToggleRow from '../components/ToggleRow.vue'
import { call, onEvent } from '../shell/engine'
import { useJob } from '../shell/jobs'
import ArticlePanel from './ArticlePanel.vue'
import DecisionsPanel from './DecisionsPanel.vue'
import MissingPanel from './MissingPanel.vue'
import QueuePanel from './QueuePanel.vue'
import SamplePanel from './SamplePanel.vue'
import { revision, useAnswer, waitForChanges } from './use-review'

const PANELS = ['Added links', 'Articles', 'Missing from the KB', 'Precision', 'Decisions'] as const

const router = useRouter()
const panel = ref<(typeof PANELS)[number]>('Added links')
const articleQuery = ref('')
const { running } = useJob('build')
onEvent(historyMoved, () => revision.value++)
// While a build replaces the files there is nothing to show, and nothing is shown again until the engine is asked.
const { answer: status } = useAnswer(() => (running.value ? undefined : call(reviewApi.status)), [running])

function showArticle(title: string) {
  articleQuery.value = title
  panel.value = 'Articles'
}
</script>

<template>
  <ScreenPage
    title="Review"
    subtitle="See what HAnDS did and correct it. Your decisions apply to every later build."
    fill
  >
    <template v-if="status?.state === 'ready'" #actions>
      <span role="status" class="muted">
        {{
          status.pending
            ? `${counted(status.pending, 'decision')} not yet in the silver data`
            : 'The silver data is up to date'
        }}
      </span>
      <AppButton v-if="status.pending" variant="primary" :icon="RefreshCw" @click="call(dataApi.build)"
        >Rebuild</AppButton
      >
      <HistoryButtons :before-move="waitForChanges" />
    </template>
    <div v-if="running" class="card"><JobProgress name="build" /></div>
    <EmptyState v-else-if="status?.state === 'unbuilt'" :icon="ScanSearch" title="Nothing to review yet">
      Build silver data first. You can then settle the links that HAnDS added, hundreds at a time.
      <template #actions
        ><AppButton variant="primary" @click="router.push({ name: 'data' })">Go to Data</AppButton></template
      >
    </EmptyState>
    <EmptyState v-else-if="status?.state === 'unindexed'" :icon="ScanSearch" title="The build is not ready for review">
      It was stopped just before the end. Finishing it takes a moment.
      <template #actions><AppButton variant="primary" @click="call(dataApi.fillPool)">Finish it</AppButton></template>
    </EmptyState>
    <template v-else-if="status">
      <ToggleRow v-model="panel" label="Show" :choices="PANELS.map((value) => ({ value }))" />
      <QueuePanel v-if="panel === 'Added links'" @article="showArticle" />
      <ArticlePanel v-else-if="panel === 'Articles'" v-model:query="articleQuery" />
      <MissingPanel v-else-if="panel === 'Missing from the KB'" />
      <SamplePanel v-else-if="panel === 'Precision'" />
      <DecisionsPanel v-else />
    </template>
  </ScreenPage>
</template>
