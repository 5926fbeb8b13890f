import { computed, shallowReactive } from 'vue'
import { keyStem } from '@shared/api/project'
import { project } from '../shell/project'

/** What this window has written, by storage key. It outlives a failed write, and makes `localStorage` reactive. */
const writtenDrafts = shallowReactive(new Map<string, unknown>())

/**
 * Unsubmitted input, stored under `getName()` in the browser so that it survives a change of screen and a reload.
 * Assign a new JSON value to store it, and undefined once it is submitted or discarded.
 */
export function useDraft<Value>(getName: () => string) {
  const getKey = () => `handbox.draft.${keyStem(project.value!)}.${getName()}`
  return computed<Value | undefined>({
    get() {
      const key = getKey()
      if (writtenDrafts.has(key)) return writtenDrafts.get(key) as Value | undefined
      return (JSON.parse(localStorage.getItem(key) ?? 'null') as Value | null) ?? undefined
    },
    set(value) {
      const key = getKey()
      writtenDrafts.set(key, value)
      if (value === undefined) localStorage.removeItem(key)
      else localStorage.setItem(key, JSON.stringify(value))
    },
  })
}
