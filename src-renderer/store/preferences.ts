import { until } from '@vueuse/core'
import { reactive, ref, toRef, watch } from 'vue'
import { project } from '../shell/project'
import { local, type Preferences } from './local'

/** This window's choices for the open project. Changes are kept by themselves, and a new window starts from them. */
export const preferences = reactive<Preferences>({
  annotator: '',
  blind: false,
  order: 'coverage',
  showContext: false,
  showGuidelines: false,
})

/** The name of the layer that this window writes to; empty until one is chosen. */
export const annotator = toRef(preferences, 'annotator')
export const preferencesLoaded = ref(false)

void until(project)
  .toBeTruthy()
  .then(async ({ key }) => {
    // Two windows may work under two names, or one of them blind, and a reload must not turn one into the other.
    const windowKey = `handbox.preferences.${key}`
    const own = JSON.parse(sessionStorage.getItem(windowKey) ?? 'null') as Preferences | null
    // Without storage the defaults serve; the outbox is what warns of it.
    Object.assign(preferences, own ?? (await local.preferences.get(key).catch(() => undefined)))
    preferencesLoaded.value = true
    watch(preferences, () => sessionStorage.setItem(windowKey, JSON.stringify(preferences)), { immediate: true })
    watch(preferences, () => local.preferences.put({ ...preferences }, key).catch(() => {}))
  })
