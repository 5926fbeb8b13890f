<script setup lang="ts">
import { Download } from '@lucide/vue'
import { ref } from 'vue'
import { trainApi, type TrainingRun } from '@shared/api/train'
import { counted, formatCount } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import { formatDuration } from '../components/format'
import { call } from '../shell/engine'
import { useJob } from '../shell/jobs'
import DevScore from './DevScore.vue'
import ExportModelDialog from './ExportModelDialog.vue'
import { describeDevSource, describeSettings, encoderName } from './wording'

defineProps<{ runs: TrainingRun[] }>()
const emit = defineEmits<{ chosen: [] }>()
const exporting = ref<number>()
const { running: training } = useJob('train')
const { running: suggesting } = useJob('predict')
const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' })

async function choose(run: number) {
  await call(trainApi.choose, { run })
  emit('chosen')
}
</script>

<template>
  <section class="card runs" aria-label="Models">
    <table>
      <thead>
        <tr>
          <th>Model</th>
          <th>Encoder and settings</th>
          <th>Finished</th>
          <th class="number">Silver</th>
          <th class="number">Gold</th>
          <th>Scored on</th>
          <th class="number">Spans F1</th>
          <th class="number">With types F1</th>
          <th colspan="2">Suggestions</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="run in runs" :key="run.id">
          <th scope="row" :title="run.folder">{{ run.id }}</th>
          <td :title="run.summary.encoder">
            {{ encoderName(run.summary.encoder) }}
            <div class="small muted">{{ describeSettings(run) }}</div>
          </td>
          <td>
            {{ when.format(run.finishedAt) }}
            <div class="small muted">took {{ formatDuration(run.summary.seconds) }}</div>
          </td>
          <td class="number">{{ formatCount(run.summary.sentences.silver) }}</td>
          <td class="number">{{ formatCount(run.summary.sentences.gold) }}</td>
          <td>
            {{ formatCount(run.summary.sentences.dev) }} {{ describeDevSource(run) }}
            <div v-if="run.summary.best.scoredOn" class="small muted">
              {{ counted(run.summary.best.scoredOn.mentions, 'mention') }}
            </div>
          </td>
          <td v-for="name in ['detectionF1', 'microF1'] as const" :key="name" class="number">
            <DevScore :point="run.summary.best" :name="name" :sentence-count="run.summary.sentences.dev" />
          </td>
          <td>
            <span v-if="run.chosen && run.suggests" class="badge success">suggests</span>
            <span v-else-if="run.chosen && suggesting" class="badge">switching</span>
            <AppButton v-else small :disabled="training" @click="choose(run.id)">{{
              run.chosen ? 'Start suggesting' : 'Use this one'
            }}</AppButton>
          </td>
          <td>
            <AppButton small variant="ghost" :icon="Download" label="Export as ONNX" @click="exporting = run.id" />
          </td>
        </tr>
      </tbody>
    </table>
    <p v-if="training" class="small muted">
      No model can be chosen during a training. The new one will make the suggestions.
    </p>
    <ExportModelDialog v-if="exporting" :id="exporting" @close="exporting = undefined" />
  </section>
</template>

<style scoped>
.runs {
  padding: var(--space-1) var(--space-2);
  overflow-x: auto;
}
</style>
