<script setup lang="ts">
import { Moon, Sun } from '@lucide/vue'
import { useDark } from '@vueuse/core'
import AppButton from '../components/AppButton.vue'

// Follows the system until the user chooses otherwise.
const dark = useDark({ storageKey: 'handbox.theme', valueLight: 'light', disableTransition: false })
</script>

<template>
  <AppButton
    variant="ghost"
    :icon="dark ? Sun : Moon"
    :label="dark ? 'Light theme' : 'Dark theme'"
    @click="dark = !dark"
  />
</template>
