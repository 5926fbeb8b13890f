<script setup lang="ts">
import { computed } from 'vue'
import { describePlace, type Place } from '@shared/errors'
import type { ReadReport } from '@shared/formats'
import { counted, formatCount } from '@shared/words'

const { report } = defineProps<{ report: ReadReport }>()
const problems = computed(() => report.problems.toSorted((a, b) => b.outcome.localeCompare(a.outcome)))
const unlisted = computed(() => report.skipped + report.repaired - report.problems.length)
const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1)
const shortly = ({ file, line }: Place) => describePlace({ file: file.split(/[/\\]/).at(-1)!, line })
</script>

<template>
  <div
    v-if="problems.length + report.notices.length"
    class="problems"
    role="region"
    aria-label="Problems and notes"
    tabindex="0"
  >
    <table>
      <tbody>
        <tr v-for="(problem, index) in problems" :key="index">
          <td>
            <span :class="['badge', problem.outcome === 'skipped' ? 'error' : 'warning']">{{ problem.outcome }}</span>
          </td>
          <th scope="row" :title="problem.file">{{ shortly(problem) }}</th>
          <td>{{ capitalised(problem.reason) }}</td>
        </tr>
        <tr v-if="unlisted">
          <td colspan="3" class="muted">… and {{ counted(unlisted, 'more problem') }}.</td>
        </tr>
        <tr v-for="notice in report.notices" :key="notice.text">
          <td><span class="badge">note</span></td>
          <th scope="row" :title="notice.file">{{ shortly(notice) }}</th>
          <td>{{ notice.text }}{{ notice.count > 1 ? ` (${formatCount(notice.count)} times)` : '' }}.</td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.problems {
  max-height: 230px;
  overflow: auto;
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
tr {
  vertical-align: baseline;
}
th {
  white-space: nowrap;
}
td:last-child {
  width: 100%;
  overflow-wrap: anywhere;
}
</style>
