import { computed, shallowRef, watch } from 'vue'
import {
  DISPLACED_STATUS,
  type Displacement,
  hierarchyChanged,
  projectApi,
  projectDisplaced,
  projectSwitched,
  type Workspace,
} from '@shared/api/project'
import { Hierarchy } from '@shared/hierarchy'
import { TypeSearch } from '@shared/type-search'
import { showError } from '../components/toast'
import { adoptFormerState } from '../store/adopt-former-state'
import { bindToProject, call, connected, EngineError, onEvent } from './engine'

export const workspace = shallowRef<Workspace>()

/** Set before any screen is shown, and the same for the life of the page. */
export const project = computed(() => workspace.value?.project ?? null)

/** Set once the project's files were moved, deleted or replaced. The screens stay, and their edits wait in the outbox. */
export const displacement = shallowRef<Displacement>()

/** The project's types: loaded before any screen is shown, and kept up to date. */
export const hierarchy = shallowRef(new Hierarchy([]))

/** Indexed at its first use, and again only when the types change. */
export const typeSearch = computed(() => new TypeSearch(hierarchy.value))

async function loadHierarchy(): Promise<void> {
  hierarchy.value = new Hierarchy(await call(projectApi.hierarchy))
}

export async function loadWorkspace(): Promise<void> {
  const loaded = await call(projectApi.workspace)
  if (loaded.project) {
    bindToProject(loaded.project.key)
    await loadHierarchy()
    for (const formerKey of loaded.formerKeys) await adoptFormerState(loaded.project, formerKey).catch(showError)
  }
  displacement.value = loaded.displacement
  workspace.value = loaded
}

/** A new page for each project, so that nothing of one can show in another. */
function startAfresh(): void {
  location.replace('/')
}

onEvent(hierarchyChanged, loadHierarchy)
onEvent(projectSwitched, startAfresh)
onEvent(projectDisplaced, (payload) => (displacement.value = payload))
watch(connected, async (isConnected) => {
  if (!isConnected || !workspace.value) return
  try {
    if (project.value) await loadHierarchy()
    else if ((await call(projectApi.workspace)).project) startAfresh()
  } catch (error) {
    if (error instanceof EngineError && [409, DISPLACED_STATUS].includes(error.status)) startAfresh()
    else throw error
  }
})
