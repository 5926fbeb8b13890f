<script setup lang="ts">
import { formatCount } from '@shared/words'
import TypeChip from './TypeChip.vue'

/** The first `limit` of the types, each with its count where `counts` has one, and how many more there are. */
defineProps<{ labels: readonly string[]; limit: number; counts?: Record<string, number>; full?: boolean }>()
</script>

<template>
  <p class="row chips">
    <slot />
    <TypeChip v-for="label in labels.slice(0, limit)" :key="label" :label="label" :full="full">
      <strong v-if="counts">{{ formatCount(counts[label] ?? 0) }}</strong>
    </TypeChip>
    <span v-if="labels.length > limit" class="small muted">and {{ formatCount(labels.length - limit) }} more</span>
  </p>
</template>

<style scoped>
.chips {
  flex-wrap: wrap;
  gap: 6px;
}
</style>
