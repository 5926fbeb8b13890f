<script setup lang="ts">
import { Download, Upload } from '@lucide/vue'
import { computed } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import AppButton from '../components/AppButton.vue'
import HistoryButtons from '../components/HistoryButtons.vue'
import ScreenPage from '../components/ScreenPage.vue'
import ExportPanel from './ExportPanel.vue'
import ImportPanel from './ImportPanel.vue'

const route = useRoute()
const router = useRouter()
const isImporting = computed(() => route.query.panel === 'import')
const show = (panel?: 'import') => router.replace({ query: { panel } })
</script>

<template>
  <ScreenPage
    :title="isImporting ? 'Import' : 'Export'"
    :subtitle="
      isImporting
        ? 'Bring in plain text, or annotations made in another tool or by a colleague.'
        : 'Write your gold for training, for another tool or for a colleague.'
    "
  >
    <template #actions>
      <HistoryButtons v-if="isImporting" />
      <AppButton
        variant="ghost"
        :icon="Download"
        label="Show import"
        :aria-pressed="isImporting"
        @click="show('import')"
        >Import</AppButton
      >
      <AppButton variant="ghost" :icon="Upload" label="Show export" :aria-pressed="!isImporting" @click="show()"
        >Export</AppButton
      >
    </template>
    <ImportPanel v-if="isImporting" />
    <ExportPanel v-else @import="show('import')" />
  </ScreenPage>
</template>
