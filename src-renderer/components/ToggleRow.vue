<script setup lang="ts" generic="Value extends string">
import { formatCount } from '@shared/words'
import AppButton from './AppButton.vue'

/** A row of buttons of which one is pressed. `label` names the row for screen readers. */
defineProps<{ label: string; choices: readonly { value: Value; title?: string; count?: number }[] }>()
const chosen = defineModel<Value>({ required: true })
</script>

<template>
  <div class="row toggles" role="group" :aria-label="label">
    <AppButton
      v-for="{ value, title, count } in choices"
      :key="value"
      variant="ghost"
      :aria-pressed="value === chosen"
      @click="chosen = value"
    >
      {{ title ?? value }} <span v-if="count !== undefined" class="small number">{{ formatCount(count) }}</span>
    </AppButton>
  </div>
</template>

<style scoped>
.toggles {
  flex-wrap: wrap;
}
</style>
