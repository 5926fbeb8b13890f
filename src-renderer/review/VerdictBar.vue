<script setup lang="ts">
import { Check, X } from '@lucide/vue'
import { computed, ref, shallowRef, useId, watch } from 'vue'
import { type Scope, SCOPES, type Verdict } from '@shared/decisions'
import AppButton from '../components/AppButton.vue'
import { useRepeatGuard } from '../components/repeat-guard'
import TypeDialog from '../components/TypeDialog.vue'
import ResizeDialog from './ResizeDialog.vue'
import RetargetDialog from './RetargetDialog.vue'
import { useKeys } from './use-review'
import type { VerdictTarget } from './verdict-target'

const { target } = defineProps<{ target: VerdictTarget }>()
/** Without one, verdicts are on this span alone. */
const scope = defineModel<Scope>('scope')

const SCOPE_WORDS: Record<Scope, string> = { everywhere: 'Everywhere', article: 'This article', span: 'This span' }
const scopes = SCOPES.toReversed()
const group = useId()
const opened = ref({ resize: false, retarget: false, retype: false })

const guardAction = useRepeatGuard(() => target.span && target.key)
const give = guardAction((verdict: Verdict) => target.submit(verdict))
const accept = () => give({})

const dialogTarget = shallowRef(target)
// A dialog may open before its span has loaded.
watch(
  () => target,
  () => target.key === dialogTarget.value.key && target.span && (dialogTarget.value = target),
)
const open = guardAction((dialog: keyof typeof opened.value) => {
  dialogTarget.value = target
  opened.value[dialog] = true
})

/** A retype that awaits a build is what the next retype starts from. */
const currentLabels = computed(() => {
  const mention = dialogTarget.value.span?.mention
  const isInScope = mention?.verdictScope && !isNarrower(mention.verdictScope)
  return (isInScope && mention.verdict?.labels) || mention?.labels
})
const isNarrower = (other: Scope) => SCOPES.indexOf(other) < SCOPES.indexOf(scope.value ?? 'span')
const overrulingScope = computed(() => {
  const verdictScope = target.span?.mention.verdictScope
  return verdictScope && isNarrower(verdictScope) ? verdictScope : undefined
})

useKeys({
  a: accept,
  r: () => give({ reject: true }),
  s: () => open('resize'),
  e: () => open('retarget'),
  t: () => open('retype'),
  ...Object.fromEntries(scopes.map((name, index) => [index + 1, () => (scope.value &&= name)])),
})
</script>

<template>
  <div class="verdict-bar" :aria-busy="!target.span">
    <div v-if="scope" class="row" role="radiogroup" aria-label="Apply to">
      <span class="muted">Apply to</span>
      <label v-for="(name, index) in scopes" :key="name" class="row scope">
        <input v-model="scope" type="radio" :name="group" :value="name" />
        {{ SCOPE_WORDS[name] }} <kbd aria-hidden="true">{{ index + 1 }}</kbd>
      </label>
      <span v-if="overrulingScope" class="badge warning"
        >This {{ overrulingScope }}’s own decision takes precedence</span
      >
    </div>
    <div class="row" role="group" aria-label="Verdict">
      <AppButton :icon="Check" aria-keyshortcuts="A" @click="accept">Accept <kbd aria-hidden="true">A</kbd></AppButton>
      <AppButton :icon="X" aria-keyshortcuts="R" @click="give({ reject: true })"
        >Reject <kbd aria-hidden="true">R</kbd></AppButton
      >
      <AppButton variant="ghost" aria-keyshortcuts="S" @click="open('resize')"
        >Resize <kbd aria-hidden="true">S</kbd></AppButton
      >
      <AppButton variant="ghost" aria-keyshortcuts="E" @click="open('retarget')"
        >Retarget <kbd aria-hidden="true">E</kbd></AppButton
      >
      <AppButton variant="ghost" aria-keyshortcuts="T" @click="open('retype')"
        >Retype <kbd aria-hidden="true">T</kbd></AppButton
      >
    </div>
    <ResizeDialog
      v-model:open="opened.resize"
      :span="dialogTarget.span"
      @resize="(resize) => dialogTarget.submit({ resize })"
    />
    <RetargetDialog
      v-model:open="opened.retarget"
      :name="dialogTarget.name"
      :entity="dialogTarget.span?.mention.link ?? dialogTarget.entity"
      @retarget="(entity) => dialogTarget.submit({ entity })"
    />
    <TypeDialog
      v-model:open="opened.retype"
      :name="dialogTarget.name"
      :current="currentLabels"
      @pick="(labels) => dialogTarget.submit({ labels })"
    />
  </div>
</template>

<style scoped>
.verdict-bar {
  display: grid;
  gap: var(--space-3);
}
.row {
  flex-wrap: wrap;
}
.scope {
  gap: 6px;
  margin-left: var(--space-3);
  cursor: pointer;
}
</style>
