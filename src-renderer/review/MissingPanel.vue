<script setup lang="ts">
import { Check } from '@lucide/vue'
import { computed, ref, shallowRef, watch } from 'vue'
import { type MissingEntry, reviewApi } from '@shared/api/review'
import { decisionKey } from '@shared/decisions'
import { counted, formatCount } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import { useRepeatGuard } from '../components/repeat-guard'
import SentenceView from '../components/SentenceView.vue'
import TypeChip from '../components/TypeChip.vue'
import TypeDialog from '../components/TypeDialog.vue'
import { call } from '../shell/engine'
import { useJob } from '../shell/jobs'
import { hierarchy } from '../shell/project'
import ListAndDetail from './ListAndDetail.vue'
import { revision, useAnswer, useKeys, useOpenRows } from './use-review'

const KINDS = { page: 'Untyped page', name: 'Unlinked name' }

const query = ref('')
const index = ref(0)
const { answer: missing, loading } = useAnswer(() => call(reviewApi.missing, { query: query.value }), [query])
const getKey = ({ kind, name }: MissingEntry) => decisionKey({ kind, name })
const { rows: entries, settleRow } = useOpenRows(() => missing.value?.entries, loading, getKey)
const entry = computed(() => entries.value[index.value])
const getSuggestion = (one: MissingEntry | undefined) => hierarchy.value.mostSpecific(one?.suggestion ?? [])
const suggestion = computed(() => getSuggestion(entry.value))

const choosing = ref(false)
/** The entry that the dialog was opened on. */
const dialogEntry = shallowRef<MissingEntry>()

const { running: suggesting, job } = useJob('suggest-types', () => revision.value++)
// A job that failed or was cancelled is not started over and over.
watch(
  missing,
  (found, before) => found?.hasModel && (!before || job.value?.state === 'done') && call(reviewApi.suggestTypes),
)

async function saveTypes(typed: MissingEntry | undefined, labels: string[]) {
  if (typed && labels.length > 0) await settleRow(typed, { kind: typed.kind, name: typed.name, labels })
}

const guardAction = useRepeatGuard(() => entry.value && `${getKey(entry.value)} ${suggestion.value.join()}`)
const acceptSuggestion = guardAction(() => saveTypes(entry.value, suggestion.value))
const openDialog = guardAction(() => ([dialogEntry.value, choosing.value] = [entry.value, Boolean(entry.value)]))
useKeys({ a: acceptSuggestion, t: openDialog })
</script>

<template>
  <ListAndDetail
    v-if="missing"
    v-model:index="index"
    v-model:query="query"
    :items="entries"
    :get-key="getKey"
    label="Missing from the knowledge base"
    search-label="Find a name"
    empty="No missing name is keeping a sentence out."
  >
    <template #item="{ item }">
      <strong>{{ item.name }}</strong>
      <span class="small muted number">{{ formatCount(item.blocks) }}</span>
      <span class="small muted">{{ KINDS[item.kind] }}</span>
    </template>
    <template #footer>Ranked by the sentences that each blocks</template>
    <template #default="{ item }">
      <header aria-live="polite">
        <h2>{{ item.name }}</h2>
        <p class="muted">
          It blocks {{ counted(item.blocks, 'sentence') }}, {{ formatCount(item.frees) }} of them on its own. Given a
          type, it is linked
          {{ item.kind === 'page' ? 'in the articles that link to this page' : 'wherever it stands' }}.
        </p>
      </header>
      <ul class="scrolling" aria-label="Examples" tabindex="0">
        <li v-for="({ tokens, start, end, article }, at) in item.examples" :key="at" class="example">
          <SentenceView
            compact
            :tokens="tokens"
            :mentions="[{ start, end, labels: [], caption: KINDS[item.kind].toLowerCase() }]"
          />
          <span class="small muted">{{ article }}</span>
        </li>
      </ul>
      <div class="row choices">
        <AppButton v-if="suggestion.length" :icon="Check" aria-keyshortcuts="A" @click="acceptSuggestion">
          Accept the model's <TypeChip v-for="label in suggestion" :key="label" :label="label" suggested />
          <kbd aria-hidden="true">A</kbd>
        </AppButton>
        <AppButton aria-keyshortcuts="T" @click="openDialog">Choose a type <kbd aria-hidden="true">T</kbd></AppButton>
        <span v-if="suggesting && !suggestion.length" class="muted">The model is looking at these names…</span>
        <span v-else-if="!missing.hasModel" class="muted">Once you train a model, it suggests a type here.</span>
      </div>
      <TypeDialog
        v-model:open="choosing"
        :name="dialogEntry?.name ?? ''"
        :likely="getSuggestion(dialogEntry).length ? [{ labels: getSuggestion(dialogEntry), reason: 'model' }] : []"
        @pick="saveTypes(dialogEntry, $event)"
      />
    </template>
  </ListAndDetail>
</template>

<style scoped>
.choices {
  flex-wrap: wrap;
}
</style>
