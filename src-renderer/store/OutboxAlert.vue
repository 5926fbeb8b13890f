<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue'
import { computed } from 'vue'
import { counted } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import { useRepeatGuard } from '../components/repeat-guard'
import {
  browserFailure,
  clashes,
  discard,
  engineFailure,
  insist,
  settleStranded,
  stranded,
  volatile,
  waiting,
} from './outbox'

const failure = computed(() => {
  if (browserFailure.value && engineFailure.value && volatile.size > 0) {
    const lost = counted(volatile.size, 'edit')
    return `${lost} not saved anywhere. Keep this window open until Handbox answers. ${browserFailure.value}`
  }
  // The shell already says so when the engine is merely away.
  if (engineFailure.value?.status === 500) {
    const held = counted(waiting.value.length, 'edit')
    return `The project could not be written, so this browser keeps ${held} and tries again. ${engineFailure.value.message}`
  }
  return ''
})
const first = computed(() => clashes.value[0])
const guardAction = useRepeatGuard(() => first.value?.edit.id ?? stranded.value[0]?.edit.id)
const applyClash = guardAction(insist)
const dropClash = guardAction(discard)
const resolveStranded = guardAction(settleStranded)
</script>

<template>
  <p v-if="failure" class="banner error row" role="alert"><TriangleAlert :size="16" /> {{ failure }}</p>
  <p v-if="first" class="banner error row" role="alert">
    <TriangleAlert :size="16" />
    <span class="grow">
      <strong>Not applied: {{ first.edit.label }}.</strong> {{ first.clash }}
      <template v-if="clashes.length > 1">{{ counted(clashes.length - 1, 'more edit') }} to decide on.</template>
    </span>
    <AppButton v-if="!first.edit.force" small @click="applyClash(first.edit)">Apply mine anyway</AppButton>
    <AppButton small @click="dropClash(first.edit)">Drop mine</AppButton>
  </p>
  <p v-if="stranded[0]" class="banner error row" role="alert">
    <TriangleAlert :size="16" />
    <span class="grow">
      This browser holds {{ counted(stranded.length, 'edit') }} that never reached this project at
      {{ stranded[0].folder }}.
    </span>
    <AppButton small @click="resolveStranded(true)">Apply here</AppButton>
    <AppButton small @click="resolveStranded(false)">Drop</AppButton>
  </p>
</template>
