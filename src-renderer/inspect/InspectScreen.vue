<script setup lang="ts">
import { Highlighter, Microscope } from '@lucide/vue'
import { computed } from 'vue'
import { PATCH_NAMES } from '@shared/analysis/report'
import { SPLITS, type Split } from '@shared/annotation'
import { inspectApi, liveApi } from '@shared/api/inspect'
import { hierarchyChanged } from '@shared/api/project'
import { Hierarchy } from '@shared/hierarchy'
import { counted } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import EmptyState from '../components/EmptyState.vue'
import HistoryButtons from '../components/HistoryButtons.vue'
import ScreenPage from '../components/ScreenPage.vue'
import ToggleRow from '../components/ToggleRow.vue'
import { call, onEvent } from '../shell/engine'
import { onGoldSettled } from '../shell/gold-changes'
import { useJob } from '../shell/jobs'
import { useLoaded } from '../shell/use-loaded'
import { delivered } from '../store/outbox'
import { encoderName } from '../train/wording'
import BoxesView from './BoxesView.vue'
import ChecksView from './ChecksView.vue'
import ErrorsView from './ErrorsView.vue'
import GoldNotices from './GoldNotices.vue'
import LiveView from './LiveView.vue'
import ModelsView from './ModelsView.vue'
import ScoresView from './ScoresView.vue'
import { choices, type Inspected, VIEWS } from './state'
import { useAsked } from './use-asked'
import { useOnGold } from './use-on-gold'

const { loaded: status, reload } = useLoaded(() => delivered().then(() => call(inspectApi.status)))
for (const job of ['train', 'robustness']) useJob(job, reload)
onGoldSettled(reload)

const run = computed({
  get: () => choices.run ?? status.value?.runs.find(({ chosen }) => chosen)?.id,
  set: (id) => (choices.run = id),
})
const hasGold = (split: Split) => Boolean(status.value?.gold[split])
// The test split is looked at only when the user asks for it.
const split = computed({
  get: () => choices.split ?? (!hasGold('dev') && hasGold('train') ? 'train' : 'dev'),
  set: (chosen) => (choices.split = chosen),
})

const facts = useAsked(liveApi.facts, () => (run.value ? { run: run.value } : undefined))
onEvent(hierarchyChanged, () => {
  // The views start afresh, since all that they hold is under the old names.
  facts.answer.value = undefined
  void facts.ask()
})
const model = computed((): Inspected | undefined => {
  const { input, output } = facts.answer.value ?? {}
  if (!output || !input || input.run !== run.value) return undefined
  return { ...output, ...input, hierarchy: new Hierarchy(output.types) }
})

const goldSpans = computed(() => (model.value?.task === 'both' ? choices.goldSpans : model.value?.task === 'typing'))
const showsReport = computed(() => ['Errors', 'Scores', 'Checks'].includes(choices.view))
const analysis = useOnGold('analyse', inspectApi.analysis, () =>
  model.value && showsReport.value && hasGold(split.value)
    ? { run: model.value.run, split: split.value, goldSpans: goldSpans.value, patch: choices.patch }
    : undefined,
)
const { found } = analysis
</script>

<template>
  <ScreenPage
    title="Inspect"
    subtitle="See why the model says what it does, whether to trust it, and what to fix."
    class="inspect"
  >
    <template v-if="run" #actions>
      <HistoryButtons v-if="choices.view === 'Errors'" @moved="analysis.ask" />
      <select v-model="run" aria-label="Model">
        <option v-for="{ id, summary, suggests } in status?.runs" :key="id" :value="id">
          Model {{ id }} · {{ encoderName(summary.encoder) }}{{ suggests ? ' · suggests' : '' }}
        </option>
      </select>
    </template>
    <EmptyState v-if="status && !run" :icon="Microscope" title="No model yet">
      Train one. You can then try it on any text, go through its errors and look inside it.
      <template #actions><AppButton variant="primary" @click="$router.push('/train')">Go to Train</AppButton></template>
    </EmptyState>
    <template v-else-if="status">
      <div class="row bar">
        <ToggleRow v-model="choices.view" class="views" label="Show" :choices="VIEWS.map((value) => ({ value }))" />
        <template v-if="choices.view !== 'Try it'">
          <label
            v-if="model?.task === 'both' && choices.view !== 'Boxes'"
            class="row"
            title="Score the types alone, on the spans of the gold"
          >
            <input v-model="choices.goldSpans" type="checkbox" /> Gold spans
          </label>
          <select v-if="showsReport && model?.task !== 'detection'" v-model="choices.patch" aria-label="Patch">
            <option value="">No patch</option>
            <option v-for="name in PATCH_NAMES" :key="name" :value="name">Patch: {{ name }}</option>
          </select>
          <select v-model="split" aria-label="Gold">
            <option v-for="name in SPLITS" :key="name" :value="name">
              Gold {{ name }} · {{ counted(status.gold[name], 'sentence') }}
            </option>
          </select>
        </template>
      </div>

      <ModelsView
        v-if="choices.view === 'Models'"
        :status="status"
        :split="split"
        :gold-spans="choices.goldSpans"
        @chosen="reload"
      />
      <p v-else-if="facts.error.value" class="notice error row" role="alert">
        <span class="grow">{{ facts.error.value }}</span>
        <AppButton @click="facts.ask">Try again</AppButton>
      </p>
      <p v-else-if="!model" class="card stack" role="status">Loading the model…<progress aria-hidden="true" /></p>
      <LiveView v-else-if="choices.view === 'Try it'" :key="model.run" :model="model" />
      <EmptyState
        v-else-if="choices.view === 'Boxes' && !model.hasBoxes"
        :icon="Microscope"
        title="This model has no boxes"
      >
        {{ model.task === 'detection' ? 'It only finds mentions.' : 'Its types are vectors.' }} Train a pretrained
        encoder on typed mentions, with types as boxes, to see how they contain one another.
      </EmptyState>
      <BoxesView v-else-if="choices.view === 'Boxes'" :key="`boxes ${model.run}`" :model="model" :split="split" />
      <EmptyState v-else-if="!hasGold(split)" :icon="Highlighter" :title="`No gold ${split} sentences yet`">
        The model is scored against sentences that a person has finished. Annotate or import some, or choose another
        split above.
        <template #actions>
          <AppButton variant="primary" @click="$router.push('/annotate')">Go to Annotate</AppButton>
        </template>
      </EmptyState>
      <template v-else>
        <GoldNotices :work="analysis" :split="split" />
        <template v-if="found">
          <ErrorsView v-if="choices.view === 'Errors'" :analysis="found" :model="model" />
          <ScoresView v-else-if="choices.view === 'Scores'" :report="found.result" :model="model" />
          <ChecksView v-else :report="found.result" :model="model" :status="status" />
        </template>
      </template>
    </template>
  </ScreenPage>
</template>

<style scoped>
.inspect {
  max-width: 1400px;
}
.bar {
  flex-wrap: wrap;
  gap: var(--space-3);
}
.views {
  margin-right: auto;
}
</style>
