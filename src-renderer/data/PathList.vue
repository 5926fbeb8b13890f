<script setup lang="ts">
import { Plus, X } from '@lucide/vue'
import AppButton from '../components/AppButton.vue'
import PathChooser from '../components/PathChooser.vue'

/** One or more files or folders. The list always holds at least one, which may be empty. */
defineProps<{ label: string; hint: string; disabled: boolean }>()
const paths = defineModel<string[]>({ required: true })
</script>

<template>
  <PathChooser
    v-for="(path, index) in paths"
    :key="index"
    :model-value="path"
    :label="index ? `${label} ${index + 1}` : label"
    :hint="index ? undefined : hint"
    :disabled="disabled"
    kind="any"
    placeholder="A file or a folder"
    @update:model-value="paths = paths.with(index, $event)"
  >
    <AppButton v-if="index" :icon="X" label="Remove" :disabled="disabled" @click="paths = paths.toSpliced(index, 1)" />
    <AppButton v-else :icon="Plus" label="Add another" :disabled="disabled" @click="paths = [...paths, '']" />
  </PathChooser>
</template>
