<script setup lang="ts">
import { computed } from 'vue'
import { SPLITS } from '@shared/annotation'
import type { ImportSummary } from '@shared/api/exchange'
import { counted, formatCount } from '@shared/words'

const { summary } = defineProps<{ summary: ImportSummary }>()

const hasSplits = computed(() => summary.splits.unassigned < summary.sentences.total)
const counts = computed(() => {
  const { splits } = summary
  const assigned = SPLITS.map((split) => `${formatCount(splits[split])} ${split}`)
  return [...assigned, ...(splits.unassigned ? [`${formatCount(splits.unassigned)} not yet assigned`] : [])].join(' · ')
})
</script>

<template>
  <template v-if="hasSplits">
    <p><span class="muted">Splits:</span> {{ counts }}</p>
    <p v-if="summary.sentences.overlapping" class="notice warning">
      {{ counted(summary.sentences.overlapping, 'sentence') }} in both train and a held-out split will be held out.
    </p>
    <p v-if="summary.sentences.moved" class="notice warning">
      {{ counted(summary.sentences.moved, 'sentence') }} of the project will move to this import's dev or test split. If
      you have trained a model, train again before you report a score.
    </p>
    <p v-if="summary.sentences.splitElsewhere" class="notice warning">
      {{ counted(summary.sentences.splitElsewhere, 'sentence') }} will stay in the held-out split given earlier.
    </p>
  </template>
</template>
