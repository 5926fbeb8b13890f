<script setup lang="ts">
import { RefreshCw } from '@lucide/vue'
import type { Split } from '@shared/annotation'
import { counted, formatCount } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import JobProgress from '../components/JobProgress.vue'
import type { useOnGold } from './use-on-gold'

/** How far a result on gold has come, and how far it can be trusted. */
const { work } = defineProps<{ work: ReturnType<typeof useOnGold>; split: Split }>()
const { found, error, stale, stopped, ask } = work
</script>

<template>
  <p v-if="error" class="notice error" role="alert">{{ error }}</p>
  <div v-else-if="!found" class="card stack">
    <JobProgress :name="work.name" />
    <p v-if="stopped" class="row">
      <span class="grow">The analysis did not finish.</span>
      <AppButton :icon="RefreshCw" @click="ask">Analyse again</AppButton>
    </p>
  </div>
  <template v-else>
    <p v-if="found.trainedOn" class="notice warning">
      {{ formatCount(found.trainedOn) }} of these {{ counted(found.ids.length, 'sentence') }} were in the training data,
      so the scores are too good.
      {{ split === 'train' ? 'Errors here often point to a wrong label.' : 'Train again to leave them out.' }}
    </p>
    <p v-if="stale" class="notice row stale" role="status">
      <span class="grow">The gold has changed since this analysis.</span>
      <AppButton small :icon="RefreshCw" @click="ask">Analyse again</AppButton>
    </p>
  </template>
</template>

<style scoped>
/* Afloat, so that its coming moves nothing under the pointer. */
.stale {
  position: fixed;
  z-index: 1;
  bottom: var(--space-5);
  left: 50%;
  box-shadow: var(--shadow-large);
  translate: -50%;
}
</style>
