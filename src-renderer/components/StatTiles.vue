<script setup lang="ts">
defineProps<{ tiles: { label: string; value: string; note?: string }[] }>()
</script>

<template>
  <dl class="tiles">
    <div v-for="{ label, value, note } in tiles" :key="label" class="card">
      <dt class="small muted">{{ label }}</dt>
      <dd class="value">{{ value }}</dd>
      <dd v-if="note" class="small muted">{{ note }}</dd>
    </div>
  </dl>
</template>

<style scoped>
.tiles {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(160px, 1fr));
  gap: var(--space-3);
}
.card {
  padding: var(--space-3) var(--space-4);
}
dt {
  font-weight: 500;
}
.value {
  font-size: 22px;
  font-weight: 600;
  letter-spacing: -0.02em;
}
</style>
