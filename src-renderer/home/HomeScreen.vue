<script setup lang="ts">
import { ArchiveRestore, FlaskConical, Folder, FolderOpen, Plus } from '@lucide/vue'
import { ref } from 'vue'
import { projectApi, type Workspace } from '@shared/api/project'
import { restoring } from '../backups/dialogs'
import AppButton from '../components/AppButton.vue'
import { call } from '../shell/engine'
import ThemeButton from '../shell/ThemeButton.vue'
import logo from '../theme/logo.svg'
import NewProjectDialog from './NewProjectDialog.vue'
import OpenProjectDialog from './OpenProjectDialog.vue'

defineProps<{ workspace: Workspace }>()
const creating = ref(false)
const opening = ref(false)

const starts = [
  {
    icon: FlaskConical,
    title: 'Open the sample',
    text: 'A small model-written encyclopaedia, ready to build and train on.',
    run: () => call(projectApi.openSample),
  },
  {
    icon: Plus,
    title: 'New project',
    text: 'Start from linked text, plain text or existing annotations.',
    run: () => (creating.value = true),
  },
  {
    icon: FolderOpen,
    title: 'Open a project',
    text: 'Any project folder, also one copied from a colleague.',
    run: () => (opening.value = true),
  },
]
</script>

<template>
  <main class="home">
    <header class="row">
      <img :src="logo" alt="" width="52" height="52" />
      <div class="grow">
        <h1>Handbox</h1>
        <p class="muted">Turn linked text into training data, train a recogniser, and build a fine-grained gold set.</p>
      </div>
      <AppButton variant="ghost" :icon="ArchiveRestore" @click="restoring = true">Restore a backup</AppButton>
      <ThemeButton />
    </header>
    <div class="starts">
      <button v-for="{ icon, title, text, run } in starts" :key="title" class="card" @click="run">
        <component :is="icon" :size="20" />
        <strong>{{ title }}</strong>
        <span class="muted">{{ text }}</span>
      </button>
    </div>
    <section v-if="workspace.recent.length" aria-labelledby="recent">
      <h2 id="recent">Recent projects</h2>
      <button
        v-for="{ name, folder } in workspace.recent"
        :key="folder"
        class="recent row"
        @click="call(projectApi.open, { folder })"
      >
        <Folder :size="16" />
        <strong>{{ name }}</strong>
        <span class="muted small grow">{{ folder }}</span>
      </button>
    </section>
    <NewProjectDialog v-model:open="creating" :default-parent="workspace.defaultParent" />
    <OpenProjectDialog v-model:open="opening" />
  </main>
</template>

<style scoped>
.home {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: var(--space-6);
  padding: 14vh max(var(--space-5), 50% - 410px) var(--space-6);
  overflow: auto;
}
header {
  gap: var(--space-4);
}
h1 {
  font-size: 26px;
  line-height: 1.2;
}
h2 {
  margin-bottom: var(--space-2);
}
button {
  text-align: left;
}
button svg {
  color: var(--accent-text);
}
.starts {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(200px, 1fr));
  gap: var(--space-4);
}
.starts button {
  display: grid;
  align-content: start;
  gap: 6px;
}
.starts button:hover {
  border-color: var(--accent);
}
.recent {
  gap: var(--space-3);
  width: 100%;
  padding: 9px var(--space-3);
  border: 0;
  border-radius: var(--radius);
  background: none;
}
.recent:hover {
  background: var(--hover);
}
.recent span {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
</style>
