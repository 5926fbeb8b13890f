<script setup lang="ts">
import { Download } from '@lucide/vue'
import { plot, type PlotOptions } from '@observablehq/plot'
import { useElementSize } from '@vueuse/core'
import { useTemplateRef, watchEffect } from 'vue'
import AppButton from './AppButton.vue'
import { saveChart } from './save-chart'

/** An Observable Plot chart as wide as its place. `label` says what it shows, for those who cannot see it. */
const { options } = defineProps<{ options: PlotOptions; label: string }>()
const holder = useTemplateRef('holder')
const { width } = useElementSize(holder)

watchEffect(() => {
  if (!width.value) return
  const chart = plot({ ...options, width: width.value })
  // The content security policy forbids the style sheet that Plot puts in each chart; ours is below.
  for (const sheet of chart.querySelectorAll('style')) sheet.remove()
  holder.value?.replaceChildren(chart)
})
</script>

<template>
  <div class="plot-figure">
    <div ref="holder" class="plot" role="img" :aria-label="label" />
    <div class="save" role="group" :aria-label="`Save: ${label}`">
      <div class="row grow notes"><slot /></div>
      <AppButton
        v-for="format in ['svg', 'png'] as const"
        :key="format"
        small
        variant="ghost"
        :icon="Download"
        @click="saveChart(holder!.querySelector('svg')!, label, format)"
      >
        {{ format.toUpperCase() }}
      </AppButton>
    </div>
  </div>
</template>

<style scoped>
.plot-figure {
  min-width: 0;
}
.save {
  display: flex;
  align-items: center;
}
.notes {
  gap: var(--space-4);
}
.plot {
  --plot-background: var(--surface);
  color: var(--text-muted);
}
.plot :deep(svg) {
  display: block;
  max-width: 100%;
  overflow: visible;
  background: var(--surface);
  font: 11.5px var(--font);
  white-space: pre;
}
</style>
