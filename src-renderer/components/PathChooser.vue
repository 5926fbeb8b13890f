<script setup lang="ts">
import { ref, useId } from 'vue'
import { pathsApi } from '@shared/api/paths'
import { call } from '../shell/engine'
import AppButton from './AppButton.vue'
import PathBrowser from './PathBrowser.vue'

/** A path on the engine's machine, typed or browsed for. `any` takes a file or a folder. */
const { label, kind = 'file' } = defineProps<{
  label: string
  kind?: 'file' | 'folder' | 'any'
  hint?: string
  placeholder?: string
  disabled?: boolean
}>()
const path = defineModel<string>({ required: true })
const id = useId()
const browsing = ref(false)

async function browse() {
  // Only macOS has a system dialog that takes either a file or a folder.
  const chosen = kind !== 'any' && (await call(pathsApi.chooseNatively, { title: label, kind }))
  if (!chosen) browsing.value = true
  else if (chosen[0]) path.value = chosen[0]
}
</script>

<template>
  <div class="field">
    <label :for="id">{{ label }}</label>
    <div class="row">
      <input
        :id="id"
        v-model.trim="path"
        class="grow"
        :placeholder="placeholder"
        :disabled="disabled"
        :aria-describedby="hint && `${id}-hint`"
        spellcheck="false"
        autocomplete="off"
      />
      <AppButton :disabled="disabled" @click="browse">Browse…</AppButton>
      <slot />
    </div>
    <small v-if="hint" :id="`${id}-hint`">{{ hint }}</small>
    <PathBrowser
      v-if="browsing"
      :title="label"
      :kind="kind"
      :start="path"
      @choose="path = $event"
      @close="browsing = false"
    />
  </div>
</template>
