<script setup lang="ts">
import { CirclePause } from '@lucide/vue'
import { computed, shallowRef, watch } from 'vue'
import { dataApi } from '@shared/api/data'
import { exchangeApi } from '@shared/api/exchange'
import { isActive, jobsApi, type Unfinished } from '@shared/api/jobs'
import { trainApi } from '@shared/api/train'
import { counted, formatCount } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import { toast } from '../components/toast'
import { call, connected } from './engine'
import { jobs } from './jobs'

const unfinished = shallowRef<Unfinished[]>([])
const activeNames = computed(() => [...jobs.values()].flatMap((job) => (isActive(job) ? job.name : [])).join())

async function load() {
  // The shell says so when the engine is away or has another project open.
  unfinished.value = await call(jobsApi.unfinished).catch(() => [])
}
watch([connected, activeNames], load, { immediate: true })

function describe(work: Unfinished): string {
  if (work.name !== 'import') return `Handbox stopped during a ${work.name === 'build' ? 'build' : 'training'}.`
  return `The import of ${work.request.path} stopped after ${formatCount(work.saved)} of ${counted(work.total, 'sentence')}.`
}

async function resume(work: Unfinished) {
  if (work.name !== 'import') return work.name === 'build' ? call(dataApi.build) : call(trainApi.resume)
  if (await call(exchangeApi.import, work.request)) toast('The import is finished.')
}

async function dismiss({ name }: Unfinished) {
  await call(jobsApi.forget, { name })
  await load()
}
</script>

<template>
  <p v-for="work in unfinished" :key="work.name" class="banner row" role="status">
    <CirclePause :size="16" />
    <span class="grow">{{ describe(work) }}</span>
    <AppButton small @click="resume(work)">Resume</AppButton>
    <AppButton small @click="dismiss(work)">Dismiss</AppButton>
  </p>
</template>
