<script setup lang="ts">
import { formatInterval, supportsHeadline, type Interval } from '@shared/metrics/interval'
import { formatScore } from '../components/format'

/** A score in a table, above its 95% interval. It is muted where the interval is too wide to support it. */
defineProps<{ value: number | null; interval?: Interval; strong?: boolean }>()
</script>

<template>
  <span v-if="interval && !supportsHeadline(interval)" class="muted" title="Too few sentences to rely on">
    {{ formatScore(value) }}
  </span>
  <component :is="strong ? 'strong' : 'span'" v-else>{{ formatScore(value) }}</component>
  <div v-if="interval" class="small muted interval" title="95% interval">{{ formatInterval(interval) }}</div>
</template>

<style scoped>
.interval {
  white-space: nowrap;
}
</style>
