<script setup lang="ts">
import { ChevronLeft, ChevronRight, CircleCheckBig, Unplug } from '@lucide/vue'
import { nextTick, onMounted, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import type { LayerSummary } from '@shared/annotation'
import { surfaceOf, type Mention } from '@shared/sentence'
import { afterPaint } from '../components/after-paint'
import AppButton from '../components/AppButton.vue'
import EmptyState from '../components/EmptyState.vue'
import { useRepeatGuard } from '../components/repeat-guard'
import TypePicker from '../components/TypePicker.vue'
import { useDraft } from '../components/use-draft'
import { connected } from '../shell/engine'
import { preferences } from '../store/preferences'
import CommandButton from './CommandButton.vue'
import ConcordanceDialog from './ConcordanceDialog.vue'
import ContextPanel from './ContextPanel.vue'
import DetailsDialog from './DetailsDialog.vue'
import GuidelinesPanel from './GuidelinesPanel.vue'
import { describeCommand, type Command } from './keys'
import KeysDialog from './KeysDialog.vue'
import RulingPanel from './RulingPanel.vue'
import SelectionSummary from './SelectionSummary.vue'
import SentenceCard from './SentenceCard.vue'
import { spanSplit, wordSplit, type SplitRequest } from './split-requests'
import SplitDialog from './SplitDialog.vue'
import { useEditor } from './use-editor'
import { useJump } from './use-jump'
import { useKeys } from './use-keys'
import { usePlace } from './use-place'
import WorkDialog from './WorkDialog.vue'

const { annotator } = defineProps<{ annotator: string; guidelines: string; layer?: LayerSummary }>()

const place = usePlace(annotator)
const editor = useEditor(annotator, place)
const { jump, begin: beginJump, press } = useJump(editor)
const { task, wanted, finished, hasPrevious } = place
const { draft, tokens, span, mention, likely } = editor

const picker = useTemplateRef('picker')
const showKeys = ref(false)
const showWork = ref(false)
const showConcordance = ref(false)
const splitting = shallowRef<SplitRequest>()
/** The span whose link and note are being edited, with what has been typed. The dialog is open while it is set. */
const describing = useDraft<Mention>(() => `details.${annotator}.${place.id.value}`)

const reading = useTemplateRef('reading')
const panels = { showContext: useTemplateRef('contextPanel'), showGuidelines: useTemplateRef('guidelinesPanel') }

/** Under a long sentence, a panel would open out of sight. */
async function togglePanel(name: keyof typeof panels) {
  preferences[name] = !preferences[name]
  await nextTick()
  if (preferences[name]) panels[name].value?.$el.scrollIntoView({ block: 'nearest' })
}

// All spans of a page are displayed together, so repeating a key from one span to the next is deliberate.
const guardPageAction = useRepeatGuard(() => (task.value ? `${place.id.value} ${editor.page.value.start}` : undefined))
// One Backspace too many while emptying the search box must not delete the span.
const guardAfterSearch = useRepeatGuard(() => Boolean(picker.value?.busy))
// A doubled Enter on a type must not accept the suggestion that the first Enter moved on to.
const advanceCount = ref(0)
const guardAfterAdvance = useRepeatGuard(() => advanceCount.value)

function labelSelection(labels: string[], more: boolean) {
  const labelledSelection = place.selection.value
  editor.label(labels, more)
  if (place.selection.value !== labelledSelection) advanceCount.value++
}

const commands: Record<Command, () => unknown> = {
  accept: guardAfterAdvance(guardPageAction(editor.acceptSentence)),
  next: place.next,
  previous: place.previous,
  skip: guardPageAction(() => editor.mark('skipped')),
  flag: guardPageAction(() => editor.mark('flagged')),
  work: () => (showWork.value = true),
  nextSpan: () => editor.step(1),
  previousSpan: () => editor.step(-1),
  jump: () => beginJump(),
  left: () => editor.moveCaret(-1),
  right: () => editor.moveCaret(1),
  extendLeft: () => editor.extend(-1),
  extendRight: () => editor.extend(1),
  deselect: () => editor.select(undefined),
  acceptSpan: guardPageAction(editor.acceptSpan),
  remove: guardAfterSearch(guardPageAction(editor.remove)),
  growStart: () => editor.moveEdge('start', -1),
  growEnd: () => editor.moveEdge('end', 1),
  shrinkStart: () => editor.moveEdge('start', 1),
  shrinkEnd: () => editor.moveEdge('end', -1),
  splitSpan: () => (splitting.value = spanSplit(editor)),
  splitWord: () => (splitting.value = wordSplit(editor)),
  details: () => editor.withMention((selected) => (describing.value = selected)),
  concordance: () => (showConcordance.value = true),
  context: () => togglePanel('showContext'),
  guidelines: () => togglePanel('showGuidelines'),
  blind: () => (preferences.blind = !preferences.blind),
  help: () => (showKeys.value = true),
}
const run = (command: Command) => void commands[command]()
const focus = () => picker.value?.input?.focus()

useKeys(picker, press, run)
onMounted(focus)
watch(place.id, () => requestAnimationFrame(() => reading.value?.scrollTo(0, 0)))
watch(place.id, () => (splitting.value = undefined))
watch(place.selection, () => picker.value?.reset())
watch([showConcordance, describing], (dialogs) => dialogs.some(Boolean) || focus(), { flush: 'post' })

/** The next sentence is read before its types are, so the list of those follows it by a frame. */
const turning = ref(false)
watch(place.id, async () => {
  turning.value = true
  await afterPaint()
  turning.value = false
})

const route = useRoute()
const router = useRouter()
watch(
  () => Number(route.query.sentence),
  async (id) => {
    if (!Number.isSafeInteger(id)) return
    await place.ready
    place.open(id)
    await router.replace({ query: {} })
  },
  { immediate: true },
)

defineExpose({ run, focus, open: place.open })
</script>

<template>
  <div class="desk">
    <div ref="reading" class="stack reading">
      <SentenceCard
        v-if="task"
        :editor="editor"
        :sentence="task.sentence"
        :has-ruling="!!task.ruling"
        :wanted="wanted"
        :jump="jump"
      >
        <AppButton
          variant="ghost"
          :icon="ChevronLeft"
          :label="describeCommand('previous')"
          :disabled="!hasPrevious"
          @mousedown.prevent
          @click="run('previous')"
        />
        <AppButton
          variant="ghost"
          :icon="ChevronRight"
          :label="describeCommand('next')"
          @mousedown.prevent
          @click="run('next')"
        />
        <span class="grow" />
        <CommandButton command="flag" variant="ghost" :aria-pressed="draft?.annotation.status === 'flagged'" @run="run"
          >Flag</CommandButton
        >
        <CommandButton command="skip" variant="ghost" :aria-pressed="draft?.annotation.status === 'skipped'" @run="run"
          >Skip</CommandButton
        >
        <CommandButton command="accept" variant="primary" @run="run">Accept and next</CommandButton>
      </SentenceCard>
      <div v-else class="card vacant" :aria-busy="!finished">
        <EmptyState v-if="finished" :icon="CircleCheckBig" title="Nothing left in the queue">
          <template v-if="preferences.order === 'second'">
            No sentence that a colleague has finished is waiting for you. Choose another order above.
          </template>
          <template v-else>
            You have finished, flagged or skipped every sentence. Add more text, or look back over your work.
          </template>
          <template #actions><CommandButton command="work" @run="run">Your sentences</CommandButton></template>
        </EmptyState>
        <EmptyState v-else-if="!connected" :icon="Unplug" title="Waiting for Handbox">
          The next sentence comes once it answers again.
        </EmptyState>
      </div>
      <RulingPanel v-if="task?.ruling && draft" :id="task.sentence.id" :ruling="task.ruling" :editor="editor" />
      <div class="row tools" role="group" aria-label="Tools">
        <CommandButton command="jump" small variant="ghost" @run="run">Jump</CommandButton>
        <CommandButton command="concordance" small variant="ghost" @run="run">Concordance</CommandButton>
        <CommandButton command="work" small variant="ghost" @run="run">Your sentences</CommandButton>
        <CommandButton command="context" small variant="ghost" :aria-pressed="preferences.showContext" @run="run"
          >Paragraph</CommandButton
        >
        <CommandButton command="guidelines" small variant="ghost" :aria-pressed="preferences.showGuidelines" @run="run"
          >Guidelines</CommandButton
        >
        <CommandButton command="blind" small variant="ghost" :aria-pressed="preferences.blind" @run="run"
          >Blind</CommandButton
        >
      </div>
      <ContextPanel v-if="task && preferences.showContext" :id="task.sentence.id" ref="contextPanel" class="panel" />
      <GuidelinesPanel v-show="preferences.showGuidelines" ref="guidelinesPanel" class="panel" :text="guidelines" />
    </div>

    <aside class="card" aria-label="Types of the selection">
      <SelectionSummary :editor="editor" />
      <TypePicker
        ref="picker"
        class="grow"
        :likely="likely"
        :paused="turning"
        :current="mention?.labels"
        @pick="labelSelection"
      />
      <div class="row tools" role="group" aria-label="Span">
        <CommandButton command="acceptSpan" small variant="ghost" :disabled="!mention" @run="run">Accept</CommandButton>
        <CommandButton command="remove" small variant="ghost" :disabled="!mention" @run="run">Delete</CommandButton>
        <CommandButton command="details" small variant="ghost" :disabled="!mention" @run="run"
          >Link, note</CommandButton
        >
        <CommandButton command="splitSpan" small variant="ghost" :disabled="!mention" @run="run"
          >Split span</CommandButton
        >
        <CommandButton command="splitWord" small variant="ghost" :disabled="!span" @run="run">Split word</CommandButton>
      </div>
    </aside>

    <KeysDialog v-model:open="showKeys" />
    <WorkDialog v-model:open="showWork" :annotator="annotator" :layer="layer" @show="place.open" />
    <SplitDialog v-model="splitting" />
    <DetailsDialog
      v-if="task"
      v-model="describing"
      :name="describing ? surfaceOf(tokens, describing) : ''"
      @save="editor.describe"
    />
    <ConcordanceDialog
      v-if="showConcordance"
      v-model:open="showConcordance"
      :annotator="annotator"
      :text="span ? surfaceOf(tokens, span) : ''"
      :labels="mention?.labels ?? []"
      :likely="likely"
      @show="place.open"
      @labelled="editor.learn"
    />
  </div>
</template>

<style scoped>
.desk {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(290px, 32%, 400px);
  gap: var(--space-4);
  min-height: 0;
}
.reading {
  gap: var(--space-3);
  overflow-y: auto;
  scroll-padding: 48px 0 96px;
}
.panel {
  flex: none;
  /* Room for the text that is still on its way. */
  min-height: 170px;
}
.vacant {
  min-height: 352px;
}
aside {
  display: flex;
  flex-direction: column;
  gap: var(--space-2);
  padding: var(--space-3);
}
.tools {
  flex-wrap: wrap;
  gap: 2px;
}
aside .tools {
  margin: 0 calc(-1 * var(--space-3)) calc(-1 * var(--space-1));
  padding: var(--space-2) var(--space-2) 0;
  border-top: 1px solid var(--border);
}
</style>
