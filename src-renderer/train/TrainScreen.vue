<script setup lang="ts">
import { Microscope, PenLine, Sparkles } from '@lucide/vue'
import { computed, shallowRef, watch } from 'vue'
import { useRouter } from 'vue-router'
import { poolChanged } from '@shared/api/queue'
import { type LiveTraining, trainApi, trainingMoved, type TrainSettings } from '@shared/api/train'
import { isDownloadFailure, LSTM_ENCODER } from '@shared/offline'
import type { Device } from '@shared/training'
import { describeCheckpoint, describeSentenceUse } from '@shared/training-text'
import { counted, formatCount } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import EmptyState from '../components/EmptyState.vue'
import { formatDuration } from '../components/format'
import JobProgress from '../components/JobProgress.vue'
import ScreenPage from '../components/ScreenPage.vue'
import StatTiles from '../components/StatTiles.vue'
import { useAction } from '../components/use-action'
import { call, onEvent } from '../shell/engine'
import { useJob } from '../shell/jobs'
import { useLoaded } from '../shell/use-loaded'
import { delivered } from '../store/outbox'
import RunTable from './RunTable.vue'
import TrainCharts from './TrainCharts.vue'
import TrainSettingsForm from './TrainSettingsForm.vue'
import { DEVICE_NAMES } from './wording'

const router = useRouter()
const { loaded: status, loading, reload } = useLoaded(() => call(trainApi.status))
const live = shallowRef<LiveTraining>({ points: [] })
const settings = shallowRef<TrainSettings>()

watch(status, (loaded) => {
  live.value = loaded!.live
  settings.value ??= loaded!.settings
})
onEvent(poolChanged, reload)
onEvent(trainingMoved, (moved) => (live.value = moved))
const { job, running: training } = useJob('train', reload)
const { job: build, running: building } = useJob('build')
const { running: suggesting } = useJob('predict')

const save = (changed: TrainSettings) => call(trainApi.setSettings, (settings.value = changed))
const { run, busy, error } = useAction(async (how: 'start' | 'resume') => {
  await Promise.all([save(settings.value!), delivered()])
  live.value = { points: [] }
  await call(trainApi[how])
})

function trainLstm() {
  settings.value = { ...settings.value!, encoder: LSTM_ENCODER }
  return run('start')
}

const describeDevice = (device: string, reason = '') => `Device: ${DEVICE_NAMES[device as Device]}. ${reason}`
const chosen = computed(() => status.value?.runs.find(({ chosen }) => chosen))
const hasData = computed(() => Boolean(status.value?.data.silver || status.value?.data.gold))
const tiles = computed(() => {
  const { silver = 0, gold = 0, heldOut = 0 } = status.value?.data ?? {}
  return [
    { label: 'Silver sentences', value: formatCount(silver), note: 'labelled by HAnDS' },
    { label: 'Gold sentences', value: formatCount(gold), note: 'finished or imported, less dev and test' },
    {
      label: 'Never trained on',
      value: formatCount(heldOut),
      note: 'dev and test sentences',
    },
  ]
})
</script>

<template>
  <ScreenPage title="Train" subtitle="Teach a model to find and type mentions. It then suggests them as you annotate.">
    <template v-if="hasData && !training && !building" #actions>
      <AppButton
        :variant="chosen ? 'plain' : 'primary'"
        :icon="Sparkles"
        :busy="busy"
        @click="run(status?.interrupted ? 'resume' : 'start')"
      >
        {{ status?.interrupted ? 'Continue training' : chosen ? 'Train again' : 'Train' }}
      </AppButton>
      <AppButton v-if="chosen" :icon="Microscope" @click="router.push('/inspect')">Inspect</AppButton>
      <AppButton v-if="chosen" variant="primary" :icon="PenLine" @click="router.push({ name: 'annotate' })">
        See its suggestions
      </AppButton>
    </template>
    <EmptyState v-if="status && !hasData && !chosen" :icon="Sparkles" title="Nothing to learn from yet">
      A model needs silver data from a build, or gold sentences that you have annotated or imported.
      <template #actions
        ><AppButton variant="primary" @click="router.push({ name: 'data' })">Go to Data</AppButton></template
      >
    </EmptyState>
    <template v-else-if="status">
      <StatTiles :tiles="tiles" />
      <p v-if="error" class="notice error" role="alert">{{ error }}</p>
      <p v-else-if="job?.error && isDownloadFailure(job.error)" class="notice warning row" role="alert">
        <span class="grow">
          The encoder could not be downloaded. Check the connection and try again, name a folder that holds one under
          Advanced settings, or train the LSTM, which needs no download and is less accurate.
        </span>
        <AppButton :busy="busy" @click="trainLstm">Train the LSTM</AppButton>
      </p>
      <JobProgress v-else-if="job?.state === 'failed'" name="train" />
      <JobProgress v-else-if="build?.state === 'failed' && status.pendingDecisions" name="build" />
      <p v-if="status.pendingDecisions && !building && !training" class="notice">
        {{ status.interrupted ? 'Starting afresh' : 'Train' }} will first build the silver data again, to take in
        {{ counted(status.pendingDecisions, 'review decision') }}.
      </p>
      <p v-if="status.interrupted && !building && !training" class="notice row">
        <span class="grow">
          {{ job?.state === 'cancelled' ? 'The training was cancelled' : 'A training was interrupted' }} before it made
          a model. {{ status.checkpoint && describeCheckpoint(status.checkpoint) }} It continues from there, with the
          sentences and settings that it began with. To use the present ones, start afresh.
          <template v-if="status.heldOutSince">
            Continuing leaves out the {{ counted(status.heldOutSince, 'sentence') }} held out since then, and starts
            from the beginning if that changes its data.
          </template>
        </span>
        <AppButton :disabled="busy" @click="run('start')">Start afresh</AppButton>
      </p>
      <p v-else-if="job?.state === 'cancelled' && !building && !loading" class="notice" role="status">
        The training was cancelled before it saved a checkpoint, so the next one starts from the beginning.
      </p>

      <TrainSettingsForm
        v-if="settings && hasData && !building && !training"
        :model-value="settings"
        @update:model-value="save"
      />
      <section v-if="building" class="card" aria-label="Building"><JobProgress name="build" /></section>
      <section v-else-if="training" class="card stack" aria-label="Training">
        <JobProgress name="train" />
        <TrainCharts v-if="live.points.length" :points="live.points" />
        <p class="small muted">
          {{ live.device && describeDevice(live.device.device, live.device.reason) }}
          {{ live.resumedAt ? `It went on from a checkpoint, ${formatDuration(live.resumedAt)} in.` : '' }}
          You can go on annotating meanwhile.
        </p>
      </section>
      <section v-else-if="chosen" class="card stack">
        <h2>Model {{ chosen.id }}</h2>
        <TrainCharts
          :points="chosen.summary.history"
          :best="chosen.summary.best"
          :sentence-count="chosen.summary.sentences.dev"
        />
        <p>{{ describeSentenceUse(chosen.summary) }}</p>
        <p v-for="warning in chosen.summary.warnings" :key="warning" class="notice warning">{{ warning }}.</p>
        <p class="small muted">{{ describeDevice(chosen.summary.device, chosen.summary.deviceReason) }}</p>
        <p v-if="!chosen.scoredOnGold" class="small muted">
          {{
            chosen.summary.devSource === 'gold'
              ? 'These scores are on a slice of the training gold.'
              : 'These scores are on a slice of the training data, and flatter the model if that is silver.'
          }}
          Once there are enough gold dev sentences, training is scored on those.
        </p>
        <JobProgress name="predict" />
        <p v-if="!suggesting && !loading" class="row">
          <span class="grow"
            >It has looked at {{ counted(status.suggestions.made, 'sentence') }} for you to annotate.</span
          >
          <AppButton v-if="status.suggestions.pending" @click="call(trainApi.suggest)">
            Suggest for the other {{ formatCount(status.suggestions.pending) }}
          </AppButton>
        </p>
      </section>
      <RunTable v-if="status.runs.length" :runs="status.runs" @chosen="reload" />
    </template>
  </ScreenPage>
</template>
