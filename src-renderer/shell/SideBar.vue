<script setup lang="ts">
import { Archive, FolderOpen } from '@lucide/vue'
import { useEventListener } from '@vueuse/core'
import { computed } from 'vue'
import { useRouter } from 'vue-router'
import { isActive } from '@shared/api/jobs'
import { projectApi } from '@shared/api/project'
import { backingUp } from '../backups/dialogs'
import AppButton from '../components/AppButton.vue'
import JobProgress from '../components/JobProgress.vue'
import { screens } from '../screens'
import { delivered, volatile } from '../store/outbox'
import logo from '../theme/logo.svg'
import { call } from './engine'
import { jobs } from './jobs'
import { project } from './project'
import ThemeButton from './ThemeButton.vue'

const router = useRouter()
const activeJobs = computed(() => [...jobs.values()].filter(isActive))

async function closeProject() {
  // Edits that the browser has stored are delivered when the project is next opened.
  await delivered().catch((error: unknown) => {
    if (volatile.size > 0) throw error
  })
  await call(projectApi.close)
}

// Alt alone with a digit switches tabs in some browsers, and types a character on a Mac.
useEventListener('keydown', (event) => {
  const screen = event.altKey && event.shiftKey && screens[Number(/^Digit(\d)$/.exec(event.code)?.[1]) - 1]
  if (!screen) return
  event.preventDefault()
  router.push({ name: screen.id })
})
</script>

<template>
  <aside class="side">
    <div class="brand" :title="project?.folder">
      <img :src="logo" alt="" width="28" height="28" />
      <strong class="wide">{{ project?.name }}</strong>
    </div>
    <nav aria-label="Screens">
      <RouterLink
        v-for="({ id, title, icon }, index) in screens"
        :key="id"
        :to="{ name: id }"
        :aria-label="title"
        :title="`${title} (Alt+Shift+${index + 1})`"
      >
        <component :is="icon" :size="17" />
        <span class="wide">{{ title }}</span>
      </RouterLink>
    </nav>
    <section v-if="activeJobs.length" class="jobs wide" aria-label="Running jobs">
      <JobProgress v-for="job in activeJobs" :key="job.name" :name="job.name" compact />
    </section>
    <footer>
      <AppButton variant="ghost" :icon="FolderOpen" aria-label="Projects" @click="closeProject">
        <span class="wide">Projects</span>
      </AppButton>
      <AppButton variant="ghost" :icon="Archive" label="Back up or restore" @click="backingUp = true" />
      <ThemeButton />
    </footer>
  </aside>
</template>

<style scoped>
.side {
  display: flex;
  flex: none;
  flex-direction: column;
  gap: var(--space-3);
  width: 208px;
  padding: var(--space-3);
  border-right: 1px solid var(--border);
  background: var(--sunken);
}
.brand {
  display: flex;
  align-items: center;
  gap: 10px;
  padding: var(--space-1);
}
.brand strong {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
nav {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 2px;
}
nav a {
  display: flex;
  align-items: center;
  gap: 10px;
  height: 34px;
  padding: 0 10px;
  border-radius: var(--radius);
  color: var(--text-muted);
  font-weight: 500;
  text-decoration: none;
}
nav a:hover {
  background: var(--hover);
  color: var(--text);
}
nav a[aria-current] {
  background: var(--accent-soft);
  color: var(--accent-text);
}
.jobs {
  display: grid;
  gap: var(--space-3);
  padding: 10px;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface);
}
footer {
  display: flex;
  flex-wrap: wrap;
  justify-content: space-between;
}
@media (width < 900px) {
  .side {
    width: 62px;
  }
  .wide {
    display: none;
  }
}
</style>
