<script setup lang="ts" generic="Item">
import { ref, watch } from 'vue'
import { formatCount } from '@shared/words'
import AppButton from '../components/AppButton.vue'

/** Gives its slot the first items, and two pages more at each press. */
const { items, page = 25 } = defineProps<{ items: readonly Item[]; page?: number }>()
const limit = ref(page)
watch(
  () => items,
  () => (limit.value = page),
)
</script>

<template>
  <div>
    <slot :shown="items.slice(0, limit)" />
    <AppButton v-if="items.length > limit" class="more" small variant="ghost" @click="limit += 2 * page">
      Show more of the other {{ formatCount(items.length - limit) }}
    </AppButton>
  </div>
</template>

<style scoped>
.more {
  width: 100%;
  margin-top: var(--space-2);
}
</style>
