<script setup lang="ts">
import { ref } from 'vue'
import { inspectApi, type InspectStatus, ROBUSTNESS_MINUTES } from '@shared/api/inspect'
import { counted } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import JobProgress from '../components/JobProgress.vue'
import { call } from '../shell/engine'
import { useJob } from '../shell/jobs'
import CheckCard from './CheckCard.vue'
import { signed } from './figures'
import MeasureCells from './MeasureCells.vue'

defineProps<{ run: number; status: InspectStatus }>()
const minutes = ref<number>(ROBUSTNESS_MINUTES[0])
const { running } = useJob('robustness')
</script>

<template>
  <CheckCard
    title="Robustness"
    question="How much is lost when a third of the coarse or the fine training labels are missing?"
  >
    <template v-if="status.robustness">
      <table>
        <thead>
          <tr>
            <th>Dropped</th>
            <th v-for="name in ['Precision', 'Recall', 'F1', '', 'Change']" :key="name" class="number">{{ name }}</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">nothing</th>
            <MeasureCells :measure="status.robustness.clean" />
            <td />
          </tr>
          <tr v-for="noised in status.robustness.noised" :key="noised.dropped">
            <th scope="row">{{ noised.dropped }}</th>
            <MeasureCells :measure="noised" />
            <td class="number">{{ signed(-noised.loss) }}</td>
          </tr>
        </tbody>
      </table>
      <p class="small muted">
        Loose macro scores on the spans of gold dev, with the settings of model {{ status.robustness.run }} and at most
        {{ status.robustness.minutes }} min a training.
        <template v-if="status.robustness.clean.counts"
          >On {{ counted(status.robustness.clean.counts.sentences, 'sentence') }}, with 95% intervals that leave out the
          variation between seeds.</template
        >
      </p>
    </template>
    <JobProgress name="robustness" />
    <div v-if="!running" class="row">
      <select v-model="minutes" class="grow" aria-label="Length of each training">
        <option v-for="each in ROBUSTNESS_MINUTES" :key="each" :value="each">
          Three trainings of up to {{ each }} min
        </option>
      </select>
      <AppButton @click="call(inspectApi.startRobustness, { run, minutes })">Measure</AppButton>
    </div>
  </CheckCard>
</template>
