<script setup lang="ts">
import { computed } from 'vue'
import type { TypeImpact, TypeRequest } from '@shared/api/types'
import { counted, formatCount } from '@shared/words'

const { impact, kind } = defineProps<{ impact: TypeImpact; kind: TypeRequest['kind'] }>()

const counts = computed(() => {
  const { types, addedTypes, changedTypes, keptTypes, spans, sentences, suggestions } = impact
  const rows: [what: string, count: number, shown: boolean][] = [
    ['Types afterwards', types, kind === 'load'],
    ['New types', addedTypes, kind === 'load'],
    [kind === 'load' || kind === 'delete' ? 'Types removed' : 'Labels that change', changedTypes, changedTypes > 0],
    ['Not in the file, but kept because annotations use them', keptTypes, keptTypes > 0],
    [`Annotated spans changed${spans ? `, in ${counted(sentences, 'sentence')}` : ''}`, spans, kind !== 'add'],
    ['Suggestions changed', suggestions, kind !== 'add' && kind !== 'load'],
  ]
  return rows.filter(([, , shown]) => shown)
})
</script>

<template>
  <div class="notice">
    <strong>{{ impact.step }}</strong>
    <p v-for="[what, count] in counts" :key="what" class="row">
      <span class="grow">{{ what }}</span> <span class="number">{{ formatCount(count) }}</span>
    </p>
  </div>
  <p v-if="impact.removedSpans" class="notice error">
    {{ counted(impact.removedSpans, 'annotated span has', 'annotated spans have') }} no other type and will be removed.
    Merge the type into another to keep them.
  </p>
  <p v-if="impact.reusedNames[0]" class="notice warning">
    Earlier suggestions, builds and models that say {{ impact.reusedNames[0].label }} are now read as
    {{ impact.reusedNames[0].meant.join(' and ') }}. After this they will mean the new type instead.
    <template v-if="impact.reusedNames.length > 1">
      The same goes for {{ counted(impact.reusedNames.length - 1, 'more name') }}.
    </template>
  </p>
</template>

<style scoped>
strong:not(:only-child) {
  display: block;
  margin-bottom: var(--space-1);
}
</style>
