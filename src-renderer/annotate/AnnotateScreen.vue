<script setup lang="ts">
import { Highlighter, UserRound } from '@lucide/vue'
import { useThrottleFn, whenever } from '@vueuse/core'
import { computed, useTemplateRef } from 'vue'
import { useRoute } from 'vue-router'
import { annotateApi, editApplied, guidelinesChanged } from '@shared/api/annotate'
import { historyMoved } from '@shared/api/history'
import { poolChanged, QUEUE_ORDERS, type QueueOrder } from '@shared/api/queue'
import { counted } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import EmptyState from '../components/EmptyState.vue'
import HistoryButtons from '../components/HistoryButtons.vue'
import ScreenPage from '../components/ScreenPage.vue'
import { call, onEvent } from '../shell/engine'
import { useLoaded } from '../shell/use-loaded'
import { annotator, preferences, preferencesLoaded } from '../store/preferences'
import AnnotateDesk from './AnnotateDesk.vue'
import CommandButton from './CommandButton.vue'
import NameForm from './NameForm.vue'
import SaveStatus from './SaveStatus.vue'

const desk = useTemplateRef('desk')

const { loaded: overview, reload } = useLoaded(() => call(annotateApi.overview))
onEvent(editApplied, useThrottleFn(reload, 500, true))
for (const event of [historyMoved, poolChanged, guidelinesChanged]) onEvent(event, reload)

const { order } = useRoute().query
const isOrder = (name: unknown): name is QueueOrder => Object.hasOwn(QUEUE_ORDERS, String(name))
whenever(preferencesLoaded, () => isOrder(order) && (preferences.order = order), { immediate: true })

const layer = computed(() => overview.value?.layers.find(({ name }) => name === annotator.value))
const working = computed(() => annotator.value !== '' && Boolean(overview.value?.sentences))
const progress = computed(() =>
  working.value ? `${counted(layer.value?.done ?? 0, 'sentence')} finished` : 'Turn sentences into a gold set.',
)
</script>

<template>
  <ScreenPage title="Annotate" :subtitle="progress" fill>
    <template #actions>
      <SaveStatus v-if="working" />
      <HistoryButtons @moved="$event.sentenceId && desk?.open($event.sentenceId)" />
      <template v-if="working">
        <select
          v-model="preferences.order"
          aria-label="What comes next"
          title="What comes next"
          @change="desk?.focus()"
        >
          <option v-for="(words, name) in QUEUE_ORDERS" :key="name" :value="name">{{ words }}</option>
        </select>
        <AppButton :icon="UserRound" title="Annotate under another name" @click="annotator = ''">{{
          annotator
        }}</AppButton>
        <CommandButton command="help" @run="desk?.run">Keys</CommandButton>
      </template>
    </template>
    <template v-if="overview && preferencesLoaded">
      <EmptyState v-if="overview.sentences === 0" :icon="Highlighter" title="No sentences yet">
        Build silver sentences from a linked corpus, or import plain text or existing annotations.
        <template #actions>
          <AppButton variant="primary" @click="$router.push('/data')">Choose a corpus</AppButton>
          <AppButton @click="$router.push('/exchange?panel=import')">Import a file</AppButton>
        </template>
      </EmptyState>
      <NameForm v-else-if="!annotator" :layers="overview.layers" @choose="annotator = $event" />
      <AnnotateDesk
        v-else
        ref="desk"
        :key="annotator"
        :annotator="annotator"
        :layer="layer"
        :guidelines="overview.guidelines"
      />
    </template>
  </ScreenPage>
</template>
