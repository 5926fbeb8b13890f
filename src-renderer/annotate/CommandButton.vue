<script setup lang="ts">
import AppButton from '../components/AppButton.vue'
import { describeCommand, keyOf, type Command } from './keys'

defineProps<{ command: Command }>()
defineEmits<{ run: [command: Command] }>()
</script>

<template>
  <!-- A click leaves the keyboard with the type picker. -->
  <AppButton :title="describeCommand(command)" @mousedown.prevent @click="$emit('run', command)">
    <slot /> <kbd aria-hidden="true">{{ keyOf(command) }}</kbd>
  </AppButton>
</template>
