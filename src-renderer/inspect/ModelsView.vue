<script setup lang="ts">
import { computed, ref } from 'vue'
import type { Split } from '@shared/annotation'
import { inspectApi, type InspectStatus } from '@shared/api/inspect'
import RunTable from '../train/RunTable.vue'
import ComparisonView from './ComparisonView.vue'
import GoldNotices from './GoldNotices.vue'
import { useOnGold } from './use-on-gold'

const { status, split, goldSpans } = defineProps<{ status: InspectStatus; split: Split; goldSpans: boolean }>()
defineEmits<{ chosen: [] }>()

const ids = ref({ first: status.runs[1]?.id ?? status.runs[0]!.id, second: status.runs[0]!.id })
const obstacle = computed(() => {
  if (status.runs.length < 2) return 'Train a second model to compare the two, down to the sentences where they differ.'
  if (!status.gold[split]) return `Models are compared on gold, and there are no gold ${split} sentences yet.`
  return ids.value.first === ids.value.second ? 'Choose two different models.' : ''
})
const work = useOnGold('compare', inspectApi.comparison, () =>
  obstacle.value ? undefined : { ...ids.value, split, goldSpans },
)
</script>

<template>
  <RunTable :runs="status.runs" @chosen="$emit('chosen')" />
  <div v-if="status.runs.length > 1" class="row">
    <template v-for="(words, side) in { first: 'Compare', second: 'with' }" :key="side">
      <h2>{{ words }}</h2>
      <select v-model="ids[side]" :aria-label="`The ${side} model`">
        <option v-for="{ id } in status.runs" :key="id" :value="id">Model {{ id }}</option>
      </select>
    </template>
  </div>
  <p v-if="obstacle" class="notice">{{ obstacle }}</p>
  <template v-else>
    <GoldNotices :work="work" :split="split" />
    <ComparisonView
      v-if="work.found.value"
      :comparison="work.found.value.result"
      :names="{ first: `Model ${ids.first}`, second: `Model ${ids.second}` }"
    />
  </template>
</template>
