<script setup lang="ts">
/** With `fill` the body takes the whole window and does its own scrolling; otherwise it is a centred column. */
defineProps<{ title: string; subtitle?: string; fill?: boolean }>()
</script>

<template>
  <div :class="['screen-page', { fill }]">
    <header>
      <div>
        <h1>{{ title }}</h1>
        <p v-if="subtitle" class="muted">{{ subtitle }}</p>
      </div>
      <div class="row"><slot name="actions" /></div>
    </header>
    <slot />
  </div>
</template>

<style scoped>
.screen-page {
  display: flex;
  flex-direction: column;
  gap: var(--space-4);
  max-width: 1080px;
  margin: 0 auto;
  padding: var(--space-5) var(--space-6);
}
.fill {
  max-width: none;
  height: 100%;
}
header {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: var(--space-4);
}
</style>
