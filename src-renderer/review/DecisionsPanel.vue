<script setup lang="ts">
import { Download, ListChecks } from '@lucide/vue'
import { useObjectUrl } from '@vueuse/core'
import { computed, ref } from 'vue'
import { reviewApi } from '@shared/api/review'
import { type Decision, describeDecision } from '@shared/decisions'
import { counted } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import EmptyState from '../components/EmptyState.vue'
import { useRepeatGuard } from '../components/repeat-guard'
import { call } from '../shell/engine'
import { enqueueChange, useAnswer } from './use-review'

const LISTED = 200
const query = ref('')
const { answer: decisions } = useAnswer(() => call(reviewApi.decisions))
const shown = computed(() =>
  (decisions.value ?? [])
    .filter((decision) => describeDecision(decision).toLowerCase().includes(query.value.toLowerCase()))
    .slice(-LISTED)
    .reverse(),
)
const file = useObjectUrl(() => new Blob(decisions.value?.map((decision) => JSON.stringify(decision) + '\n')))

// Rows are keyed by index, so that the focus stays on a Withdraw button when the next row moves up.
const guardAction = useRepeatGuard(() => shown.value)
const withdraw = guardAction((decision: Decision) => enqueueChange(() => call(reviewApi.withdraw, decision)))
</script>

<template>
  <EmptyState v-if="decisions?.length === 0" :icon="ListChecks" title="No decisions yet">
    What you accept, reject or correct is listed here, and is applied to every later build.
  </EmptyState>
  <template v-else-if="decisions">
    <div class="row">
      <input v-model="query" type="search" placeholder="Find a decision" aria-label="Find a decision" />
      <span class="grow muted">{{ counted(decisions.length, 'decision') }}, the latest first</span>
      <a class="row" :href="file" download="decisions.jsonl"><Download :size="15" /> Save for the command line</a>
    </div>
    <div class="card listed">
      <table aria-label="Decisions">
        <tbody>
          <tr v-for="(decision, at) in shown" :key="at">
            <td>{{ describeDecision(decision) }}</td>
            <td class="number"><AppButton variant="ghost" small @click="withdraw(decision)">Withdraw</AppButton></td>
          </tr>
        </tbody>
      </table>
    </div>
  </template>
</template>

<style scoped>
.listed {
  padding: var(--space-2);
  overflow: auto;
}
</style>
