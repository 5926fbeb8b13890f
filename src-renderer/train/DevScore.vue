<script setup lang="ts">
import { computed } from 'vue'
import { TOO_FEW } from '@shared/metrics/interval'
import type { DevScoreName, TrainPoint } from '@shared/training'
import { getDevScore } from '@shared/training-text'
import { formatScore } from '../components/format'

/** A training's score with its 95% interval, or the interval alone where there are too few sentences for a score. */
const { point, name, sentenceCount } = defineProps<{ point?: TrainPoint; name: DevScoreName; sentenceCount?: number }>()
const score = computed(() => point && getDevScore(point, name, sentenceCount))
</script>

<template>
  <span class="score">
    <span v-if="score && score.headline === undefined" class="muted">{{ TOO_FEW }}</span>
    <strong v-else class="number">{{ formatScore(score?.headline) }}</strong>
    <span v-if="score" class="small muted" title="95% interval">{{ score.interval ?? 'no interval' }}</span>
  </span>
</template>

<style scoped>
.score {
  display: inline-flex;
  flex-direction: column;
  align-items: end;
  white-space: nowrap;
}
</style>
