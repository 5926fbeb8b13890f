<script setup lang="ts">
import { Trash2 } from '@lucide/vue'
import { ref, shallowRef, watch } from 'vue'
import { type AnnotatorSummary, teamApi } from '@shared/api/team'
import { counted, formatCount } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import AppDialog from '../components/AppDialog.vue'
import { call } from '../shell/engine'
import { delivered } from '../store/outbox'
import { annotator } from '../store/preferences'

defineProps<{ annotators: AnnotatorSummary[] }>()

const COLUMNS = { done: 'Finished', inProgress: 'Unfinished', flagged: 'Flagged', skipped: 'Skipped' } as const
const leaving = shallowRef<AnnotatorSummary>()
const withdrawRulings = ref(false)
watch(leaving, () => (withdrawRulings.value = false))

async function remove({ name }: AnnotatorSummary) {
  // A waiting edit would bring part of the layer back.
  await delivered()
  await call(teamApi.removeLayer, { name, withdrawRulings: withdrawRulings.value })
  leaving.value = undefined
}
</script>

<template>
  <table>
    <thead>
      <tr>
        <th scope="col">Name</th>
        <th v-for="title in COLUMNS" :key="title" scope="col" class="number">{{ title }}</th>
        <th scope="col"><span class="visually-hidden">Remove</span></th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="layer in annotators" :key="layer.name">
        <th scope="row">{{ layer.name }} <span v-if="layer.name === annotator" class="badge">you</span></th>
        <td v-for="(_, column) in COLUMNS" :key="column" class="number">{{ formatCount(layer[column]) }}</td>
        <td class="number">
          <AppButton
            small
            variant="ghost"
            :icon="Trash2"
            :label="`Remove the layer ${layer.name}`"
            @click="leaving = layer"
          />
        </td>
      </tr>
    </tbody>
  </table>
  <AppDialog
    v-if="leaving"
    open
    :title="`Remove the layer ${leaving.name}`"
    @update:open="leaving = undefined"
    @submit="remove(leaving)"
  >
    <p>
      This removes the work of {{ leaving.name }} on
      {{ counted(leaving.done + leaving.inProgress + leaving.flagged + leaving.skipped, 'sentence') }}. Other layers
      stay. Undo brings it back.
    </p>
    <template v-if="leaving.rulingCount">
      <p class="notice warning">
        {{ counted(leaving.rulingCount, 'ruling was', 'rulings were') }} made on this work. A ruling that you keep still
        decides the gold, and is listed here for another look.
      </p>
      <label class="row">
        <input v-model="withdrawRulings" type="checkbox" />
        Also withdraw {{ counted(leaving.rulingCount, 'ruling') }}
      </label>
    </template>
    <template #actions>
      <AppButton @click="leaving = undefined">Cancel</AppButton>
      <AppButton type="submit" variant="danger">Remove</AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
tr > :first-child {
  width: 40%;
  padding-left: 0;
}
</style>
