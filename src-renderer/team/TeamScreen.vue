<script setup lang="ts">
import { computed } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { type CaseFilter, teamApi } from '@shared/api/team'
import AdjudicationView from './AdjudicationView.vue'
import TeamSummary from './TeamSummary.vue'

const route = useRoute()
const router = useRouter()

// The filter and the sentence are in the address, so that Back and a reload work.
const filter = computed(() => teamApi.cases.input.safeParse(route.query).data)
const sentenceId = computed(() => Number(route.query.sentence) || undefined)
const setSentence = (sentence?: number) => router.replace({ query: { ...route.query, sentence } })
const show = (query?: CaseFilter) => router.push({ name: 'team', query })
</script>

<template>
  <AdjudicationView
    v-if="filter"
    :key="JSON.stringify(filter)"
    :filter="filter"
    :initial-id="sentenceId"
    @display="setSentence"
    @leave="show()"
  />
  <TeamSummary v-else @show="show" />
</template>
