<script setup lang="ts" generic="Value extends string">
import { useId } from 'vue'

defineProps<{ legend: string; choices: { value: Value; title: string; hint: string }[] }>()
const chosen = defineModel<Value>({ required: true })
const name = useId()
</script>

<template>
  <fieldset>
    <legend>{{ legend }}</legend>
    <label v-for="{ value, title, hint } in choices" :key="value">
      <input v-model="chosen" type="radio" :name="name" :value="value" />
      <strong>{{ title }}</strong>
      <span class="muted small">{{ hint }}</span>
    </label>
  </fieldset>
</template>

<style scoped>
fieldset {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(200px, 1fr));
  gap: var(--space-2);
  padding: 0;
  border: 0;
}
legend {
  margin-bottom: 5px;
  padding: 0;
  font-weight: 500;
}
label {
  display: grid;
  grid-template-columns: auto 1fr;
  align-content: start;
  align-items: center;
  gap: 2px var(--space-2);
  padding: 10px var(--space-3);
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
  cursor: pointer;
}
label:has(:checked) {
  border-color: var(--accent);
  background: var(--accent-soft);
}
span {
  grid-column: 2;
}
</style>
