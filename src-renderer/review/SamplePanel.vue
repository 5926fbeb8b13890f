<script setup lang="ts">
import { computed, ref } from 'vue'
import { reviewApi, type SampleTally } from '@shared/api/review'
import type { Verdict } from '@shared/decisions'
import { shareInterval } from '@shared/metrics/interval'
import { counted, formatCount } from '@shared/words'
import SentenceView from '../components/SentenceView.vue'
import StatTiles from '../components/StatTiles.vue'
import { call } from '../shell/engine'
import { shownMention } from './shown-mention'
import { enqueueChange, useAnswer } from './use-review'
import type { VerdictTarget } from './verdict-target'
import VerdictBar from './VerdictBar.vue'

const { answer: sample, loading } = useAnswer(() => call(reviewApi.sample))

function estimate(label: string, { judged, right }: SampleTally) {
  if (judged === 0) return { label, value: '–', note: 'judge some links to see it' }
  const { low, high } = shareInterval(right, judged)
  return {
    label,
    value: `${Math.round((100 * right) / judged)}%`,
    note: `95% interval: ${Math.floor(low)} to ${Math.ceil(high)}%`,
  }
}

const tiles = computed(() => {
  const { tally, earlier, total } = sample.value!
  return [
    estimate('Precision of added links', tally),
    { label: 'Judged', value: formatCount(tally.judged), note: `of ${counted(total, 'added link')}` },
    ...(earlier ? [estimate('In an earlier build', earlier)] : []),
  ]
})

const isJudging = ref(false)

async function judge(id: number, verdict: Verdict) {
  isJudging.value = true
  await enqueueChange(() => call(reviewApi.judge, { id, verdict })).finally(() => (isJudging.value = false))
}

const target = computed((): VerdictTarget | undefined => {
  const next = sample.value?.next
  if (!next) return undefined
  const { id, mention } = next
  const span = isJudging.value || loading.value ? undefined : next
  return {
    key: String(id),
    name: mention.subject.name,
    entity: mention.link,
    span,
    submit: (verdict) => judge(id, verdict),
  }
})
</script>

<template>
  <template v-if="sample">
    <StatTiles :tiles="tiles" />
    <section v-if="sample.next" class="card stack">
      <header aria-live="polite">
        <h2>
          Does “{{ sample.next.tokens.slice(sample.next.mention.start, sample.next.mention.end).join(' ') }}” name
          {{ sample.next.mention.link }} here?
        </h2>
        <p class="muted">Drawn at random, from {{ sample.next.mention.subject.article }}</p>
      </header>
      <SentenceView
        class="drawn"
        :tokens="sample.next.tokens"
        :mentions="[shownMention({ ...sample.next.mention, verdict: undefined })]"
      />
      <VerdictBar v-if="target" :target="target" />
      <p class="small muted">
        A link is right if its span and entity are; retyping it does not count against it. A hundred verdicts give the
        precision to within about six points when nine in ten are right.
      </p>
    </section>
    <p v-else class="notice">
      {{ sample.total ? 'You have judged every added link.' : 'There are no added links to draw from.' }}
    </p>
  </template>
</template>

<style scoped>
.drawn {
  min-height: 130px;
}
</style>
