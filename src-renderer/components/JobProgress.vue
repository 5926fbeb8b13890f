<script setup lang="ts">
import { X } from '@lucide/vue'
import { computed } from 'vue'
import { isActive, jobsApi } from '@shared/api/jobs'
import { call } from '../shell/engine'
import { jobs } from '../shell/jobs'
import AppButton from './AppButton.vue'
import { formatDuration } from './format'

/** Shows the job of this kind while it runs, and its message if it failed; otherwise nothing. */
const { name } = defineProps<{ name: string; compact?: boolean }>()
const job = computed(() => jobs.get(name))
const cancel = () => call(jobsApi.cancel, { name })
const cancelling = computed(() => job.value?.state === 'cancelling')
const stage = computed(() => (cancelling.value ? 'Cancelling' : job.value?.progress.stage))
/** Whole, so that ten reports a second do not each cost a frame while the user annotates. */
const percent = computed(() => {
  const fraction = job.value?.progress.fraction
  return fraction === undefined ? undefined : Math.floor(100 * fraction)
})
const remaining = computed(() => {
  const secondsLeft = job.value?.progress.secondsLeft
  if (secondsLeft !== undefined) return `${formatDuration(secondsLeft)} left`
  return percent.value === undefined ? '' : `${percent.value}%`
})
</script>

<template>
  <div v-if="job && isActive(job)" :class="['job', { small: compact }]">
    <div class="meter">
      <span class="stage">{{ compact ? job.title : stage }}</span>
      <span class="muted number">{{ remaining }}</span>
      <progress v-if="percent === undefined" :aria-label="job.title" />
      <progress v-else v-memo="[percent, job.title]" :value="percent" max="100" :aria-label="job.title" />
    </div>
    <AppButton
      v-if="compact"
      small
      variant="ghost"
      :icon="X"
      label="Stop this job"
      :busy="cancelling"
      @click="cancel"
    />
    <AppButton v-else :busy="cancelling" @click="cancel">Cancel</AppButton>
  </div>
  <p v-else-if="job?.state === 'failed'" class="notice error">{{ job.error }}</p>
</template>

<style scoped>
.job {
  display: flex;
  align-items: center;
  gap: var(--space-4);
  min-width: 0;
}
.job.small {
  gap: var(--space-1);
}
.small .meter {
  grid-template-columns: minmax(0, 1fr);
  gap: 2px;
}
.small .number {
  order: 1;
  text-align: left;
}
.meter {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(0, 1fr) auto;
  gap: 6px;
}
.stage {
  overflow: hidden;
  font-weight: 500;
  text-overflow: ellipsis;
  white-space: nowrap;
}
progress {
  grid-column: 1 / -1;
}
</style>
