<script setup lang="ts">
import { File, Folder } from '@lucide/vue'
import { useSessionStorage } from '@vueuse/core'
import { computed, nextTick, shallowRef, useTemplateRef } from 'vue'
import { type FolderListing, pathsApi } from '@shared/api/paths'
import { counted } from '@shared/words'
import { call } from '../shell/engine'
import AppButton from './AppButton.vue'
import AppDialog from './AppDialog.vue'

/** Stands in for the system's dialog in a browser, which may be on another machine than the files. */
const { kind, start } = defineProps<{ title: string; kind: 'file' | 'folder' | 'any'; start: string }>()
const emit = defineEmits<{ choose: [path: string]; close: [] }>()
const lastFolder = useSessionStorage('handbox.lastFolder', '')
const listing = shallowRef<FolderListing>()
const entries = computed(() => listing.value?.entries.filter(({ isFolder }) => isFolder || kind !== 'folder') ?? [])
const list = useTemplateRef('list')

async function enter(path: string) {
  listing.value = await call(pathsApi.list, { path })
  lastFolder.value = listing.value.folder
  await nextTick()
  list.value?.querySelector('button')?.focus()
}
enter(start || lastFolder.value)

function choose(path: string) {
  emit('choose', path)
  emit('close')
}

function focusBeside({ target }: KeyboardEvent, side: 'nextElementSibling' | 'previousElementSibling') {
  ;((target as HTMLElement)[side] as HTMLElement | null)?.focus()
}
</script>

<template>
  <AppDialog open :title="title" wide @update:open="emit('close')">
    <nav class="trail" aria-label="Folders above">
      <AppButton v-for="{ name, path } in listing?.trail" :key="path" small variant="ghost" @click="enter(path)">
        {{ name }}
      </AppButton>
    </nav>
    <div
      ref="list"
      class="entries"
      @keydown.down.prevent="focusBeside($event, 'nextElementSibling')"
      @keydown.up.prevent="focusBeside($event, 'previousElementSibling')"
    >
      <button
        v-for="({ name, path, isFolder }, index) in entries"
        :key="path"
        type="button"
        :tabindex="index ? -1 : 0"
        @click="isFolder ? enter(path) : choose(path)"
      >
        <component :is="isFolder ? Folder : File" :size="16" :class="isFolder ? 'folder' : 'muted'" /> {{ name }}
      </button>
      <p v-if="listing?.omitted" class="muted">
        {{ counted(listing.omitted, 'more entry', 'more entries') }}: type the path instead.
      </p>
      <p v-else-if="listing && !entries.length" class="muted">No {{ kind === 'folder' ? 'folders' : 'files' }} here.</p>
    </div>
    <template #actions>
      <AppButton @click="emit('close')">Cancel</AppButton>
      <AppButton v-if="kind !== 'file' && listing" variant="primary" @click="choose(listing.folder)"
        >Choose this folder</AppButton
      >
    </template>
  </AppDialog>
</template>

<style scoped>
.trail {
  display: flex;
  flex-wrap: wrap;
}
.trail > :not(:last-child)::after {
  content: '›' / '';
  margin: 0 -6px 0 5px;
}
.trail > :last-child {
  color: var(--text);
}
.entries {
  height: 340px;
  padding: var(--space-1);
  overflow: auto;
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
.entries > * {
  display: flex;
  align-items: center;
  gap: var(--space-2);
  width: 100%;
  padding: 5px var(--space-2);
  border: 0;
  border-radius: 5px;
  outline-offset: -2px;
  background: none;
  text-align: left;
}
.entries button:hover {
  background: var(--hover);
}
.folder {
  color: var(--accent-text);
}
</style>
