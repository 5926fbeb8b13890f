import { ref } from 'vue'
import { messageOf } from './toast'

/** Runs a form's request, and keeps its failure to be shown beside the form instead of as a toast. */
export function useAction<Args extends unknown[]>(action: (...args: Args) => Promise<unknown>) {
  const busy = ref(false)
  const error = ref('')
  async function run(...args: Args) {
    busy.value = true
    error.value = ''
    try {
      await action(...args)
    } catch (failure) {
      error.value = messageOf(failure)
    } finally {
      busy.value = false
    }
  }
  return { run, busy, error }
}
