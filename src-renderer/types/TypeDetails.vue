<script setup lang="ts">
import { X } from '@lucide/vue'
import { until } from '@vueuse/core'
import { computed, onBeforeUnmount, onMounted, useTemplateRef } from 'vue'
import { typesApi } from '@shared/api/types'
import { typeName } from '@shared/hierarchy'
import { counted } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import { showError } from '../components/toast'
import TypeChip from '../components/TypeChip.vue'
import { useDraft } from '../components/use-draft'
import { call } from '../shell/engine'
import { hierarchy } from '../shell/project'
import { type Intent, TYPE_ACTIONS } from './actions'

const HIERARCHY_TIMEOUT_MS = 1000

const { label } = defineProps<{ label: string; spans: number }>()
const emit = defineEmits<{ begin: [intent: Intent]; reveal: [label: string]; leave: [] }>()

const parents = computed(() => hierarchy.value.parentsOf(label))
const subtypes = computed(() => hierarchy.value.withDescendants([label]).size - 1)
const stored = computed(() => hierarchy.value.get(label)?.definition ?? '')
const field = useTemplateRef('field')

/** Typed definitions that the engine has not confirmed, by label, since the selection may move before they are saved. */
const storedDrafts = useDraft<[label: string, definition: string][]>(() => 'definitions')
const drafts = computed(() => new Map(storedDrafts.value))

function setDraft(type: string, text: string | undefined) {
  const others = [...drafts.value].filter(([other]) => other !== type)
  storedDrafts.value = text === undefined ? others : [...others, [type, text]]
}

const definition = computed({
  get: () => drafts.value.get(label) ?? stored.value,
  set: (text) => setDraft(label, text),
})

let lastSave: Promise<unknown> = Promise.resolve()

async function sendDrafts() {
  for (const [type, text] of drafts.value) {
    // The draft of a type that was deleted or renamed is kept, since an undo may bring the type back.
    if (!hierarchy.value.get(type)) continue
    const previous = hierarchy.value
    if (previous.get(type)!.definition !== text) {
      await call(typesApi.change, { kind: 'define', label: type, definition: text })
      // The field shows the draft until the new hierarchy has arrived.
      await until(hierarchy).not.toBe(previous, { timeout: HIERARCHY_TIMEOUT_MS })
    }
    if (drafts.value.get(type) === text) setDraft(type, undefined)
  }
}

/** Saves run in sequence, so that a blur followed by an unmount sends each draft once. */
const save = () => (lastSave = lastSave.then(sendDrafts).catch(showError))
// On mount, this saves what a reload or a failed request left behind.
onMounted(save)
onBeforeUnmount(save)

function discard() {
  setDraft(label, undefined)
  emit('leave')
}

defineExpose({ editDefinition: () => field.value?.focus() })
</script>

<template>
  <section class="details card stack" aria-label="Selected type">
    <header>
      <h2>{{ typeName(label) }}</h2>
      <code class="muted">{{ label }}</code>
    </header>
    <p class="muted">
      {{ counted(spans, 'annotated span') }}<template v-if="subtypes"> · {{ counted(subtypes, 'subtype') }}</template>
    </p>
    <div v-if="parents.length" class="parents row">
      <span class="muted">Implies</span>
      <span v-for="parent in parents" :key="parent" class="parent">
        <button type="button" :aria-label="`Go to ${parent}`" @click="emit('reveal', parent)">
          <TypeChip :label="parent" />
        </button>
        <AppButton
          v-if="parents.length > 1"
          small
          variant="ghost"
          :icon="X"
          :label="`Take it out of ${parent}`"
          @click="emit('begin', { kind: 'move', label, parents: parents.filter((other) => other !== parent) })"
        />
      </span>
    </div>
    <div class="field">
      <label for="type-definition">Definition <kbd aria-hidden="true">D</kbd></label>
      <textarea
        id="type-definition"
        ref="field"
        v-model="definition"
        rows="4"
        maxlength="2000"
        placeholder="What belongs here, with a few typical words"
        @blur="save"
        @keydown.enter="$event.isComposing || ($event.preventDefault(), emit('leave'))"
        @keydown.esc.stop="discard"
      />
      <small>The type picker searches it. Enter saves it.</small>
    </div>
    <div class="actions">
      <AppButton
        v-for="{ kind, title, key, icon } in TYPE_ACTIONS"
        :key="kind"
        variant="ghost"
        :icon="icon"
        :aria-keyshortcuts="key"
        @click="emit('begin', { kind, label })"
      >
        <span class="grow">{{ title }}…</span><kbd aria-hidden="true">{{ key }}</kbd>
      </AppButton>
    </div>
  </section>
</template>

<style scoped>
.details {
  gap: var(--space-3);
  overflow: auto;
  overflow-wrap: anywhere;
}
.parents {
  flex-wrap: wrap;
}
.parent {
  display: flex;
  align-items: center;
}
.parent > button:first-child {
  padding: 0;
  border: 0;
  background: none;
}
textarea {
  resize: vertical;
}
.actions {
  display: grid;
  margin: 0 calc(-1 * var(--space-2));
  padding-top: var(--space-2);
  border-top: 1px solid var(--border);
}
.actions .grow {
  color: var(--text);
  text-align: left;
}
</style>
