<script setup lang="ts">
import { formatCount } from '@shared/words'

export interface BarRow {
  label: string
  count: number
  /** A loss is drawn in grey and indented. */
  lost?: boolean
}

defineProps<{ title: string; rows: BarRow[]; total: number }>()
</script>

<template>
  <table>
    <caption>
      {{
        title
      }}
    </caption>
    <tbody>
      <tr v-for="{ label, count, lost } in rows" :key="label" :class="{ lost }">
        <th scope="row">{{ label }}</th>
        <td class="bar"><progress :value="count" :max="total || 1" aria-hidden="true" /></td>
        <td class="number">{{ formatCount(count) }}</td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
table {
  table-layout: fixed;
}
caption {
  padding-bottom: var(--space-1);
  font-weight: 600;
  text-align: left;
}
th,
td {
  padding: 3px 0;
  border: 0;
}
th {
  font-weight: 400;
}
.bar {
  width: 42%;
}
.number {
  width: 96px;
}
.lost {
  --bar: var(--text-muted);
  color: var(--text-muted);
}
.lost th {
  padding-left: var(--space-4);
}
</style>
