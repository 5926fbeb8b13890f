<script setup lang="ts">
import { computed, ref, useTemplateRef, watch, watchPostEffect } from 'vue'
import { EXAMPLES_A_PAGE, type RelinkGroup, reviewApi } from '@shared/api/review'
import { type Scope, type Verdict, withinScope } from '@shared/decisions'
import { counted, formatCount } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import SentenceView from '../components/SentenceView.vue'
import { call } from '../shell/engine'
import ListAndDetail from './ListAndDetail.vue'
import { shownMention } from './shown-mention'
import { enqueueChange, useAnswer, useKeys, useOpenRows } from './use-review'
import type { VerdictTarget } from './verdict-target'
import VerdictBar from './VerdictBar.vue'

defineEmits<{ article: [title: string] }>()
const query = ref('')
const index = ref(0)
const scope = ref<Scope>('everywhere')
/** Which of the group's spans is chosen. */
const position = ref(0)
const offset = computed(() => position.value - (position.value % EXAMPLES_A_PAGE))

const { answer: queue, loading: queueing } = useAnswer(() => call(reviewApi.queue, { query: query.value }), [query])
const { rows: groups, settleRow } = useOpenRows(
  () => queue.value?.groups,
  queueing,
  ({ id }) => id,
)
const group = computed(() => groups.value[index.value])
const groupId = computed(() => group.value?.id)
watch(groupId, () => ([position.value, scope.value] = [0, 'everywhere']))
const { answer: page } = useAnswer(async () => {
  const request = group.value && { id: group.value.id, offset: offset.value }
  return request && { ...request, examples: await call(reviewApi.examples, request) }
}, [groupId, offset])
/** The previous page stays on the screen until the next one has loaded, but none of its spans is chosen. */
const chosen = computed(() =>
  page.value && page.value.id === groupId.value ? page.value.examples[position.value - page.value.offset] : undefined,
)

const moveTo = (to: number) => (position.value = Math.max(0, Math.min(to, (group.value?.spans ?? 1) - 1)))
useKeys({ ArrowRight: () => moveTo(position.value + 1), ArrowLeft: () => moveTo(position.value - 1) })
const list = useTemplateRef('list')
watchPostEffect(() => chosen.value && list.value?.querySelector('.chosen')?.scrollIntoView({ block: 'nearest' }))

function createTarget(row: RelinkGroup, spanIndex: number, targetScope: Scope): VerdictTarget {
  const { id, name, entity } = row
  function submit(verdict: Verdict) {
    if (targetScope === 'everywhere') return settleRow(row, { kind: 'link', name, entity, verdict })
    if (id === groupId.value) moveTo(spanIndex + 1)
    return enqueueChange(async () => {
      const { mention } = span ?? (await call(reviewApi.examples, { id, offset: spanIndex }))[0]!
      await call(reviewApi.decide, { ...withinScope(mention.subject, targetScope), verdict })
    })
  }
  const span = chosen.value
  return { key: `${id} ${spanIndex}`, name, entity, span, submit }
}
const target = computed(() => group.value && createTarget(group.value, position.value, scope.value))
</script>

<template>
  <ListAndDetail
    v-if="queue"
    v-model:index="index"
    v-model:query="query"
    :items="groups"
    :get-key="({ id }) => id"
    label="Added links, by name and entity"
    search-label="Find a name or entity"
    :empty="queue.settled ? 'Every added link is settled.' : 'HAnDS added no links to the sentences that it kept.'"
  >
    <template #item="{ item }">
      <strong>{{ item.name }}</strong>
      <span class="small muted number">{{ formatCount(item.spans) }}</span>
      <span class="small muted">→ {{ item.entity }}</span>
    </template>
    <template #footer>{{ counted(queue.settled, 'span') }} settled, {{ formatCount(queue.open) }} open</template>
    <template #default="{ item }">
      <header aria-live="polite">
        <h2>“{{ item.name }}” → {{ item.entity }}</h2>
        <p class="row muted">
          {{ counted(item.spans, 'span') }} in {{ counted(item.articles, 'article') }}
          <span v-for="doubt in item.doubts" :key="doubt" class="badge warning">{{ doubt }}</span>
        </p>
      </header>
      <ul ref="list" class="scrolling" aria-label="Examples" :aria-busy="!chosen" tabindex="0">
        <li
          v-for="(example, at) in page?.examples"
          :key="at"
          :class="['example', { chosen: example === chosen }]"
          :aria-current="example === chosen"
          @click="moveTo(offset + at)"
        >
          <SentenceView compact :tokens="example.tokens" :mentions="[shownMention(example.mention)]" />
          <a href="" class="small muted" @click.prevent.stop="$emit('article', example.mention.subject.article)">
            {{ example.mention.subject.article }}
          </a>
        </li>
      </ul>
      <footer class="row">
        <VerdictBar v-if="target" v-model:scope="scope" class="grow" :target="target" />
        <AppButton
          v-if="item.spans > EXAMPLES_A_PAGE"
          variant="ghost"
          small
          @click="moveTo(offset + EXAMPLES_A_PAGE < item.spans ? offset + EXAMPLES_A_PAGE : 0)"
        >
          More examples
        </AppButton>
      </footer>
    </template>
  </ListAndDetail>
</template>

<style scoped>
header .row {
  flex-wrap: wrap;
  margin-top: var(--space-1);
}
footer {
  align-items: start;
}
.scrolling[aria-busy='true'] {
  opacity: 0.3;
  transition: opacity 0s 80ms;
}
.scrolling > .example.chosen {
  border-left-color: var(--accent);
  background: var(--bg);
}
</style>
