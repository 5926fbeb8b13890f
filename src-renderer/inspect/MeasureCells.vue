<script setup lang="ts">
import type { Measure } from '@shared/metrics'
import { isScoreUndefined } from '@shared/metrics/measure'
import ScoreValue from './ScoreValue.vue'

/** A robustness result that Handbox 0.1 stored has no intervals. */
defineProps<{ measure: Omit<Measure, 'intervals' | 'counts'> & Partial<Measure> }>()
</script>

<template>
  <td v-for="name in ['precision', 'recall', 'f1'] as const" :key="name" class="number">
    <ScoreValue v-if="measure.counts && isScoreUndefined(measure.counts, name)" :value="null" />
    <ScoreValue v-else :value="measure[name]" :interval="measure.intervals?.[name]" :strong="name === 'f1'" />
  </td>
  <td class="bar"><progress :value="measure.f1" max="100" aria-hidden="true" /></td>
</template>

<style scoped>
.bar {
  width: 16%;
}
</style>
