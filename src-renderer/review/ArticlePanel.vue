<script setup lang="ts">
import { computed, nextTick, ref, useTemplateRef, watch } from 'vue'
import { LISTED, reviewApi, type ReviewedSentence } from '@shared/api/review'
import { type DropReason, DROP_REASONS, NAME_SOURCES, REJECT_REASONS } from '@shared/build'
import { decisionKey, type Scope, withinScope } from '@shared/decisions'
import type { Span } from '@shared/sentence'
import { formatCount } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import type { ShownMention } from '../components/sentence-tree'
import SentenceView from '../components/SentenceView.vue'
import { call } from '../shell/engine'
import ListAndDetail from './ListAndDetail.vue'
import { shownMention } from './shown-mention'
import { decide, useAnswer, useKeys } from './use-review'
import type { VerdictTarget } from './verdict-target'
import VerdictBar from './VerdictBar.vue'

const STAGES = ['Source', 'I. Links filtered', 'II. Links added', 'III. Sentences selected']
const BRIEFLY: Record<DropReason, string> = {
  untyped: 'no type',
  'not-a-name': 'not its name',
  'non-entity': 'common word',
  misaligned: 'inside a word',
  reviewed: 'rejected in review',
}
/** A long article is drawn a part at a time. */
const PAGE = 100

const query = defineModel<string>('query', { required: true })
const index = ref(0)
const stage = ref(3)
const scope = ref<Scope>('span')
const limit = ref(PAGE)
const picked = ref<{ sentence: number; start: number }>()
const list = useTemplateRef('list')

const { answer: articles } = useAnswer(() => call(reviewApi.articles, { query: query.value }), [query])
const id = computed(() => articles.value?.[index.value]?.id)
const { answer: article } = useAnswer(async () => {
  const request = id.value === undefined ? undefined : { id: id.value }
  return request && { ...request, sentences: await call(reviewApi.article, request) }
}, [id])
/** Undefined until the selected article has loaded, so that no link of the previous one can be picked. */
const sentences = computed(() => (article.value?.id === id.value ? article.value?.sentences : undefined))
watch(id, () => {
  ;[picked.value, limit.value] = [undefined, PAGE]
  list.value?.scrollTo(0, 0)
})

const linksOf = ({ mentions }: ReviewedSentence) =>
  mentions.filter(({ origin }) => stage.value >= 2 || origin === 'link')

function marksOf(sentence: ReviewedSentence): ShownMention[] {
  const { dropped, blockers = [] } = sentence
  const untyped = ({ start, end, link }: Span & { link?: string }, caption: string) => ({
    start,
    end,
    link,
    labels: [],
    caption,
  })
  if (stage.value === 0) return [...linksOf(sentence), ...dropped].map((link) => untyped(link, link.link))
  const others = [
    dropped.map((link) => ({ ...untyped(link, BRIEFLY[link.reason]), struck: true })),
    [],
    blockers.map((span) => untyped(span, span.link ? 'untyped page' : 'unlinked')),
  ]
  return [...linksOf(sentence).map(shownMention), ...others[stage.value - 1]!]
}

const pickedSentence = computed(() => picked.value && sentences.value?.[picked.value.sentence])
const isPicked = ({ start }: Span) => start === picked.value?.start
const mention = computed(() => pickedSentence.value && linksOf(pickedSentence.value).find(isPicked))
const droppedLink = computed(() => pickedSentence.value?.dropped.find(isPicked))

async function pickNext(by: 1 | -1) {
  const links = (sentences.value ?? []).flatMap((one, sentence) =>
    linksOf(one).map(({ start }) => ({ sentence, start })),
  )
  const at = links.findIndex((link) => link.sentence === picked.value?.sentence && link.start === picked.value.start)
  picked.value = links[Math.max(0, at + by)] ?? picked.value
  if (!picked.value) return
  limit.value = Math.max(limit.value, picked.value.sentence + 1)
  await nextTick()
  list.value?.children[picked.value.sentence]?.scrollIntoView({ block: 'nearest' })
}
useKeys({ ArrowRight: () => pickNext(1), ArrowLeft: () => pickNext(-1) })

const target = computed((): VerdictTarget | undefined => {
  if (!mention.value || !pickedSentence.value) return undefined
  const { subject, link } = mention.value
  const scoped = withinScope(subject, scope.value)
  return {
    key: decisionKey(withinScope(subject, 'span')),
    name: subject.name,
    entity: link,
    span: { tokens: pickedSentence.value.tokens, mention: mention.value },
    submit: (verdict) => decide({ ...scoped, verdict }),
  }
})
</script>

<template>
  <ListAndDetail
    v-if="articles"
    v-model:index="index"
    v-model:query="query"
    :items="articles"
    :get-key="({ id }) => id"
    label="Articles"
    search-label="Find an article"
    empty="The build has no articles."
  >
    <template #item="{ item }">
      <span>{{ item.title }}</span>
      <span class="small muted number"
        >{{ formatCount(item.kept) }} of {{ formatCount(item.kept + item.rejected) }}</span
      >
    </template>
    <template #footer
      >Sentences kept, of those found<template v-if="articles.length === LISTED"
        >. Search for articles past the first {{ LISTED }}.</template
      ></template
    >
    <template #default="{ item }">
      <h2>{{ item.title }}</h2>
      <div class="row stages" role="group" aria-label="Stage">
        <AppButton
          v-for="(name, at) in STAGES"
          :key="name"
          variant="ghost"
          small
          :aria-pressed="stage === at"
          @click="stage = at"
          >{{ name }}</AppButton
        >
      </div>
      <ol ref="list" class="scrolling" aria-label="Sentences" tabindex="0">
        <li
          v-for="(sentence, at) in sentences?.slice(0, limit)"
          :key="at"
          :class="['example', stage === 3 && (sentence.kept ? 'kept' : 'rejected')]"
        >
          <SentenceView
            compact
            :tokens="sentence.tokens"
            :mentions="marksOf(sentence)"
            :selected="picked?.sentence === at ? (mention ?? droppedLink) : undefined"
            @mention="({ start }) => (picked = { sentence: at, start })"
          />
          <p v-if="stage === 3 && sentence.reason" class="small reason">
            {{ sentence.kept ? 'Kept in part' : 'Rejected' }}. {{ REJECT_REASONS[sentence.reason] }}.
          </p>
        </li>
        <li v-if="sentences?.length === 0" class="example muted">None of its paragraphs was long enough to use.</li>
        <li v-if="sentences && sentences.length > limit" class="example">
          <AppButton @click="limit += PAGE">Show more of its {{ formatCount(sentences.length) }} sentences</AppButton>
        </li>
      </ol>
      <template v-if="mention && target">
        <p aria-live="polite">
          <strong>“{{ mention.subject.name }}” → {{ mention.link }}</strong>
          <span class="muted">
            · {{ mention.nameSource ? `added from ${NAME_SOURCES[mention.nameSource]}` : 'linked in the source' }}</span
          >
        </p>
        <VerdictBar v-model:scope="scope" :target="target" />
      </template>
      <p v-else-if="droppedLink" aria-live="polite">
        <strong>“{{ droppedLink.anchor }}” → {{ droppedLink.link }}</strong>
        <span class="muted"> · unlinked. {{ DROP_REASONS[droppedLink.reason] }}.</span>
      </p>
      <p v-else class="muted">
        Choose a link, or step through them with <kbd>←</kbd> <kbd>→</kbd>. Dashed ones were added by HAnDS.
      </p>
    </template>
  </ListAndDetail>
</template>

<style scoped>
.stages {
  flex-wrap: wrap;
}
.scrolling > .example.kept {
  border-left-color: var(--success);
}
.rejected {
  background: var(--bg);
  color: var(--text-muted);
}
.reason {
  color: var(--warning);
}
</style>
