<script setup lang="ts">
import type { CaseFilter, TeamOverview } from '@shared/api/team'
import { counted } from '@shared/words'
import AppButton from '../components/AppButton.vue'

defineProps<{ team: TeamOverview }>()
defineEmits<{ show: [filter: CaseFilter] }>()
</script>

<template>
  <section class="card stack" aria-labelledby="rulings">
    <div class="row">
      <div class="grow">
        <h2 id="rulings">Rulings</h2>
        <p class="muted">A ruling is the gold for its sentence, in place of every annotator's version.</p>
      </div>
      <AppButton small @click="$emit('show', { state: 'settled' })"
        >See {{ counted(team.settled, 'ruling') }}</AppButton
      >
    </div>
    <p v-if="team.outdated" class="notice warning row">
      <span class="grow">
        {{ counted(team.outdated, 'ruling still decides', 'rulings still decide') }} the gold, although a version was
        since edited, reopened or removed.
      </span>
      <AppButton small @click="$emit('show', { state: 'outdated' })">Look again</AppButton>
    </p>
  </section>
</template>
