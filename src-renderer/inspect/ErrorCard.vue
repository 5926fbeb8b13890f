<script setup lang="ts">
import { computed, ref } from 'vue'
import type { TypedSpan } from '@shared/analysis/report'
import { crosses, sameLabels, sameSpan } from '@shared/annotation'
import { inspectApi, type Correction } from '@shared/api/inspect'
import { typeName } from '@shared/hierarchy'
import { surfaceOf } from '@shared/sentence'
import AppButton from '../components/AppButton.vue'
import { useRepeatGuard } from '../components/repeat-guard'
import SentenceView from '../components/SentenceView.vue'
import TypeChips from '../components/TypeChips.vue'
import TypeDialog from '../components/TypeDialog.vue'
import { call } from '../shell/engine'
import { hierarchy } from '../shell/project'
import { annotator } from '../store/preferences'
import { relateToGold, type Finding } from './finding'

const { finding, id, correctedGold } = defineProps<{
  finding: Finding
  id: number
  correctable: boolean
  /** The sentence's gold mentions, once any card has corrected them. */
  correctedGold?: TypedSpan[]
}>()
const emit = defineEmits<{ corrected: [mentions: TypedSpan[]] }>()
const retyping = ref(false)
const saving = ref(false)

const state = computed(() => relateToGold(finding, correctedGold))
const subject = computed(() => (state.value.gold ?? finding.predicted ?? finding.gold)!)
const sharesSpan = computed(
  () => state.value.gold && finding.predicted && sameSpan(state.value.gold, finding.predicted),
)
const mentions = computed(() => {
  const { gold, nested, conflicting, isCorrected, replacement } = state.value
  if (isCorrected) return [replacement ?? { ...finding.gold!, struck: true }]
  return [
    ...[...(gold ? [gold] : []), ...nested, ...conflicting].map((mention) => ({ ...mention, caption: '(gold)' })),
    ...(finding.predicted && !sharesSpan.value ? [{ ...finding.predicted, suggested: true, caption: '(model)' }] : []),
  ]
})
const remark = computed(() => {
  const { gold, conflicting } = state.value
  const names = conflicting.map((mention) => `“${surfaceOf(finding.tokens, mention)}”`)
  return names.length ? `Taking its span ${gold ? 'also ' : ''}replaces ${names.join(', ')}.` : finding.remark
})
/** The types of the one gold mention that the predicted span would replace, where the model's differ. */
const goldLabels = computed(() => {
  const { gold, conflicting } = state.value
  const source = gold ?? (conflicting.length === 1 ? conflicting[0] : undefined)
  const { predicted } = finding
  return source && predicted && !sharesSpan.value && !sameLabels(source.labels, predicted.labels) && source.labels
})
const canNest = computed(() => {
  const { conflicting } = state.value
  return conflicting.length > 0 && !conflicting.some((mention) => crosses(mention, finding.predicted!))
})
const specific = (span: TypedSpan) => hierarchy.value.mostSpecific(span.labels)
const withoutDoubted = computed(() => {
  const dropped = hierarchy.value.withDescendants([finding.doubted ?? ''])
  return subject.value.labels.filter((label) => !dropped.has(label))
})

async function saveCorrection(change: Pick<Correction, 'put' | 'replace' | 'keep'>) {
  if (saving.value) return
  saving.value = true
  const target = { id, annotator: annotator.value, tokens: finding.tokens, remove: state.value.gold }
  try {
    emit('corrected', await call(inspectApi.correct, { ...target, ...change }))
  } finally {
    saving.value = false
  }
}
const takeSpan = (labels: string[]) =>
  saveCorrection({ put: { ...finding.predicted!, labels }, replace: state.value.conflicting, keep: state.value.nested })
const retype = (labels: string[]) =>
  state.value.gold ? saveCorrection({ put: { ...state.value.gold, labels } }) : takeSpan(labels)

const guardAction = useRepeatGuard(() => JSON.stringify(state.value))
const acceptSpan = guardAction(takeSpan)
const acceptNested = guardAction(() =>
  saveCorrection({ put: finding.predicted, keep: [...state.value.nested, ...state.value.conflicting] }),
)
const removeMention = guardAction(() => saveCorrection({}))
const removeDoubted = guardAction(() => retype(withoutDoubted.value))
</script>

<template>
  <article>
    <SentenceView :tokens="finding.tokens" :mentions="mentions" compact />
    <div class="row verdict">
      <span v-if="state.isCorrected" class="badge success">Corrected</span>
      <template v-else>
        <span class="badge">{{ finding.title }}</span>
        <TypeChips v-if="sharesSpan" :labels="specific(finding.predicted!)" :limit="8">
          <span class="small muted">The model says</span>
        </TypeChips>
        <span class="grow small muted remark">{{ remark }}</span>
        <div v-if="correctable" class="row actions">
          <AppButton v-if="finding.predicted" small @click="acceptSpan(finding.predicted.labels)">
            The model is right
          </AppButton>
          <AppButton v-else-if="!finding.doubted" small @click="removeMention">Not a mention</AppButton>
          <AppButton v-else-if="withoutDoubted.length" small @click="removeDoubted">
            Not {{ typeName(finding.doubted) }}
          </AppButton>
          <AppButton v-if="goldLabels" small @click="acceptSpan(goldLabels)">Its span, gold's types</AppButton>
          <AppButton v-if="canNest" small variant="ghost" @click="acceptNested">Nest them</AppButton>
          <AppButton small variant="ghost" @click="retyping = true">
            {{ state.gold ? 'Retype…' : state.conflicting.length ? 'Replace as…' : 'Add as…' }}
          </AppButton>
        </div>
      </template>
    </div>
    <TypeDialog
      v-model:open="retyping"
      :name="surfaceOf(finding.tokens, subject)"
      :current="subject.labels"
      :likely="finding.predicted?.labels.length ? [{ labels: specific(finding.predicted) }] : []"
      @pick="retype"
    />
  </article>
</template>

<style scoped>
article {
  padding-block: var(--space-3);
  border-top: 1px solid var(--border);
}
.verdict {
  flex-wrap: wrap;
  min-height: 26px;
  margin-top: var(--space-1);
}
.remark {
  flex-basis: auto;
}
.actions {
  flex-wrap: wrap;
  margin-left: auto;
}
</style>
