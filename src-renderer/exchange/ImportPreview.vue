<script setup lang="ts">
import { computed } from 'vue'
import type { ImportSummary } from '@shared/api/exchange'
import { FORMAT_TITLES } from '@shared/formats'
import { counted, formatCount } from '@shared/words'
import SentenceView from '../components/SentenceView.vue'
import StatTiles from '../components/StatTiles.vue'
import TypeChips from '../components/TypeChips.vue'
import ImportSplits from './ImportSplits.vue'
import ProblemList from './ProblemList.vue'

const MAX_TYPES_SHOWN = 16
const MAX_TOKENS_SHOWN = 80

const { summary } = defineProps<{ summary: ImportSummary }>()

const tiles = computed(() => {
  const { sentences, mentions, newTypes, skipped, repaired } = summary
  const known = sentences.total - sentences.fresh
  return [
    {
      label: 'Sentences',
      value: formatCount(sentences.total),
      note: known ? `${formatCount(known)} already in the project` : 'all new',
    },
    {
      label: 'Mentions',
      value: formatCount(mentions),
      note: `in ${counted(sentences.annotated + sentences.suggested, 'annotated sentence')}`,
    },
    {
      label: 'New types',
      value: formatCount(newTypes.length),
      note: newTypes.length ? 'will join the hierarchy' : undefined,
    },
    {
      label: 'Problems',
      value: formatCount(skipped + repaired),
      note: skipped + repaired ? `${formatCount(skipped)} skipped, ${formatCount(repaired)} repaired` : undefined,
    },
  ]
})
const title = computed(() => {
  const formats = summary.formats.map((format) => FORMAT_TITLES[format]).join(', ')
  return summary.sentences.total ? `${formats}: ${counted(summary.records, 'record')}` : 'No sentences were found'
})
</script>

<template>
  <StatTiles :tiles="tiles" />
  <section class="card stack" aria-label="Preview">
    <h2 role="status">{{ title }}</h2>
    <ImportSplits :summary="summary" />
    <ProblemList :report="summary" />
    <SentenceView
      v-for="({ tokens, mentions }, index) in summary.examples"
      :key="index"
      :tokens="tokens"
      :mentions="mentions"
      :range="{ start: 0, end: Math.min(tokens.length, MAX_TOKENS_SHOWN) }"
      compact
    />
    <TypeChips v-if="summary.newTypes.length" :labels="summary.newTypes" :limit="MAX_TYPES_SHOWN" full>
      <span class="muted">New types:</span>
    </TypeChips>
  </section>
</template>
