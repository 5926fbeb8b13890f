<script setup lang="ts">
import AppDialog from '../components/AppDialog.vue'
import { keyName, KEYS, type Binding } from './keys'

const open = defineModel<boolean>('open', { required: true })

/** The picker and the history have keys of their own. */
const groups: Record<string, Record<string, Binding>> = {
  Type: {
    choose: { keys: ['1–9'], does: 'Give the selection that type from the list' },
    search: { keys: ['a–z'], does: 'Search the types; then Enter or a row’s number' },
    add: { keys: [','], does: 'Add or remove one type, keeping the others' },
    undo: { keys: ['Ctrl+Z'], does: 'Undo' },
    redo: { keys: ['Ctrl+Shift+Z'], does: 'Redo' },
  },
  ...KEYS,
}
</script>

<template>
  <AppDialog v-model:open="open" title="Keys" wide>
    <div class="groups">
      <section v-for="(bindings, title) in groups" :key="title">
        <h3>{{ title }}</h3>
        <dl>
          <div v-for="{ keys, does } in bindings" :key="does" class="row">
            <dt class="grow">{{ does }}</dt>
            <dd v-for="key in keys" :key="key">
              <kbd>{{ keyName(key) }}</kbd>
            </dd>
          </div>
        </dl>
      </section>
    </div>
  </AppDialog>
</template>

<style scoped>
.groups {
  columns: 2 300px;
  column-gap: var(--space-6);
}
section {
  padding-bottom: var(--space-4);
  break-inside: avoid;
}
.row {
  min-height: 25px;
  font-size: var(--text-small);
}
</style>
