<script setup lang="ts">
import { Unplug } from '@lucide/vue'
import { refDebounced, useLocalStorage, useTitle, whenever } from '@vueuse/core'
import { computed, ref, watch } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import BackUpDialog from '../backups/BackUpDialog.vue'
import RestoreDialog from '../backups/RestoreDialog.vue'
import EmptyState from '../components/EmptyState.vue'
import { messageOf } from '../components/toast'
import HomeScreen from '../home/HomeScreen.vue'
import { screens } from '../screens'
import OutboxAlert from '../store/OutboxAlert.vue'
import DisplacementAlert from './DisplacementAlert.vue'
import { connected } from './engine'
import { displacement, loadWorkspace, project, workspace } from './project'
import RecoveryNotices from './RecoveryNotices.vue'
import SideBar from './SideBar.vue'
import ToastStack from './ToastStack.vue'
import UnfinishedWork from './UnfinishedWork.vue'

const route = useRoute()
const router = useRouter()
const failure = ref('')
const everConnected = ref(false)
const offline = refDebounced(
  computed(() => everConnected.value && !connected.value),
  500,
)

async function start() {
  try {
    await Promise.all([loadWorkspace(), router.isReady()])
    failure.value = ''
    if (project.value) await resumeScreen(project.value.key)
  } catch (error) {
    failure.value = messageOf(error)
  }
}
start()

/** A project opens on the screen where it was left. */
async function resumeScreen(projectKey: string) {
  const last = useLocalStorage(`handbox.screen.${projectKey}`, '')
  if (!route.name) await router.replace({ name: router.hasRoute(last.value) ? last.value : screens[0]!.id })
  watch(
    () => route.name,
    (name) => (last.value = String(name)),
    { immediate: true },
  )
}

whenever(connected, () => {
  everConnected.value = true
  if (failure.value) start()
})

const screenTitle = computed(() => project.value && screens.find(({ id }) => id === route.name)?.title)
useTitle(() => [screenTitle.value, project.value?.name, 'Handbox'].filter(Boolean).join(' · '))
</script>

<template>
  <div class="shell">
    <p v-if="offline" class="offline" role="alert">
      <Unplug :size="16" /> Handbox is not answering. Start it again and open the link that it prints; this window then
      carries on.
    </p>
    <DisplacementAlert v-if="displacement" :displacement="displacement" />
    <RecoveryNotices v-else-if="workspace" :notices="workspace.recoveryNotices" />
    <OutboxAlert v-if="project" />
    <UnfinishedWork v-if="project" />
    <div v-if="project" class="workbench">
      <SideBar />
      <main><RouterView /></main>
    </div>
    <HomeScreen v-else-if="workspace" :workspace="workspace" />
    <EmptyState v-else-if="failure" :icon="Unplug" title="Not connected">{{ failure }}</EmptyState>
    <template v-if="workspace">
      <BackUpDialog v-if="project" :default-parent="workspace.defaultParent" />
      <RestoreDialog :default-parent="workspace.defaultParent" />
    </template>
    <ToastStack />
  </div>
</template>

<style scoped>
.shell {
  display: flex;
  flex-direction: column;
  height: 100vh;
}
.workbench {
  display: flex;
  flex: 1;
  min-height: 0;
}
main {
  flex: 1;
  min-width: 0;
  overflow: auto;
}
.offline {
  display: flex;
  align-items: center;
  justify-content: center;
  gap: var(--space-2);
  padding: var(--space-2);
  background: var(--warning-soft);
  color: var(--warning);
}
</style>
