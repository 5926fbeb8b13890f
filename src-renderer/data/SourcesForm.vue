<script setup lang="ts">
import { Hammer } from '@lucide/vue'
import { computed, reactive, ref, watch } from 'vue'
import { dataApi, type Sources } from '@shared/api/data'
import { counted } from '@shared/words'
import AppButton from '../components/AppButton.vue'
import JobProgress from '../components/JobProgress.vue'
import PathChooser from '../components/PathChooser.vue'
import { useAction } from '../components/use-action'
import { call } from '../shell/engine'
import { useJob } from '../shell/jobs'
import { hierarchy } from '../shell/project'
import TypeChangeDialog from '../types/TypeChangeDialog.vue'
import PathList from './PathList.vue'

const { saved } = defineProps<{ saved: Sources; built: boolean }>()
const orBlank = (paths: string[]) => (paths.length > 0 ? [...paths] : [''])
const sources = reactive({ ...saved, corpus: orBlank(saved.corpus), kb: orBlank(saved.kb) })
const loadingTypes = ref(false)
const ready = computed(() => sources.corpus.some(Boolean) && sources.kb.some(Boolean))

// One after another, so that the last save is of the last keystroke.
let saving: Promise<unknown> = Promise.resolve()
const saveNow = () => call(dataApi.saveSources, sources)
const save = () => (saving = saving.then(saveNow, saveNow))
watch(sources, save)

const { running } = useJob('build')
const { run, busy, error } = useAction(() => save().then(() => call(dataApi.build)))
</script>

<template>
  <form class="card stack" aria-label="Sources" @submit.prevent="run">
    <div class="columns">
      <div class="stack">
        <PathList
          v-model="sources.corpus"
          label="Corpus"
          hint="A Wikipedia dump, linked JSON lines, or HTML or Markdown pages."
          :disabled="running"
        />
      </div>
      <div class="stack">
        <PathList
          v-model="sources.kb"
          label="Knowledge base"
          hint="Wikidata, DBpedia, Freebase, JSON lines, or a table of titles and types."
          :disabled="running"
        />
      </div>
      <div class="field">
        <span class="caption">Types</span>
        <div class="row types">
          <RouterLink :to="{ name: 'types' }" class="grow">{{ counted(hierarchy.entries.length, 'type') }}</RouterLink>
          <AppButton :disabled="running" @click="loadingTypes = true">Load others…</AppButton>
        </div>
        <small>Silver mentions are labelled with these. Edit them on the Types screen.</small>
        <TypeChangeDialog
          v-if="loadingTypes"
          :intent="{ kind: 'load', label: '' }"
          @close="loadingTypes = false"
          @done="loadingTypes = false"
        />
      </div>
      <PathChooser
        v-model="sources.typeMap"
        label="Type map"
        placeholder="Optional"
        hint="From the knowledge base's types to yours. Built in for Wikidata and DBpedia."
        :disabled="running"
      />
    </div>
    <p v-if="error" class="notice error" role="alert">{{ error }}</p>
    <JobProgress v-else name="build" />
    <div v-if="!running" class="row">
      <AppButton :variant="built ? 'plain' : 'primary'" type="submit" :icon="Hammer" :busy="busy" :disabled="!ready">
        {{ built ? 'Build again' : 'Build' }}
      </AppButton>
      <span v-if="built" class="small muted">Annotations and review decisions are kept.</span>
      <span v-else-if="!ready" class="small muted">Choose a corpus and a knowledge base.</span>
    </div>
  </form>
</template>

<style scoped>
.columns {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(340px, 1fr));
  gap: var(--space-4) var(--space-5);
}
.caption {
  font-weight: 500;
}
.types {
  height: var(--control-height);
}
</style>
