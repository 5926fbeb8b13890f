<script setup lang="ts">
/** One check: the question that it asks, its figure with a note of its interval or count, and its details. */
defineProps<{ title: string; question: string; figure?: string; note?: string }>()
</script>

<template>
  <section class="card stack" :aria-label="title">
    <header class="row">
      <div class="grow">
        <h2>{{ title }}</h2>
        <p class="small muted">{{ question }}</p>
      </div>
      <div class="number result">
        <strong class="figure">{{ figure }}</strong>
        <p class="small muted">{{ note }}</p>
      </div>
    </header>
    <slot />
  </section>
</template>

<style scoped>
section {
  gap: var(--space-3);
}
.result {
  white-space: nowrap;
}
.figure {
  font-size: 22px;
  letter-spacing: -0.02em;
}
</style>
