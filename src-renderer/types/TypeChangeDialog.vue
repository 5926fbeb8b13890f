<script setup lang="ts">
import { watchDebounced } from '@vueuse/core'
import { computed, onMounted, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { type TypeImpact, type TypeRequest, typesApi } from '@shared/api/types'
import { typeName } from '@shared/hierarchy'
import { editableName } from '@shared/type-edits'
import AppButton from '../components/AppButton.vue'
import AppDialog from '../components/AppDialog.vue'
import PathChooser from '../components/PathChooser.vue'
import { useRepeatGuard } from '../components/repeat-guard'
import { messageOf } from '../components/toast'
import TypePicker from '../components/TypePicker.vue'
import { useAction } from '../components/use-action'
import { useDraft } from '../components/use-draft'
import { call } from '../shell/engine'
import { hierarchy } from '../shell/project'
import { delivered } from '../store/outbox'
import type { Intent } from './actions'
import ImpactNotice from './ImpactNotice.vue'

const { intent } = defineProps<{ intent: Intent }>()
const emit = defineEmits<{ close: []; done: [impact: TypeImpact]; begin: [intent: Intent] }>()
const { kind, label } = intent

const verb = kind[0]!.toUpperCase() + kind.slice(1)
const titles: Partial<Record<typeof kind, string>> = {
  add: label ? `Add a type under ${typeName(label)}` : 'Add a type at the top',
  load: 'Load types',
}
const oldName = kind === 'rename' ? editableName(hierarchy.value, label) : ''
const oldParents = hierarchy.value.parentsOf(label)

const draft = useDraft<{ name: string; definition: string }>(() => `type.${kind}.${label}`)
const name = ref(draft.value?.name ?? oldName)
const definition = ref(draft.value?.definition ?? '')
watch([name, definition], () => (draft.value = { name: name.value, definition: definition.value }))
const source = ref('')
/** The new parents of a move, or what a merge goes into. */
const targets = ref(intent.parents)
const keepParents = ref(false)
const picker = useTemplateRef('picker')
const nameField = useTemplateRef('nameField')
onMounted(() => nameField.value?.select())

/** Nothing until the form says enough. */
const request = computed((): TypeRequest | undefined => {
  if (kind === 'delete') return { kind, label }
  if (kind === 'load') return source.value ? { kind, source: source.value } : undefined
  if (kind === 'merge') return targets.value && { kind, label, into: targets.value[0]! }
  if (kind === 'move')
    return targets.value && { kind, label, parents: [...(keepParents.value ? oldParents : []), ...targets.value] }
  if (name.value === oldName) return undefined
  if (kind === 'rename') return { kind, label, name: name.value }
  return { kind, name: name.value, parent: label || undefined, definition: definition.value }
})

const previewed = shallowRef<{ of: TypeRequest; impact?: TypeImpact; problem?: string }>()
async function preview() {
  const of = request.value
  if (!of) return (previewed.value = undefined)
  await delivered()
  const answer = await call(typesApi.preview, of).then(
    (impact) => ({ of, impact }),
    (error) => ({ of, impact: undefined, problem: messageOf(error) }),
  )
  if (of === request.value) previewed.value = answer
  return answer
}
watchDebounced(request, preview, {
  debounce: kind === 'move' || kind === 'merge' || kind === 'delete' ? 0 : 250,
  immediate: true,
})

/** The dialog stays open until the new hierarchy has arrived. */
let isApplied = false

const submit = useAction(async () => {
  const wanted = request.value
  if (!wanted) return
  if (previewed.value?.of !== wanted || !previewed.value.impact) {
    // Only what can lose nothing goes ahead before its counts have been shown.
    const impact = (await preview())?.impact
    if (!impact || impact.reusedNames.length > 0 || (kind !== 'add' && kind !== 'rename')) return
  }
  const impact = await call(typesApi.change, wanted)
  isApplied = true
  draft.value = undefined
  emit('done', impact)
})

// A move or a merge is confirmed by the key that chose its target, so the counts are the item that must be read first.
const guardAction = useRepeatGuard(() => previewed.value?.of)
const confirmChange = guardAction(() => isApplied || submit.busy.value || submit.run())

function close() {
  draft.value = undefined
  emit('close')
}

/** The focus stays in the search box, where further typing, a space included, cannot activate the confirm button. */
function choose(labels: string[]) {
  targets.value = labels
  picker.value?.input?.focus()
}
</script>

<template>
  <AppDialog open :title="titles[kind] ?? `${verb} ${typeName(label)}`" @update:open="close" @submit="confirmChange">
    <label v-if="kind === 'add' || kind === 'rename'" class="field">
      Name
      <input ref="nameField" v-model="name" autofocus required autocomplete="off" />
    </label>
    <label v-if="kind === 'add'" class="field">
      Definition
      <input v-model="definition" maxlength="2000" placeholder="What belongs here, with a few typical words" />
    </label>
    <template v-if="(kind === 'move' || kind === 'merge') && !intent.parents">
      <TypePicker
        ref="picker"
        single
        unnumbered
        autofocus
        :current="targets"
        :likely="targets?.length ? [{ labels: targets }] : []"
        :label="kind === 'move' ? 'Search for the new parent' : 'Search for the type to keep'"
        @pick="choose"
      />
      <div v-if="kind === 'move' && oldParents.length" class="row">
        <label class="row grow"><input v-model="keepParents" type="checkbox" /> Keep it where it is as well</label>
        <AppButton small :disabled="keepParents" @click="choose([])">To the top</AppButton>
      </div>
    </template>
    <template v-if="kind === 'load'">
      <PathChooser
        v-model="source"
        label="Hierarchy file"
        hint="A list of paths such as /person/artist, a flat list, a graph's edges, or a table with a header. It replaces the project's types."
      />
      <AppButton class="start" small @click="source = 'figer'">Use the built-in 118 types</AppButton>
    </template>
    <div class="stack outcome" role="status">
      <p v-if="submit.error.value || previewed?.problem" class="notice error">
        {{ previewed?.problem ?? submit.error.value }}
      </p>
      <ImpactNotice v-else-if="previewed?.impact" :impact="previewed.impact" :kind="kind" />
      <p v-else-if="request" class="muted">Counting what this touches…</p>
    </div>
    <template #actions>
      <AppButton v-if="kind === 'delete'" class="aside" @click="emit('begin', { kind: 'merge', label })"
        >Merge instead…</AppButton
      >
      <AppButton @click="close">Cancel</AppButton>
      <AppButton
        type="submit"
        :variant="kind === 'delete' ? 'danger' : 'primary'"
        :autofocus="kind === 'delete' || !!intent.parents"
        :aria-busy="submit.busy.value"
      >
        {{ verb }}
      </AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
.start {
  align-self: start;
}
.aside {
  margin-right: auto;
}
.outcome {
  gap: var(--space-2);
}
</style>
