<script setup lang="ts">
import { computed } from 'vue'
import { type BuildReport, DROP_REASONS, REJECT_REASONS, SKIP_REASONS } from '@shared/build'
import { counted, formatCount } from '@shared/words'
import BarTable, { type BarRow } from '../components/BarTable.vue'
import StatTiles from '../components/StatTiles.vue'
import TypeChips from '../components/TypeChips.vue'

const { report, pooled } = defineProps<{ report: BuildReport; pooled: number | null }>()
const MOST_TYPES_SHOWN = 200
const UNMAPPED_SHOWN = 8

function losses(counts: Record<string, number>, words: Record<string, string>): BarRow[] {
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([reason, count]) => ({ label: words[reason] ?? reason, count, lost: true }))
}

const types = computed(() =>
  Object.entries(report.types)
    .filter(([, count]) => count > 0)
    .sort(([, a], [, b]) => b - a)
    .map(([label]) => label),
)

const unmapped = computed(() =>
  report.kb.unmappedTypes.slice(0, UNMAPPED_SHOWN).map(({ type, entries }) => ({ label: type, count: entries })),
)

const tiles = computed(() => {
  const { sentences, mentions, comparison, documents } = report
  const { hands, naive } = comparison.mentions
  return [
    {
      label: 'Silver sentences',
      value: formatCount(sentences.kept),
      note: `from ${counted(documents.read, 'article')}`,
    },
    { label: 'Mentions', value: formatCount(mentions.total), note: `${formatCount(mentions.added)} added by HAnDS` },
    {
      label: 'Against links alone',
      value: naive ? `${(hands / naive).toFixed(1)}×` : '–',
      note: 'mentions in these sentences',
    },
    {
      label: 'Types seen',
      value: formatCount(types.value.length),
      note: `of ${formatCount(Object.keys(report.types).length)}`,
    },
  ]
})

const stages = computed(() => {
  const { documents, links, added, sentences } = report
  const skipped = losses(documents.skipped, SKIP_REASONS)
  const pages = skipped.reduce((sum, { count }) => sum + count, documents.read)
  const linkScale = Math.max(links.found, added)
  return [
    {
      title: 'Pages',
      total: pages,
      rows: [{ label: 'Pages found', count: pages }, ...skipped, { label: 'Articles read', count: documents.read }],
    },
    {
      title: 'Stage I: keep the links that name a typed entity',
      total: linkScale,
      rows: [
        { label: 'Links found', count: links.found },
        ...losses(links.dropped, DROP_REASONS),
        { label: 'Links kept', count: links.kept },
      ],
    },
    {
      title: 'Stage II: link the names again where they recur',
      total: linkScale,
      rows: [{ label: 'Links added', count: added }],
    },
    {
      title: 'Stage III: keep the sentences with no name left unlinked',
      total: sentences.found,
      rows: [
        { label: 'Sentences found', count: sentences.found },
        ...losses({ ...sentences.rejected, 'It was excluded': sentences.excluded }, REJECT_REASONS),
        { label: 'Sentences kept', count: sentences.kept },
        { label: 'Kept sentences with a mention', count: sentences.withMentions },
        ...(pooled === null ? [] : [{ label: 'Offered for annotation, rejected ones included', count: pooled }]),
      ],
    },
  ]
})
</script>

<template>
  <p v-for="warning in report.warnings" :key="warning" class="notice warning">{{ warning }}</p>
  <StatTiles :tiles="tiles" />
  <section class="card stack">
    <div class="row">
      <h2 class="grow">What each stage kept</h2>
      <RouterLink :to="{ name: 'review' }">Review and correct it</RouterLink>
    </div>
    <BarTable v-for="stage in stages" :key="stage.title" v-bind="stage" />
  </section>
  <section v-if="types.length" class="card stack">
    <h2>Mentions by type</h2>
    <TypeChips :labels="types" :counts="report.types" :limit="MOST_TYPES_SHOWN" />
  </section>
  <section v-if="unmapped.length" class="card stack">
    <BarTable
      title="The knowledge base's commonest types that lead to none of yours"
      :rows="unmapped"
      :total="report.kb.entries"
    />
    <p class="small muted">To label their entries, give them rows in the type map and build again.</p>
  </section>
</template>
